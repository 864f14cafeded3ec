/* Writing RLE, with the same items and line breaks as Golly. */
#include "formats/common/rule_section.h"
#include "formats/common/writer.h"
#include "formats/rle/rle.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 70, MAX_CELLS_EXPONENT = 27 };

typedef struct Encoder {
    Writer writer;
    bool two_states;
    int64_t left;
    XgPoint next; /* the cell that the next item starts at */
    size_t column;
} Encoder;

/* A prefix of 0 is none. */
static void put_item(Encoder *encoder, uint64_t count, char prefix, char symbol)
{
    char *start = writer_reserve(&encoder->writer), *end = start;
    if (count < 10) {
        *end = (char)('0' + count);
        end += count > 1;
    } else {
        end = put_count(end, count);
    }
    if (prefix)
        *end++ = prefix;
    *end++ = symbol;

    const size_t size = (size_t)(end - start);
    encoder->column += size;
    if (encoder->column > LINE_WIDTH) {
        memmove(start + 1, start, size);
        *start = '\n';
        end++;
        encoder->column = size;
    }
    writer_commit(&encoder->writer, end);
}

static XgStatus put_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    Encoder *encoder = user;
    if (y != encoder->next.y) {
        put_item(encoder, (uint64_t)y - (uint64_t)encoder->next.y, 0, '$');
        encoder->next = (XgPoint){encoder->left, y};
    }
    if (x != encoder->next.x)
        put_item(encoder, (uint64_t)x - (uint64_t)encoder->next.x, 0,
                 encoder->two_states ? 'b' : '.');
    if (encoder->two_states) {
        put_item(encoder, length, 0, 'o');
    } else {
        const int group = (state - 1) / RLE_LETTERS, letter = (state - 1) % RLE_LETTERS;
        put_item(encoder, length, (char)(group ? 'p' + group - 1 : 0), (char)('A' + letter));
    }
    encoder->next.x = x + (int64_t)length;
    return encoder->writer.status;
}

/* Cells loaded outside a bounded grid can make a pattern larger than it, and readers cut RLE to
 * the grid's size. */
static bool fits_grid(XgBox box, const XgGrid *grid)
{
    return grid->topology == XG_UNBOUNDED ||
           ((grid->width == 0 || side_of(box.left, box.right) <= (uint64_t)grid->width) &&
            (grid->height == 0 || side_of(box.top, box.bottom) <= (uint64_t)grid->height));
}

XgStatus rle_write(XgHost *host, const XgDocument *document, XgOutput *output)
{
    XgBox box;
    XgStatus status = measure_for_listing(host, document->root, "RLE", MAX_CELLS_EXPONENT, &box);
    if (status != XG_OK)
        return status;
    if (!fits_grid(box, document->rule->grid))
        return refuse_listing(host, "RLE", "the size of the bounded grid");
    warn_if_far(host, document, "RLE", box);
    const bool started = strcmp(document->generation, "0") != 0;
    host->print(output, "#CXRLE Pos=%" PRId64 ",%" PRId64 "%s%s\n", box.left, box.top,
                started ? " Gen=" : "", started ? document->generation : "");
    write_notes(host, document, (NoteTags){"#N", "#O", "#C"}, output);
    host->print(output, "x = %" PRIu64 ", y = %" PRIu64 ", rule = %s\n",
                side_of(box.left, box.right), side_of(box.top, box.bottom), document->rule->name);

    Encoder encoder = {.writer = {.host = host, .output = output},
                       .two_states = document->rule->states == 2,
                       .left = box.left,
                       .next = {box.left, box.top}};
    status = host->each_run(host, document->root, put_run, &encoder);
    if (status != XG_OK)
        return status;
    put_item(&encoder, 1, 0, '!');
    writer_repeat(&encoder.writer, '\n', 1);
    status = writer_flush(&encoder.writer);
    return status == XG_OK ? write_rule_section(host, document, "", output) : status;
}
