/* Commands that were given during slow work, and wait for it to end. */
#ifndef CORE_SESSION_COMMAND_QUEUE_H
#define CORE_SESSION_COMMAND_QUEUE_H

#include "session/request.h"
#include <stdbool.h>
#include <stddef.h>

enum { COMMAND_QUEUE_SIZE = 64 };

typedef struct QueuedCommand {
    char name[COMMAND_NAME_SIZE];
    char *argument; /* may be NULL */
} QueuedCommand;

typedef struct CommandQueue {
    QueuedCommand items[COMMAND_QUEUE_SIZE]; /* oldest first */
    size_t count;
} CommandQueue;

/* False if the queue is full or memory ran out. */
bool command_queue_add(CommandQueue *queue, const char *name, const char *argument);
/* Removes the oldest, of a queue that is not empty. The caller frees its argument. */
QueuedCommand command_queue_take(CommandQueue *queue);
void command_queue_clear(CommandQueue *queue);

#endif
