/* A shared object, opened so that a half-written or rebuilt file cannot crash the program. */
#ifndef CORE_HOST_LIBRARY_H
#define CORE_HOST_LIBRARY_H

#include "host/task.h"

typedef struct SharedObject {
    void *handle;
    int copy; /* the descriptor of a private copy, or -1 */
} SharedObject;

/* The path holds a slash, so that no search takes place. A failure gives the cause alone. */
XgStatus library_open(const char *path, bool private_copy, Task *task, SharedObject *library);
const void *library_symbol(const SharedObject *library, const char *name);
void library_close(SharedObject *library);

#endif
