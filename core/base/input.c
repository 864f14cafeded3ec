#include "base/input.h"

#include "base/machine.h"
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
    InputLimit allowed;
    size_t limit;    /* the one in force */
    size_t expected; /* room that is likely to be enough; 0: unknown */
    Task *task;
    Bytes buffer;
    size_t used;
} ReadBuffer;

static ReadBuffer start_reading(const char *name, InputLimit limit, Task *task)
{
    return (ReadBuffer){.name = name, .allowed = limit, .limit = limit.bytes, .task = task};
}

bool input_is_gzip(const void *data, size_t size)
{
    return size >= 2 && memcmp(data, "\x1F\x8B", 2) == 0;
}

static XgStatus out_of_memory(const ReadBuffer *incoming)
{
    task_fail_at(incoming->task, incoming->name, 0, "out of memory");
    return XG_FULL;
}

/* Compressed data is judged when it is inflated. */
static bool raise_limit(ReadBuffer *incoming)
{
    const InputLimit *allowed = &incoming->allowed;
    const Bytes *start = &incoming->buffer;
    if (!allowed->deserves_more || incoming->limit > allowed->bytes ||
        (!input_is_gzip(start->data, start->size) && !allowed->deserves_more(allowed->user, start)))
        return false;
    const uint64_t half = machine_memory() / 2;
    if (half > incoming->used)
        incoming->limit = half < allowed->raised_bytes ? (size_t)half : allowed->raised_bytes;
    return incoming->used <= incoming->limit;
}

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
    if ((incoming->used > incoming->limit && !raise_limit(incoming)) ||
        (incoming->limit > incoming->allowed.bytes && incoming->expected > incoming->limit + 1))
        return too_large(incoming);
    if (incoming->used == incoming->buffer.size) {
        size_t wanted = incoming->used < FIRST_CAPACITY ? FIRST_CAPACITY : incoming->used / 2;
        if (incoming->expected > incoming->used)
            wanted = incoming->expected - incoming->used;
        const size_t allowed = incoming->limit - incoming->used;
        if (!bytes_resize(&incoming->buffer,
                          incoming->used + (wanted > allowed ? allowed + 1 : wanted)))
            return out_of_memory(incoming);
    }
    *room = incoming->buffer.size - incoming->used;
    if (*room > SLICE)
        *room = SLICE;
    return XG_OK;
}

static XgStatus finish(ReadBuffer *incoming, XgStatus status, Bytes *bytes)
{
    if (status == XG_OK && incoming->used > incoming->limit && !raise_limit(incoming))
        status = too_large(incoming);
    if (status == XG_OK && !bytes_resize(&incoming->buffer, incoming->used))
        status = out_of_memory(incoming);
    if (status != XG_OK)
        bytes_free(&incoming->buffer);
    *bytes = incoming->buffer;
    return status;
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
    const size_t limit = incoming->allowed.bytes;
    return incoming->used > limit / 4 && incoming->used / BOMB_RATIO > consumed &&
           (double)incoming->used * (double)total > (double)limit * (double)consumed;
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
            return out_of_memory(incoming);
        if (result == Z_BUF_ERROR)
            return task_fail_at(incoming->task, incoming->name, 0, "the gzip data is truncated");
        if (result != Z_STREAM_END)
            return task_fail_at(incoming->task, incoming->name, 0, "the gzip data is corrupt (%s)",
                                stream->msg ? stream->msg : "unknown fault");
        if (!input_is_gzip(stream->next_in, left) && is_padding(stream->next_in, left))
            return XG_OK;
        inflateReset(stream);
    }
}

XgStatus input_copy_within(const char *name, const void *data, size_t size, InputLimit limit,
                           Task *task, Bytes *bytes)
{
    ReadBuffer incoming = start_reading(name, limit, task);
    XgStatus status = XG_OK;
    if (input_is_gzip(data, size)) {
        z_stream stream = {.next_in = data};
        if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
            return finish(&incoming, out_of_memory(&incoming), bytes);
        status = inflate_members(&incoming, &stream, size);
        inflateEnd(&stream);
    } else if (size > limit.bytes) {
        status = too_large(&incoming);
    } else if (!bytes_resize(&incoming.buffer, size)) {
        status = out_of_memory(&incoming);
    } else if (size > 0) {
        memcpy(incoming.buffer.data, data, size);
        incoming.used = size;
    }
    return finish(&incoming, status, bytes);
}

XgStatus input_copy(const char *name, const void *data, size_t size, size_t limit, Task *task,
                    Bytes *bytes)
{
    return input_copy_within(name, data, size, (InputLimit){.bytes = limit}, task, bytes);
}

static XgStatus system_error(const char *name, Task *task)
{
    return task_fail_at(task, name, 0, "%s", strerror(errno));
}

XgStatus input_some(int file, const char *name, char *data, size_t room, Task *task, size_t *got)
{
    *got = 0;
    while (!task_cancelled(task)) {
        /* Waits in short spells, so that reading from an idle pipe can be cancelled. */
        if (poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, WAIT_MS) <= 0)
            continue;
        const ssize_t count = read(file, data, room);
        if (count >= 0) {
            *got = (size_t)count;
            return XG_OK;
        }
        if (errno != EINTR && errno != EAGAIN)
            return system_error(name, task);
    }
    return XG_CANCELLED;
}

static XgStatus read_all(ReadBuffer *incoming, int file)
{
    struct stat about;
    if (fstat(file, &about) == 0 && S_ISREG(about.st_mode)) {
        const uintmax_t size = (uintmax_t)about.st_size;
        if (size > incoming->limit && size > incoming->allowed.raised_bytes)
            return too_large(incoming);
        incoming->expected = (size_t)size + 1;
    }
    for (;;) {
        size_t room = 0, got = 0;
        XgStatus status = make_room(incoming, &room);
        if (status == XG_OK)
            status = input_some(file, incoming->name, incoming->buffer.data + incoming->used, room,
                                incoming->task, &got);
        if (got == 0)
            return status;
        incoming->used += got;
    }
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

XgStatus input_read_within(const char *path, InputLimit limit, Task *task, Bytes *bytes,
                           size_t *stored_size)
{
    ReadBuffer incoming = start_reading(input_name(path), limit, task);
    const bool named = incoming.name == path;
    const int file = named ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : STDIN_FILENO;
    XgStatus status = file < 0 ? system_error(incoming.name, task) : read_all(&incoming, file);
    status = finish(&incoming, status, bytes);
    if (named && file >= 0)
        close(file);
    *stored_size = bytes->size;
    if (status == XG_OK && input_is_gzip(bytes->data, bytes->size)) {
        Bytes packed = *bytes;
        status = input_copy_within(incoming.name, packed.data, packed.size, limit, task, bytes);
        bytes_free(&packed);
    }
    return status;
}

XgStatus input_read(const char *path, size_t limit, Task *task, Bytes *bytes)
{
    size_t stored_size = 0;
    return input_read_within(path, (InputLimit){.bytes = limit}, task, bytes, &stored_size);
}
