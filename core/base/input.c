#include "base/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    FIRST_CAPACITY = 64 << 10,
    SLICE = 1 << 20, /* bytes read between checks for cancellation */
    HUGE_PAGE = 2 << 20,
    WAIT_MS = 50,
    BOMB_RATIO = 200,
    GZIP_WINDOW = 16 + MAX_WBITS
};

/* Faulting in small pages takes longer than reading a large file into them. The advice covers
 * whole pages around the block, since splitting its mapping would make realloc copy it. */
static void prefer_huge_pages(char *data, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) {
        const size_t offset = (uintptr_t)data % (size_t)sysconf(_SC_PAGESIZE);
        madvise(data - offset, size + offset, MADV_HUGEPAGE);
    }
#endif
}

bool bytes_resize(Bytes *bytes, size_t size)
{
    if (size > SIZE_MAX - BYTES_PADDING)
        return false;
    char *data = realloc(bytes->data, size + BYTES_PADDING);
    if (data)
        bytes->data = data;
    else if (!bytes->data || size > bytes->size)
        return false;
    if (size > bytes->size)
        prefer_huge_pages(bytes->data, size + BYTES_PADDING);
    bytes->size = size;
    memset(bytes->data + size, 0, BYTES_PADDING);
    return true;
}

void bytes_free(Bytes *bytes)
{
    free(bytes->data);
    *bytes = (Bytes){0};
}

/* A buffer being filled from a source of unknown length. */
typedef struct ReadBuffer {
    const char *name;
    size_t limit;
    Task *task;
    Bytes buffer;
    size_t used;
} ReadBuffer;

static XgStatus too_large(const ReadBuffer *incoming)
{
    const bool mebibytes = incoming->limit >= 1 << 20;
    return task_fail_at(
        incoming->task, incoming->name, 0, "the content is over the limit of %zu %s",
        mebibytes ? incoming->limit >> 20 : incoming->limit, mebibytes ? "MiB" : "bytes");
}

/* Finds room for the next slice. The buffer may grow one byte past the limit, to detect that. */
static XgStatus make_room(ReadBuffer *incoming, size_t *room)
{
    if (task_cancelled(incoming->task))
        return XG_CANCELLED;
    if (incoming->used > incoming->limit)
        return too_large(incoming);
    if (incoming->used == incoming->buffer.size) {
        const size_t wanted = incoming->used < FIRST_CAPACITY ? FIRST_CAPACITY : incoming->used;
        const size_t allowed = incoming->limit - incoming->used;
        if (!bytes_resize(&incoming->buffer,
                          incoming->used + (wanted > allowed ? allowed + 1 : wanted)))
            return task_out_of_memory(incoming->task);
    }
    *room = incoming->buffer.size - incoming->used;
    if (*room > SLICE)
        *room = SLICE;
    return XG_OK;
}

static XgStatus finish(ReadBuffer *incoming, XgStatus status, Bytes *bytes)
{
    if (status == XG_OK && incoming->used > incoming->limit)
        status = too_large(incoming);
    if (status == XG_OK && !bytes_resize(&incoming->buffer, incoming->used))
        status = task_out_of_memory(incoming->task);
    if (status != XG_OK)
        bytes_free(&incoming->buffer);
    *bytes = incoming->buffer;
    return status;
}

static bool is_gzip(const unsigned char *data, size_t size)
{
    return size >= 2 && data[0] == 0x1F && data[1] == 0x8B;
}

/* Tapes and some downloads pad a file with zeros or a line end. */
static bool is_padding(const unsigned char *data, size_t size)
{
    while (size > 0 && (data[size - 1] == 0 || data[size - 1] == '\n' || data[size - 1] == '\r'))
        size--;
    return size == 0;
}

/* Detects a decompression bomb early, since inflating up to the limit takes a second or two. A bomb
 * has already given a quarter of the limit, at a ratio that no real file has and that would take it
 * past the limit. */
static bool is_bomb(const ReadBuffer *incoming, size_t consumed, size_t total)
{
    return incoming->used > incoming->limit / 4 && incoming->used / BOMB_RATIO > consumed &&
           (double)incoming->used * (double)total > (double)incoming->limit * (double)consumed;
}

