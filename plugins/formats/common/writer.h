/* What every text format needs while it writes: a buffer that is cheap to add a few bytes to, the
 * notes, and the refusal of patterns that are too large for it. */
#ifndef FORMATS_WRITER_H
#define FORMATS_WRITER_H

#include <xglider/format.h>

enum {
    WRITER_BUFFER = 16 << 10,
    WRITER_ITEM = 128 /* bytes that writer_reserve finds room for */
};

/* All but `host` and `output` start as zero. */
typedef struct Writer {
    XgHost *host;
    XgOutput *output;
    XgStatus status; /* of the last flush */
    size_t used;
    char buffer[WRITER_BUFFER + WRITER_ITEM];
} Writer;

XgStatus writer_flush(Writer *writer);

/* Where to put the next item. Pass its end to writer_commit. */
static inline char *writer_reserve(Writer *writer)
{
    if (writer->used >= WRITER_BUFFER)
        writer_flush(writer);
    return writer->buffer + writer->used;
}

static inline XgStatus writer_commit(Writer *writer, const char *end)
{
    writer->used = (size_t)(end - writer->buffer);
    return writer->status;
}

XgStatus writer_repeat(Writer *writer, char c, uint64_t count);

/* These return the end of what they put. */
char *put_count(char *to, uint64_t count);
char *put_integer(char *to, int64_t value);

/* What opens each kind of line. */
typedef struct NoteTags {
    const char *name, *author, *comment;
} NoteTags;

/* Writes straight to the output, so it goes before anything that is buffered. */
XgStatus write_notes(XgHost *host, const XgDocument *document, NoteTags tags, XgOutput *output);

/* Finds the box of a pattern that is to be listed cell by cell. Refuses with XG_FULL one that is
 * beyond XG_REACH or has more than 2^exponent cells. */
XgStatus measure_for_listing(XgHost *host, const XgNode *root, const char *format,
                             unsigned exponent, XgBox *box);
/* Warns if Golly, whose readers of such a list count in 32 bits, would misplace these cells. */
void warn_if_far(XgHost *host, const XgDocument *document, const char *format, XgBox box);
/* Returns XG_FULL. */
XgStatus refuse_listing(XgHost *host, const char *format, const char *limit);

/* The number of cells from `first` to `last`, which may be 2^63 + 1. */
static inline uint64_t side_of(int64_t first, int64_t last)
{
    return (uint64_t)last - (uint64_t)first + 1;
}

#endif
