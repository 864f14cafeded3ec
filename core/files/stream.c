#include "files/stream.h"

#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { SLICE = 64 << 10, GZIP_WINDOW = 16 + MAX_WBITS, SAMPLE = 4 };

#define NOWHERE SIZE_MAX

struct Stream {
    const Host *host;
    const char *path;
    int file; /* -1 if the path names none */
    bool started, ended, finished;
    bool whole; /* it is not text, so it is one entry */
    bool inflating, between_members;
    z_stream gzip;
    Bytes buffer;    /* the offsets below are into this */
    size_t start;    /* of the entry */
    size_t scanned;  /* the next line */
    size_t searched; /* no line ends between that and here */
    size_t filled;
    size_t remarks; /* the first of those just above the next line, or NOWHERE */
    uint64_t line;  /* of `start` */
    bool has_pattern;
    char packed[SLICE];
    unsigned states[]; /* for each plugin's scan_line */
};

XgStatus stream_open(const Host *host, const char *path, Task *task, Stream **stream)
{
    Stream *opened = calloc(1, sizeof *opened + host->plugin_count * sizeof *opened->states);
    if (!opened)
        return task_out_of_memory(task);
    opened->host = host;
    opened->path = path;
    opened->file = input_name(path) == path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
                                            : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    opened->remarks = NOWHERE;
    opened->line = 1;
    *stream = opened;
    return XG_OK;
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    if (stream->file >= 0)
        close(stream->file);
    if (stream->inflating)
        inflateEnd(&stream->gzip);
    bytes_free(&stream->buffer);
    free(stream);
}

/* ---- Filling the buffer ---- */

static XgStatus make_room(Stream *stream, Task *task)
{
    const size_t start = stream->start;
    if (start > 0) {
        memmove(stream->buffer.data, stream->buffer.data + start, stream->filled - start);
        stream->start = 0;
        stream->scanned -= start;
        stream->searched -= start;
        stream->filled -= start;
        stream->remarks -= stream->remarks == NOWHERE ? 0 : start;
    }
    if (stream->filled > LOAD_MAX_BYTES)
        return task_fail_at(task, input_name(stream->path), stream->line,
                            "this entry is over the limit of %d MiB", LOAD_MAX_BYTES >> 20);
    if (stream->buffer.size - stream->filled < SLICE &&
        !bytes_resize(&stream->buffer, stream->filled + stream->filled / 2 + SLICE))
        return task_out_of_memory(task);
    return XG_OK;
}

static XgStatus inflate_more(Stream *stream, Task *task)
{
    const char *name = input_name(stream->path);
    z_stream *gzip = &stream->gzip;
    gzip->next_out = (Bytef *)stream->buffer.data + stream->filled;
    gzip->avail_out = SLICE;
    /* After a member comes another, or padding. */
    const bool padded = stream->between_members && gzip->avail_in > 0 && gzip->next_in[0] <= '\r';
    const int result = padded ? Z_BUF_ERROR : inflate(gzip, Z_NO_FLUSH);
    stream->filled += SLICE - gzip->avail_out;
    if (result == Z_OK || result == Z_STREAM_END) {
        stream->between_members = result == Z_STREAM_END && inflateReset(gzip) == Z_OK;
        return task_cancelled(task) ? XG_CANCELLED : XG_OK;
    }
    if (result != Z_BUF_ERROR)
        return task_fail_at(task, name, 0, "the gzip data is corrupt");
    size_t got = 0;
    const XgStatus status = input_some(stream->file, name, stream->packed, SLICE, task, &got);
    gzip->next_in = (const Bytef *)stream->packed;
    gzip->avail_in = (uInt)got;
    stream->ended = got == 0;
    if (status == XG_OK && stream->ended && !stream->between_members)
        return task_fail_at(task, name, 0, "the gzip data is truncated");
    return status;
}

static XgStatus read_more(Stream *stream, Task *task)
{
    XgStatus status = make_room(stream, task);
    if (status != XG_OK || stream->inflating)
        return status == XG_OK ? inflate_more(stream, task) : status;
    size_t got = 0;
    status =
        input_some(stream->file, input_name(stream->path), stream->buffer.data + stream->filled,
                   SLICE - stream->filled % SLICE, task, &got);
    stream->filled += got;
    stream->ended = got == 0;
    return status;
}

static XgStatus read_at_least(Stream *stream, size_t size, Task *task)
{
    XgStatus status = XG_OK;
    while (status == XG_OK && !stream->ended && stream->filled < size)
        status = read_more(stream, task);
    return status;
}

/* Binary files and wide encodings show a zero byte at once, and are taken in whole. */
static XgStatus begin(Stream *stream, Task *task)
{
    XgStatus status = read_at_least(stream, SAMPLE, task);
    if (status == XG_OK && input_is_gzip(stream->buffer.data, stream->filled)) {
        memcpy(stream->packed, stream->buffer.data, stream->filled);
        stream->gzip = (z_stream){(const Bytef *)stream->packed, .avail_in = (uInt)stream->filled};
        stream->inflating = inflateInit2(&stream->gzip, GZIP_WINDOW) == Z_OK;
        stream->filled = 0;
        stream->ended = false;
        status = stream->inflating ? read_at_least(stream, SAMPLE, task) : task_out_of_memory(task);
    }
    if (status != XG_OK || !memchr(stream->buffer.data, 0, stream->filled))
        return status;
    status = read_at_least(stream, SIZE_MAX, task);
    bytes_resize(&stream->buffer, stream->filled);
    stream->whole = text_is_binary(&stream->buffer);
    if (status == XG_OK && !stream->whole)
        status = text_normalize(input_name(stream->path), &stream->buffer, task);
    stream->filled = stream->buffer.size;
    return status;
}

