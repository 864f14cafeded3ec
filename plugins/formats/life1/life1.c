/* Life 1.05, which is blocks of . and *, and Life 1.06, which is a list of coordinates. As in
 * Golly, one reader takes both kinds of line. The writer makes strict 1.06. */
#include "formats/common/pen.h"
#include "formats/common/reader.h"
#include "formats/common/writer.h"
#include "formats/common/xlife_tags.h"

#define SIGNATURE "#Life 1.0"

enum { MAX_CELLS_EXPONENT = 24 };

typedef struct Blocks {
    Reader reader;
    int64_t left; /* of the present block */
    bool has_cells, warned;
    Pen pen;
} Blocks;

static bool is_row(Span line)
{
    return span_only(line, ".*");
}

static bool is_cell(Span line, XgPoint *cell)
{
    return take_point(&line, cell) && (span_empty(line) || take_prefix(&line, "#"));
}

static bool is_data(Span line)
{
    XgPoint cell;
    return is_row(line) || is_cell(line, &cell);
}

static unsigned match_top(const XgText *text)
{
    Span rest = span_of(text), line;
    const unsigned signed_match = take_signature(&rest, SIGNATURE);
    bool tagged = false;
    for (int i = 0; i < PROBE_LINES && take_line(&rest, &line); i++) {
        if (*line.at == '#') {
            tagged = tagged || span_opens(line, "#Li") || take_tag(&line, "#P");
            continue;
        }
        /* Old programs wrote RLE below the same tags. */
        if (span_opens(line, "x") || span_has(line, '$'))
            return XG_MATCH_NONE;
        if (signed_match == XG_MATCH_NONE && tagged && is_data(line))
            return XG_MATCH_LIKELY;
        break;
    }
    return signed_match;
}

/* xlife's files begin in the same ways, and their further tags are not comments. */
static unsigned probe(const XgText *text)
{
    const unsigned match = match_top(text);
    if (match == XG_MATCH_NONE)
        return match;
    const bool is_signed = match == XG_MATCH_CERTAIN;
    const Span all = span_of(text);
    return has_xlife_parts(all) || (!is_signed && has_xlife_sections(all)) ? XG_MATCH_NONE : match;
}

static XgStatus start_block(Blocks *blocks, Span line)
{
    XgPoint corner;
    if (span_empty(line))
        return XG_OK;
    if (!is_cell(line, &corner))
        return reader_fail(&blocks->reader, line.at, "a block must start with \"#P X Y\"");
    if (!within_reach(corner))
        return reader_beyond_reach(&blocks->reader, line.at);
    blocks->left = corner.x;
    pen_move(&blocks->pen, corner);
    return XG_OK;
}

static XgStatus read_tag(Blocks *blocks, Span line)
{
    if (take_tag(&line, "#P"))
        return start_block(blocks, line);
    if (take_tag(&line, "#R"))
        return reader_set_rule(&blocks->reader, line);
    if (span_size(line) == 2 && span_opens(line, "#N"))
        return reader_name_rule(&blocks->reader, line.at, "B3/S23");
    if (!span_opens(line, SIGNATURE))
        return reader_note(&blocks->reader, line);
    if (blocks->has_cells && !blocks->warned) {
        reader_warn(&blocks->reader, line.at, "further patterns start here; all were merged");
        blocks->warned = true;
    }
    return XG_OK;
}

static XgStatus read_row(Blocks *blocks, Span row)
{
    if (!pen_picture(&blocks->pen, row.at, span_size(row)) ||
        !pen_new_row(&blocks->pen, blocks->left, 1))
        return reader_beyond_reach(&blocks->reader, row.at);
    return reader_built(&blocks->reader, row.at);
}

static XgStatus read_cell(Reader *reader, Span line, XgPoint cell)
{
    if (!within_reach(cell))
        return reader_beyond_reach(reader, line.at);
    const XgStatus status = reader->host->put_run(reader->cells, cell.x, cell.y, 1, 1);
    return status == XG_OK ? XG_OK : reader_built(reader, line.at);
}

static XgStatus read_life1(XgHost *host, const XgText *text, XgBuilder *cells)
{
    Blocks blocks = {.reader = reader_start(host, text, cells),
                     .pen = {.host = host, .cells = cells}};
    Reader *reader = &blocks.reader;
    Span rest = span_of(text), line;
    take_signature(&rest, SIGNATURE);
    XgStatus status = XG_OK;
    while (status == XG_OK && take_line(&rest, &line)) {
        XgPoint cell;
        blocks.has_cells |= *line.at != '#';
        if (*line.at == '#')
            status = read_tag(&blocks, line);
        else if (is_cell(line, &cell))
            status = read_cell(reader, line, cell);
        else if (is_row(line))
            status = read_row(&blocks, line);
        else
            status = reader_stray_line(reader, line, &rest, is_data,
                                       "a cell \"X Y\" or a row of . and *");
        if (status == XG_OK)
            status = reader_poll(reader, line.at);
    }
    return status;
}

static XgStatus write_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    Writer *writer = user;
    (void)state;
    for (uint64_t i = 0; i < length && writer->status == XG_OK; i++) {
        char *to = put_integer(writer_reserve(writer), x + (int64_t)i);
        *to++ = ' ';
        to = put_integer(to, y);
        *to++ = '\n';
        writer_commit(writer, to);
    }
    return writer->status;
}

static XgStatus write_life1(XgHost *host, const XgDocument *document, XgOutput *output)
{
    XgBox box;
    XgStatus status =
        measure_for_listing(host, document->root, "Life 1.06", MAX_CELLS_EXPONENT, &box);
    if (status != XG_OK)
        return status;
    warn_if_far(host, document, "Life 1.06", box);
    host->print(output, "#Life 1.06\n");
    Writer writer = {.host = host, .output = output};
    status = host->each_run(host, document->root, write_run, &writer);
    return status == XG_OK ? writer_flush(&writer) : status;
}

static const XgFormatPlugin life1 = {
    .name = "life1",
    .description = "Life 1.06, a list of coordinates; also reads Life 1.05",
    .extensions = "lif life",
    .flags = XG_FORMAT_KEEPS_POSITION | XG_FORMAT_DROPS_NOTES,
    .probe = probe,
    .read = read_life1,
    .write = write_life1,
};

XG_REGISTER_FORMAT(life1);
