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

/* How much may be read. Content that reaches `bytes` may go on to `raised_bytes`, and to half of
 * the machine's memory at most, if there is a `deserves_more` and it approves of the start. */
typedef struct InputLimit {
    size_t bytes, raised_bytes;
    bool (*deserves_more)(const void *user, const Bytes *start);
    const void *user;
} InputLimit;

/* What messages call a path: itself, unless it is "-". */
const char *input_name(const char *path);
/* Reads a file, or standard input for "-", inflating gzip. Fails beyond `limit` bytes. */
XgStatus input_read(const char *path, size_t limit, Task *task, Bytes *bytes);
/* Likewise from memory; `name` is for messages. */
XgStatus input_copy(const char *name, const void *data, size_t size, size_t limit, Task *task,
                    Bytes *bytes);
/* These are the same with a limit that can be raised. `*stored_size` is that before inflating. */
XgStatus input_read_within(const char *path, InputLimit limit, Task *task, Bytes *bytes,
                           size_t *stored_size);
XgStatus input_copy_within(const char *name, const void *data, size_t size, InputLimit limit,
                           Task *task, Bytes *bytes);
/* Waits for some bytes of an open file, or for a cancel. `*got` is 0 at the end. */
XgStatus input_some(int file, const char *name, char *data, size_t room, Task *task, size_t *got);
bool input_is_gzip(const void *data, size_t size);

/* Sets the size of a buffer, which may be all zero to begin with, and pads it. False, changing
 * nothing, if memory ran out; shrinking always succeeds. */
bool bytes_resize(Bytes *bytes, size_t size);
void bytes_free(Bytes *bytes);

#endif
