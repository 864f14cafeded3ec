/* Opening a pattern in whichever format its content shows. */
#ifndef CORE_FILES_LOAD_H
#define CORE_FILES_LOAD_H

#include "pattern/pattern.h"

/* The largest pattern file, once inflated. */
enum { LOAD_MAX_BYTES = 256 << 20 };

typedef struct LoadSetup {
    Host *host;
    Store *store;
    const char *rule; /* overrides the file's; NULL: the file's */
} LoadSetup;

/* Reads a file, or standard input for "-". A name that no file has is tried as a pattern
 * itself, such as the apgcode xq4_153. */
XgStatus load_file(const LoadSetup *setup, const char *path, Task *task, Pattern **pattern);
/* Reads the content of a file from memory; `name` is for messages. */
XgStatus load_bytes(const LoadSetup *setup, const char *name, const void *data, size_t size,
                    Task *task, Pattern **pattern);

#endif
