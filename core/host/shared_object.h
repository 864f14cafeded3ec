/* A shared object, opened so that a half-written or rebuilt file cannot crash the program. */
#ifndef CORE_HOST_SHARED_OBJECT_H
#define CORE_HOST_SHARED_OBJECT_H

#include "base/task.h"

typedef struct SharedObject {
    void *handle;
    int copy; /* the descriptor of a private copy, or -1 */
} SharedObject;

/* The path must hold a slash, so that dlopen does not search for it. A failure's message gives the
 * cause without the path. */
XgStatus shared_object_open(const char *path, bool private_copy, Task *task, SharedObject *library);
const void *shared_object_symbol(const SharedObject *library, const char *name);
void shared_object_close(SharedObject *library);

#endif
