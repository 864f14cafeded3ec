/* The two ends of a Unix socket that only its owner can use. */
#ifndef CORE_SCRIPT_SOCKET_H
#define CORE_SCRIPT_SOCKET_H

#include "base/task.h"
#include <sys/stat.h>

typedef struct Listener {
    int descriptor; /* -1 if it is not open */
    const char *path;
    bool is_bound;
    struct stat file; /* to know it again, since another may have taken its name */
} Listener;

/* Replaces a socket that nothing listens on, and no other file. The path is borrowed. Whatever it
 * returns, call listener_close. */
XgStatus listener_open(Listener *listener, const char *path, Task *task);
/* A connection that does not block; -1 if none of this user's is waiting. */
int listener_accept(const Listener *listener);
/* Removes the file too. */
void listener_close(Listener *listener);

/* A connection that blocks, to a listener of this user's. */
XgStatus socket_connect(const char *path, Task *task, int *connection);

#endif
