/* A shared object, opened so that a half-written or rebuilt file cannot crash the program. */
#ifndef CORE_HOST_LIBRARY_H
#define CORE_HOST_LIBRARY_H

#include "host/task.h"

typedef struct Library {
    void *handle;
    int copy; /* the descriptor of a private copy, or -1 */
} Library;

/* The path holds a slash, so that no search takes place. A failure gives the cause alone. */
XgStatus library_open(const char *path, bool private_copy, Task *task, Library *library);
const void *library_symbol(const Library *library, const char *name);
void library_close(Library *library);

#endif
