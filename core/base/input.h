/* Reading a whole file into memory. */
#ifndef CORE_BASE_INPUT_H
#define CORE_BASE_INPUT_H

#include "base/task.h"

/* Zero bytes that follow the data, so that parsers need not test for the end. */
enum { BYTES_PADDING = 64 };

typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* What messages call a path: itself, unless it is "-". */
const char *input_name(const char *path);
/* Reads a file, or standard input for "-", inflating gzip. Fails beyond `limit` bytes. */
XgStatus input_read(const char *path, size_t limit, Task *task, Bytes *bytes);
/* Likewise from memory; `name` is for messages. */
XgStatus input_copy(const char *name, const void *data, size_t size, size_t limit, Task *task,
                    Bytes *bytes);
/* Sets the size of a buffer, which may be all zero to begin with, and pads it. False, changing
 * nothing, if memory ran out; shrinking always succeeds. */
bool bytes_resize(Bytes *bytes, size_t size);
void bytes_free(Bytes *bytes);

#endif
