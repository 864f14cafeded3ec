#include "session/command_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool command_queue_add(CommandQueue *queue, const char *name, const char *argument)
{
    if (queue->count == COMMAND_QUEUE_SIZE)
        return false;
    QueuedCommand *item = &queue->items[queue->count];
    item->argument = argument ? strdup(argument) : NULL;
    if (argument && !item->argument)
        return false;
    snprintf(item->name, sizeof item->name, "%s", name);
    queue->count++;
    return true;
}

QueuedCommand command_queue_take(CommandQueue *queue)
{
    QueuedCommand first = queue->items[0];
    memmove(queue->items, queue->items + 1, --queue->count * sizeof first);
    return first;
}

void command_queue_clear(CommandQueue *queue)
{
    while (queue->count > 0)
        free(queue->items[--queue->count].argument);
}