static XgStatus inflate_members(ReadBuffer *incoming, z_stream *stream, size_t size)
{
    const unsigned char *end = stream->next_in + size;
    for (;;) {
        size_t room = 0;
        const XgStatus status = make_room(incoming, &room);
        if (status != XG_OK)
            return status;
        size_t left = (size_t)(end - stream->next_in);
        stream->avail_in = (uInt)(left < SLICE ? left : SLICE);
        stream->next_out = (Bytef *)incoming->buffer.data + incoming->used;
        stream->avail_out = (uInt)room;
        const int result = inflate(stream, Z_NO_FLUSH);
        incoming->used += room - stream->avail_out;
        left = (size_t)(end - stream->next_in);

        if (is_bomb(incoming, size - left, size))
            return too_large(incoming);
        if (result == Z_OK)
            continue;
        if (result == Z_MEM_ERROR)
            return task_out_of_memory(incoming->task);
        if (result == Z_BUF_ERROR)
            return task_fail_at(incoming->task, incoming->name, 0, "the gzip data is truncated");
        if (result != Z_STREAM_END)
            return task_fail_at(incoming->task, incoming->name, 0, "the gzip data is corrupt (%s)",
                                stream->msg ? stream->msg : "unknown fault");
        if (!is_gzip(stream->next_in, left) && is_padding(stream->next_in, left))
            return XG_OK;
        inflateReset(stream);
    }
}

XgStatus input_copy(const char *name, const void *data, size_t size, size_t limit, Task *task,
                    Bytes *bytes)
{
    ReadBuffer incoming = {.name = name, .limit = limit, .task = task};
    XgStatus status = XG_OK;
    if (is_gzip(data, size)) {
        z_stream stream = {.next_in = data};
        if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
            return finish(&incoming, task_out_of_memory(task), bytes);
        status = inflate_members(&incoming, &stream, size);
        inflateEnd(&stream);
    } else if (size > limit) {
        status = too_large(&incoming);
    } else if (!bytes_resize(&incoming.buffer, size)) {
        status = task_out_of_memory(task);
    } else if (size > 0) {
        memcpy(incoming.buffer.data, data, size);
        incoming.used = size;
    }
    return finish(&incoming, status, bytes);
}

static XgStatus system_error(const ReadBuffer *incoming)
{
    return task_fail_at(incoming->task, incoming->name, 0, "%s", strerror(errno));
}

static XgStatus read_all(ReadBuffer *incoming, int file)
{
    struct stat about;
    if (fstat(file, &about) == 0 && S_ISREG(about.st_mode)) {
        if ((uintmax_t)about.st_size > incoming->limit)
            return too_large(incoming);
        if (!bytes_resize(&incoming->buffer, (size_t)about.st_size + 1))
            return task_out_of_memory(incoming->task);
    }
    for (;;) {
        size_t room = 0;
        const XgStatus status = make_room(incoming, &room);
        if (status != XG_OK)
            return status;
        /* Waits in short spells, so that reading from an idle pipe can be cancelled. */
        if (poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, WAIT_MS) <= 0)
            continue;
        const ssize_t got = read(file, incoming->buffer.data + incoming->used, room);
        if (got == 0)
            return XG_OK;
        if (got > 0)
            incoming->used += (size_t)got;
        else if (errno != EINTR && errno != EAGAIN)
            return system_error(incoming);
    }
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

XgStatus input_read(const char *path, size_t limit, Task *task, Bytes *bytes)
{
    ReadBuffer incoming = {.name = input_name(path), .limit = limit, .task = task};
    const bool named = incoming.name == path;
    const int file = named ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : STDIN_FILENO;
    XgStatus status =
        finish(&incoming, file < 0 ? system_error(&incoming) : read_all(&incoming, file), bytes);
    if (named && file >= 0)
        close(file);
    if (status == XG_OK && is_gzip((const unsigned char *)bytes->data, bytes->size)) {
        Bytes packed = *bytes;
        status = input_copy(incoming.name, packed.data, packed.size, limit, task, bytes);
        bytes_free(&packed);
    }
    return status;
}
