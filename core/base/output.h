/* The one way that anything is written. A regular file appears whole or not at all, and a
 * failure keeps the file that was there. A symbolic link is followed; pipes, devices and "-"
 * (standard output) are written in place. */
#ifndef CORE_BASE_OUTPUT_H
#define CORE_BASE_OUTPUT_H

#include "base/input.h"
#include <xglider/host.h>

enum {
    OUTPUT_GZIP = 1,
    OUTPUT_PRIVATE = 2, /* readable by the user alone */
    OUTPUT_DURABLE = 4, /* synced, and then its folder, even if it replaces nothing */
    OUTPUT_QUICK = 8    /* with gzip: a large file is written soon, and may be larger for it */
};

/* OUTPUT_GZIP for a path that ends in ".gz". */
unsigned output_flags_for(const char *path);
/* Whether a path means standard output. */
bool output_is_standard(const char *path);
/* What messages call a path. */
const char *output_name(const char *path);

/* Fails as output_open would for a regular file, and leaves no trace. */
XgStatus output_check(const char *path, Task *task);

XgStatus output_open(const char *path, unsigned flags, Task *task, XgOutput **output);
/* Collects up to `limit` bytes, then gives XG_FULL. A successful close fills in `*bytes`. */
XgStatus output_open_memory(size_t limit, Bytes *bytes, Task *task, XgOutput **output);

/* Buffered. The first failure sticks, and a cancelled task is one. */
XgStatus output_write(XgOutput *output, const void *data, size_t size);
XgStatus output_print(XgOutput *output, const char *format, ...) XG_PRINTF(2, 3);

/* Keeps the result if `status` and every write were XG_OK, and otherwise discards it. Frees the
 * output, and returns the status of the whole. */
XgStatus output_close(XgOutput *output, XgStatus status);

#endif
