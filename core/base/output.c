#include "base/output.h"

#include "base/destination.h"
#include "base/paths.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { BUFFER_SIZE = 1 << 16, GZIP_WINDOW = 15 + 16, GZIP_MEMORY_LEVEL = 8 };
/* How much is compressed well, in a quick output and in others. */
enum { QUICK_THOROUGH_BYTES = 256 << 10, THOROUGH_BYTES = 8 << 20 };
/* Readers take a large file that is packed twice as tightly as this for a bomb. */
enum { HIGHEST_RATIO = 100 };

struct XgOutput {
    Task *task;
    XgStatus status;
    Destination file;
    Bytes *result; /* if not NULL, bytes go to `memory` instead of `file` */
    Bytes memory;
    size_t capacity, limit;
    bool compressing, quick;
    z_stream gzip;
    size_t used;
    char buffer[BUFFER_SIZE];
};

unsigned output_flags_for(const char *path)
{
    return path_has_suffix(path, ".gz") ? OUTPUT_GZIP : 0;
}

bool output_is_standard(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0;
}

const char *output_name(const char *path)
{
    return output_is_standard(path) ? "standard output" : path;
}

XgStatus output_check(const char *path, Task *task)
{
    /* Opening a pipe and closing it again would end it for its reader. */
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode))
        return XG_OK;
    Destination file;
    const XgStatus status = destination_open(&file, path, 0, task);
    destination_close(&file, XG_CANCELLED, task);
    return status;
}

XgStatus output_open(const char *path, unsigned flags, Task *task, XgOutput **output)
{
    XgOutput *opened = calloc(1, sizeof *opened);
    if (!opened)
        return task_out_of_memory(task);
    opened->task = task;
    opened->quick = flags & OUTPUT_QUICK;
    XgStatus status = destination_open(&opened->file, path, flags, task);
    if (status == XG_OK && (flags & OUTPUT_GZIP)) {
        opened->compressing = deflateInit2(&opened->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                           GZIP_WINDOW, GZIP_MEMORY_LEVEL, 0) == Z_OK;
        status = opened->compressing ? XG_OK : task_out_of_memory(task);
    }
    if (status != XG_OK) {
        output_close(opened, status);
        return status;
    }
    *output = opened;
    return XG_OK;
}

XgStatus output_open_memory(size_t limit, Bytes *bytes, Task *task, XgOutput **output)
{
    XgOutput *opened = calloc(1, sizeof *opened);
    if (!opened)
        return task_out_of_memory(task);
    opened->task = task;
    opened->result = bytes;
    opened->limit = limit < SIZE_MAX / 4 ? limit : SIZE_MAX / 4;
    *output = opened;
    return XG_OK;
}

static XgStatus collect(XgOutput *output)
{
    Bytes *memory = &output->memory;
    const size_t size = memory->size + output->used;
    if (size > output->limit) {
        task_fail(output->task, "the text would be longer than %zu bytes", output->limit);
        return XG_FULL;
    }
    if (size + BYTES_PADDING > output->capacity) {
        const size_t capacity = size + size / 2 + BYTES_PADDING;
        char *data = realloc(memory->data, capacity);
        if (!data)
            return task_out_of_memory(output->task);
        memory->data = data;
        output->capacity = capacity;
    }
    memcpy(memory->data + memory->size, output->buffer, output->used);
    memset(memory->data + size, 0, BYTES_PADDING);
    memory->size = size;
    return XG_OK;
}

static XgStatus deflate_buffer(XgOutput *output, int flushing)
{
    z_stream *gzip = &output->gzip;
    gzip->next_in = (Bytef *)output->buffer;
    gzip->avail_in = (uInt)output->used;
    XgStatus status = XG_OK;
    do {
        char packed[BUFFER_SIZE / 4];
        gzip->next_out = (Bytef *)packed;
        gzip->avail_out = sizeof packed;
        if (deflate(gzip, flushing) == Z_STREAM_ERROR)
            return task_fail_at(output->task, output->file.name, 0, "cannot compress");
        const size_t size = sizeof packed - gzip->avail_out;
        status = destination_write(&output->file, packed, size, output->task);
    } while (status == XG_OK && gzip->avail_out == 0);
    return status;
}

/* Searching for repeats takes many times as long as making the text, and a soup has few. */
static XgStatus pack(XgOutput *output, bool last)
{
    z_stream *gzip = &output->gzip;
    if (last || gzip->total_in < (output->quick ? QUICK_THOROUGH_BYTES : THOROUGH_BYTES))
        return deflate_buffer(output, last ? Z_FINISH : Z_NO_FLUSH);
    const XgStatus status = deflate_buffer(output, Z_BLOCK);
    const bool search = !output->quick && gzip->total_in / HIGHEST_RATIO < gzip->total_out;
    char rest[8]; /* the block is finished, so next to nothing can come out */
    gzip->next_out = (Bytef *)rest;
    gzip->avail_out = sizeof rest;
    deflateParams(gzip, Z_BEST_SPEED, search ? Z_DEFAULT_STRATEGY : Z_HUFFMAN_ONLY);
    const size_t size = sizeof rest - gzip->avail_out;
    gzip->next_out = NULL;
    return status == XG_OK ? destination_write(&output->file, rest, size, output->task) : status;
}

static XgStatus flush(XgOutput *output, bool last)
{
    if (task_cancelled(output->task))
        return XG_CANCELLED;
    if (output->result)
        return collect(output);
    if (output->compressing)
        return pack(output, last);
    return destination_write(&output->file, output->buffer, output->used, output->task);
}

XgStatus output_write(XgOutput *output, const void *data, size_t size)
{
    const char *next = data;
    while (output->status == XG_OK && size > 0) {
        const size_t room = BUFFER_SIZE - output->used;
        const size_t part = size < room ? size : room;
        memcpy(output->buffer + output->used, next, part);
        output->used += part;
        next += part;
        size -= part;
        if (output->used == BUFFER_SIZE) {
            output->status = flush(output, false);
            output->used = 0;
        }
    }
    return output->status;
}

XgStatus output_print(XgOutput *output, const char *format, ...)
{
    if (output->status != XG_OK)
        return output->status;
    va_list arguments;
    const size_t room = BUFFER_SIZE - output->used;
    va_start(arguments, format);
    const int size = vsnprintf(output->buffer + output->used, room, format, arguments);
    va_end(arguments);
    if (size >= 0 && (size_t)size < room) {
        output->used += (size_t)size;
        return XG_OK;
    }
    char *text = NULL;
    va_start(arguments, format);
    const int long_size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (long_size < 0)
        return output->status = task_out_of_memory(output->task);
    output_write(output, text, (size_t)long_size);
    free(text);
    return output->status;
}

XgStatus output_close(XgOutput *output, XgStatus status)
{
    if (output->status != XG_OK)
        status = output->status;
    if (status == XG_OK)
        status = flush(output, true);
    if (output->compressing)
        deflateEnd(&output->gzip);
    if (!output->result)
        status = destination_close(&output->file, status, output->task);
    else if (status == XG_OK)
        *output->result = output->memory;
    else
        free(output->memory.data);
    free(output);
    return status;
}
