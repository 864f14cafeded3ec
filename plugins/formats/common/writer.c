#include "formats/common/writer.h"

#include <stdio.h>
#include <string.h>

/* Golly cuts much longer lines, and takes the remainder for cells. */
enum { MAX_NOTE_LINE = 4000 };

XgStatus writer_flush(Writer *writer)
{
    writer->status = writer->host->write(writer->output, writer->buffer, writer->used);
    writer->used = 0;
    return writer->status;
}

XgStatus writer_repeat(Writer *writer, char c, uint64_t count)
{
    while (count > 0 && writer->status == XG_OK) {
        const size_t size = count < WRITER_ITEM ? (size_t)count : WRITER_ITEM;
        char *to = writer_reserve(writer);
        memset(to, c, size);
        writer_commit(writer, to + size);
        count -= size;
    }
    return writer->status;
}

char *put_count(char *to, uint64_t count)
{
    char *end = to + 1;
    for (uint64_t rest = count; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; count /= 10)
        *--digit = (char)('0' + count % 10);
    return end;
}

char *put_integer(char *to, int64_t value)
{
    if (value < 0)
        *to++ = '-';
    return put_count(to, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static XgStatus write_lines(XgHost *host, const char *tag, const char *text, XgOutput *output)
{
    XgStatus status = XG_OK;
    while (*text && status == XG_OK) {
        int size = 0;
        while (text[size] && text[size] != '\n' &&
               (size < MAX_NOTE_LINE || (text[size] & 0xC0) == 0x80))
            size++;
        status = host->print(output, "%s%s%.*s\n", tag, size > 0 ? " " : "", size, text);
        text += size + (text[size] == '\n');
    }
    return status;
}

XgStatus write_notes(XgHost *host, const XgDocument *document, NoteTags tags, XgOutput *output)
{
    XgStatus status = write_lines(host, tags.name, document->name, output);
    if (status == XG_OK)
        status = write_lines(host, tags.author, document->author, output);
    if (status == XG_OK)
        status = write_lines(host, tags.comment, document->comments, output);
    return status;
}

XgStatus refuse_listing(XgHost *host, const char *format, const char *limit)
{
    host->fail(host, "the pattern is too large for %s, whose limit is %s; save it as .mc", format,
               limit);
    return XG_FULL;
}

void warn_if_far(XgHost *host, const XgDocument *document, const char *format, XgBox box)
{
    const int64_t reach = 1000000000;
    if (document->for_others &&
        (box.left < -reach || box.top < -reach || box.right > reach || box.bottom > reach))
        host->warn(host,
                   "warning: Golly misreads %s with cells over 10^9 from the origin; for Golly, "
                   "save it as .mc",
                   format);
}

XgStatus measure_for_listing(XgHost *host, const XgNode *root, const char *format,
                             unsigned exponent, XgBox *box)
{
    if (root && host->population(root) > UINT64_C(1) << exponent) {
        char limit[32];
        snprintf(limit, sizeof limit, "2^%u live cells", exponent);
        return refuse_listing(host, format, limit);
    }
    const XgStatus status = host->bounds(host, root, box);
    return status == XG_FULL ? refuse_listing(host, format, "2^62 cells from the origin") : status;
}
