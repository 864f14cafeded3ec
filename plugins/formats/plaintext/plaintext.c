/* Plaintext (.cells): a picture with one row to a line, below optional ! comments. */
#include "formats/common/pen.h"
#include "formats/common/reader.h"
#include "formats/common/writer.h"

#define DEAD ".,"
#define LIVE "Oo*Xx@"
/* With comments, a count repeats the next cell. Without, $ is ten dead cells, and # may be live. */
#define COMMENTED_ROW DEAD LIVE BLANKS DIGITS
#define BARE_ROW DEAD LIVE BLANKS "$#"

enum {
    MAX_TITLE_LINES = 8,
    TITLE_SAMPLE = 1000,
    DOLLAR_CELLS = 10,
    MAX_AREA_EXPONENT = 27,
    GOLLY_WIDTH = 19999 /* it breaks longer rows */
};

typedef struct Picture {
    Reader reader;
    bool commented;
    bool tight_tags; /* it opens "!Name:", so "! Name:" is an ordinary comment */
    /* Where dots draw the dead cells, blanks are only layout. Otherwise they are the dead cells,
     * past the indentation that all rows share. */
    bool dotted;
    size_t indent;
    bool has_rows, warned;
    Pen pen;
} Picture;

static bool is_commented_row(Span line)
{
    return span_only(line, COMMENTED_ROW) && !span_only(line, DIGITS BLANKS ",");
}

/* dblife writes how to move its cursor, such as 5k10h@!, above the rows. Golly passes over the
 * moves, and counts the line as an empty row. */
static bool is_position_line(Span line)
{
    const Span moves = take_any(&line, DIGITS "hjkl");
    return take_prefix(&line, "@") && (take_prefix(&line, "!") || !span_only(moves, DIGITS)) &&
           span_empty(line);
}

static bool is_bare_row(Span line)
{
    return span_only(line, BARE_ROW);
}

/* Whether what looks like a row only decorates a title. */
static bool is_decoration(Span line, Span rest, bool titled)
{
    Span next;
    if (!span_only(line, "#") && !span_only(line, "*") && !span_only(line, "."))
        return false;
    if (!take_raw_line(&rest, &next))
        return false;
    return !is_bare_row(next) || (titled && span_empty(span_trim(next)));
}

/* A spoilt first row must not be passed over as a title. */
static bool is_mostly_cells(Span line)
{
    const size_t size = span_size(line) < TITLE_SAMPLE ? span_size(line) : TITLE_SAMPLE;
    size_t cells = 0;
    for (size_t i = 0; i < size; i++)
        cells += line.at[i] == '.' || line.at[i] == 'O' || line.at[i] == '*';
    return cells * 2 > size;
}

/* Takes any title, and returns its number of lines; -1 if no picture follows. */
static int take_title(Span *text)
{
    Span rest = *text, line;
    for (int lines = 0; lines <= MAX_TITLE_LINES && take_line(&rest, &line); lines++) {
        if (*line.at == '!' || (is_bare_row(line) && !is_decoration(line, rest, lines > 0))) {
            while (line.at > text->at && line.at[-1] != '\n')
                line.at--;
            text->at = line.at;
            return lines;
        }
        if (!is_bare_row(line) && *line.at != '#' && is_mostly_cells(line))
            break;
    }
    return -1;
}

static unsigned probe_commented(Span text, bool titled)
{
    bool named = false;
    Span line;
    for (int i = 0; i < PROBE_LINES && take_line(&text, &line); i++) {
        if (is_commented_row(line) || is_position_line(line))
            return titled ? XG_MATCH_LIKELY : XG_MATCH_CERTAIN;
        if (*line.at != '!')
            break;
        named = named || span_opens(line, "!Name");
    }
    return named ? XG_MATCH_PLAUSIBLE : XG_MATCH_NONE;
}

/* Rules and dots in prose are rows too, so amid words it takes more to be a picture. */
static unsigned probe_bare(Span text, bool amid_words)
{
    bool live = false, drawn = false;
    int rows = 0;
    for (Span line; rows < TITLE_LINES && take_line(&text, &line); rows++) {
        if (!is_bare_row(line)) {
            amid_words = true;
            break;
        }
        if (!span_only(line, DEAD BLANKS "$")) {
            live = true;
            drawn = drawn || span_has(line, '.') || span_has(line, 'O');
        }
    }
    /* Just below a headerless RLE, which may start with a line of o and $. */
    return live && (!amid_words || (drawn && rows > 1)) ? XG_MATCH_PLAUSIBLE - 1 : XG_MATCH_NONE;
}

static bool opens_with_comment(Span text)
{
    return take_prefix(&text, "!");
}

static unsigned probe(const XgText *text)
{
    Span rest = span_of(text);
    const int title = take_title(&rest);
    if (title < 0)
        return XG_MATCH_NONE;
    return opens_with_comment(rest) ? probe_commented(rest, title > 0)
                                    : probe_bare(rest, title > 0);
}

static void survey(Picture *picture, Span text)
{
    picture->commented = opens_with_comment(text);
    picture->dotted = picture->commented;
    Span first = text;
    picture->tight_tags = take_prefix(&first, "!Name:");
    picture->indent = SIZE_MAX;
    for (Span line; !picture->dotted && take_raw_line(&text, &line) && is_bare_row(line);) {
        const size_t indent = span_size(take_any(&line, BLANKS));
        if (!span_empty(line) && indent < picture->indent)
            picture->indent = indent;
        picture->dotted = span_has(line, '.');
    }
}