/* ---- Cutting it into entries ---- */

/* Finds the end of the next line, and the start of the one after. False if more must be read. */
static bool find_line(Stream *stream, size_t *end, size_t *next)
{
    char *data = stream->buffer.data;
    size_t at = stream->searched;
    while (at < stream->filled && data[at] != '\n' && data[at] != '\r')
        at++;
    *end = stream->searched = at;
    /* A line ends in LF, CR, CR LF or CR CR LF. */
    size_t returns = 0;
    while (returns < 2 && at + returns < stream->filled && data[at + returns] == '\r')
        returns++;
    const bool more = at + returns < stream->filled;
    *next = at + (more && data[at + returns] == '\n' ? returns + 1 : returns > 0);
    return more || (stream->ended && stream->scanned < stream->filled);
}

static XgLineRole role_of(Stream *stream, size_t end)
{
    static const char mark[] = "\uFEFF";
    char *line = stream->buffer.data + stream->scanned, *stop = stream->buffer.data + end;
    const char after = *stop;
    *stop = '\0';
    if (strncmp(line, mark, sizeof mark - 1) == 0)
        line += sizeof mark - 1;
    XgLineRole best = XG_LINE_OTHER;
    for (size_t i = 0; i < stream->host->plugin_count; i++) {
        const Plugin *plugin = &stream->host->plugins[i];
        if ((plugin->listing && plugin_signatures(plugin)[0]) ||
            !plugin_is(plugin, XG_KIND_FORMAT) || !plugin->format.scan_line)
            continue;
        const XgLineRole role =
            plugin->format.scan_line(&stream->states[i], line, (size_t)(stop - line));
        best = role > best ? role : best;
    }
    *stop = after;
    return best;
}

/* Gives the text up to `end` as the entry, and starts the next there. */
static XgStatus cut(Stream *stream, size_t end, Task *task, StreamEntry *entry)
{
    const size_t size = end - stream->start;
    *entry = (StreamEntry){.line = stream->line};
    if (!bytes_resize(&entry->text, size))
        return task_out_of_memory(task);
    const char *text = memcpy(entry->text.data, stream->buffer.data + stream->start, size);
    for (size_t i = 0; i < size; i++)
        stream->line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n' &&
                                            (text[i + 1] != '\r' || text[i + 2] != '\n'));
    stream->start = stream->scanned = stream->searched = end;
    stream->remarks = NOWHERE;
    stream->has_pattern = false;
    memset(stream->states, 0, stream->host->plugin_count * sizeof *stream->states);
    return XG_OK;
}

/* Goes over one line. Returns where the entry ends if that is now known, or else NOWHERE. */
static size_t scan_line(Stream *stream, size_t end, size_t next)
{
    const size_t line = stream->scanned;
    const bool blank = line + strspn(stream->buffer.data + line, " \t") >= end;
    const XgLineRole role = blank ? XG_LINE_OTHER : role_of(stream, end);
    const bool opens = role == XG_LINE_OPENS || role == XG_LINE_WHOLE;
    if (opens && stream->has_pattern)
        return stream->remarks == NOWHERE ? line : stream->remarks;
    stream->has_pattern |= opens;
    stream->scanned = stream->searched = next;
    if (blank && line == stream->start) {
        stream->start = next;
        stream->line++;
    } else if (role == XG_LINE_LEADS && stream->remarks == NOWHERE) {
        stream->remarks = line;
    } else if (role != XG_LINE_LEADS && !blank) {
        stream->remarks = NOWHERE;
    }
    return role == XG_LINE_WHOLE ? next : NOWHERE;
}

static XgStatus find_entry(Stream *stream, Task *task, StreamEntry *entry)
{
    const bool first = !stream->started;
    stream->started = true;
    XgStatus status = first ? begin(stream, task) : XG_OK;
    while (status == XG_OK && !stream->whole) {
        size_t end = 0, next = 0;
        if (find_line(stream, &end, &next)) {
            const size_t entry_end = scan_line(stream, end, next);
            if (entry_end != NOWHERE)
                return cut(stream, entry_end, task, entry);
        } else if (stream->ended) {
            break;
        } else {
            status = read_more(stream, task);
        }
    }
    stream->finished = true;
    if (status != XG_OK)
        return status;
    /* Remarks below the last apgcode are no entry. */
    const bool none =
        stream->start == stream->filled || (!first && stream->remarks == stream->start);
    return none ? XG_DECLINED : cut(stream, stream->filled, task, entry);
}

XgStatus stream_next(Stream *stream, Task *task, StreamEntry *entry)
{
    if (stream->finished)
        return XG_DECLINED;
    if (stream->file >= 0)
        return find_entry(stream, task, entry);
    stream->finished = true;
    *entry = (StreamEntry){.line = 1};
    return XG_OK;
}

XgStatus stream_load(const LoadSetup *setup, const char *path, StreamEntry *entry, Task *task,
                     Pattern **pattern)
{
    return stream_load_with(setup, &(LoadRequest){0}, path, entry, task, pattern);
}

XgStatus stream_load_with(const LoadSetup *setup, LoadRequest *request, const char *path,
                          StreamEntry *entry, Task *task, Pattern **pattern)
{
    if (!entry->text.data)
        return load_file_with(setup, request, path, task, pattern);
    return load_part(setup, request, path, entry->line - 1, &entry->text, task, pattern);
}