static XgStatus read_comment(Picture *picture, Span line)
{
    Reader *reader = &picture->reader;
    if (span_opens(line, "!Name:") && picture->has_rows && !picture->warned) {
        reader_warn(reader, line.at, "further patterns start here; all were merged");
        picture->warned = true;
    }
    line.at++;
    if (picture->tight_tags && is_blank(*line.at))
        return reader_set_field(reader, XG_FIELD_COMMENT, line);
    if (take_prefix(&line, "Name:"))
        return reader_set_field(reader, XG_FIELD_NAME, line);
    if (take_prefix(&line, "Author:"))
        return reader_set_field(reader, XG_FIELD_AUTHOR, line);
    return reader_set_field(reader, XG_FIELD_COMMENT, line);
}

/* Whether blanks stand between all of a row's cells or none, so that they can mean nothing. */
static bool evenly_spaced(Span row)
{
    if (!span_has(row, ' ') && !span_has(row, '\t'))
        return true;
    for (; !span_empty(row); take_any(&row, BLANKS))
        if (span_size(take_until(&row, BLANKS)) > 1)
            return false;
    return true;
}

static bool is_live(char c)
{
    return c > '.' || c == '*' || c == '#';
}

static XgStatus read_row(Picture *picture, Span row)
{
    Reader *reader = &picture->reader;
    if (!picture->commented && picture->dotted && !evenly_spaced(row))
        return reader_fail(reader, row.at, "a blank among dots may or may not be a dead cell");
    picture->has_rows = true;
    const Span plain = take_any(&row, "." LIVE);
    pen_picture(&picture->pen, plain.at, span_size(plain));
    XgStatus status = XG_OK;
    while (status == XG_OK && !span_empty(row)) {
        uint64_t count = 1;
        if (is_digit(*row.at) && take_count(&row, &count) &&
            (span_empty(row) || is_blank(*row.at) || count == 0))
            return reader_fail(reader, row.at, "a number must be a count of the cell after it");
        const char cell = *row.at++;
        if (picture->dotted && is_blank(cell))
            continue;
        if (!pen_run(&picture->pen, cell == '$' ? DOLLAR_CELLS : count, is_live(cell)))
            return reader_beyond_reach(reader, row.at);
        status = reader_poll(reader, row.at);
    }
    pen_new_row(&picture->pen, 0, 1);
    return status == XG_OK ? reader_built(reader, row.at) : status;
}

static XgStatus read_plaintext(XgHost *host, const XgText *text, XgBuilder *cells)
{
    Picture picture = {.reader = reader_start(host, text, cells),
                       .pen = {.host = host, .cells = cells}};
    Span rest = span_of(text);
    take_title(&rest);
    survey(&picture, rest);
    bool (*const is_row)(Span line) = picture.commented ? is_commented_row : is_bare_row;
    XgStatus status = XG_OK;
    for (Span raw; status == XG_OK && take_raw_line(&rest, &raw);) {
        Span line = span_trim(raw);
        if (span_empty(line) || (picture.commented && is_position_line(line)))
            pen_new_row(&picture.pen, 0, 1);
        else if (*line.at == '!')
            status = read_comment(&picture, line);
        else if (!is_row(line))
            status = reader_stray_line(&picture.reader, line, &rest, is_row, "a row of . and O");
        else if (picture.dotted || (size_t)(line.at - raw.at) < picture.indent)
            status = read_row(&picture, line);
        else
            status = read_row(&picture, (Span){raw.at + picture.indent, line.end});
        if (status == XG_OK)
            status = reader_poll(&picture.reader, raw.at);
    }
    return status;
}

typedef struct Encoder {
    Writer writer;
    XgBox box;
    XgPoint next;
} Encoder;

/* Fills the rows above `y`, so that all have the same length. */
static void finish_rows(Encoder *encoder, int64_t y)
{
    for (; encoder->next.y < y && encoder->writer.status == XG_OK; encoder->next.y++) {
        writer_repeat(&encoder->writer, '.', side_of(encoder->next.x, encoder->box.right));
        writer_repeat(&encoder->writer, '\n', 1);
        encoder->next.x = encoder->box.left;
    }
}

static XgStatus write_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    Encoder *encoder = user;
    (void)state;
    finish_rows(encoder, y);
    writer_repeat(&encoder->writer, '.', (uint64_t)(x - encoder->next.x));
    encoder->next.x = x + (int64_t)length;
    return writer_repeat(&encoder->writer, 'O', length);
}

static XgStatus write_plaintext(XgHost *host, const XgDocument *document, XgOutput *output)
{
    XgBox box;
    XgStatus status =
        measure_for_listing(host, document->root, "plaintext", MAX_AREA_EXPONENT, &box);
    if (status != XG_OK)
        return status;
    const uint64_t width = side_of(box.left, box.right), height = side_of(box.top, box.bottom);
    if (width > 0 && height > (UINT64_C(1) << MAX_AREA_EXPONENT) / width)
        return refuse_listing(host, "plaintext", "a box of 2^27 cells");
    if (width > GOLLY_WIDTH && document->for_others)
        host->warn(host,
                   "warning: Golly misreads plaintext that is over %d cells wide; for Golly, save "
                   "it as .rle",
                   GOLLY_WIDTH);

    /* The first line is what marks the format. */
    if (!*document->name)
        host->print(output, "!Name:\n");
    write_notes(host, document, (NoteTags){"!Name:", "!Author:", "!"}, output);
    Encoder encoder = {{.host = host, .output = output}, box, {box.left, box.top}};
    status = host->each_run(host, document->root, write_run, &encoder);
    if (status != XG_OK)
        return status;
    finish_rows(&encoder, box.bottom + 1);
    return writer_flush(&encoder.writer);
}

static const XgFormatPlugin plaintext = {
    .name = "plaintext",
    .description = "A picture in . and O, for small patterns",
    .extensions = "cells",
    .probe = probe,
    .read = read_plaintext,
    .write = write_plaintext,
};

XG_REGISTER_FORMAT(plaintext);
