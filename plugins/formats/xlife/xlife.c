/* Recognising xlife's files, and following their tags. */
#include "formats/xlife/xlife.h"

#include "formats/common/xlife_tags.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SUFFIX ".life"

enum {
    MAX_DEPTH = 32,
    MAX_INCLUDES = 50000,
    MAX_INCLUDED_BYTES = 32 << 20, /* searched or read, each time that they are */
    MAX_ADDED_CELLS = 1 << 22,     /* beyond one for each byte of the file */
    PATH_SIZE = 1024,
    FEWEST_BARE_CELLS = 3
};

enum { INCLUDE_X, INCLUDE_Y, INCLUDE_TURNS, INCLUDE_FLIP, INCLUDE_DELAY, INCLUDE_NUMBERS };

static XgStatus read_part(Part *part);

/* The oldest files are a list of cells with no tag to announce it. */
static bool is_bare_list(Span text)
{
    int cells = 0;
    int64_t cell[2];
    Span line;
    for (int i = 0; i < TITLE_LINES && take_line(&text, &line); i++) {
        if (*line.at != '#' && read_integers(line, cell, 2) != 2)
            return false;
        cells += *line.at != '#';
    }
    return cells >= FEWEST_BARE_CELLS;
}

static bool is_tag(Span line)
{
    return *line.at == '#' && span_size(line) > 1 && (is_letter(line.at[1]) || line.at[1] == '#');
}

/* Takes any title above the first tag, and tells whether there was one. */
static bool take_title(Span *text)
{
    Span rest = *text, line;
    int64_t cell[2];
    for (int i = 0; i <= TITLE_LINES && take_line(&rest, &line); i++) {
        if (is_tag(line) || read_integers(line, cell, 2) == 2 || span_only(line, ".*")) {
            while (line.at > text->at && line.at[-1] != '\n')
                line.at--;
            text->at = line.at;
            return i > 0;
        }
    }
    text->at = text->end;
    return true;
}

static unsigned probe(const XgText *text)
{
    Span rest = span_of(text);
    const bool titled = take_title(&rest);
    if (has_xlife_parts(rest) || has_xlife_sections(rest))
        return titled ? XG_MATCH_PLAUSIBLE : XG_MATCH_LIKELY;
    return !titled && is_bare_list(rest) ? XG_MATCH_PLAUSIBLE : XG_MATCH_NONE;
}

/* Takes the lines of a block that has begun, and its #E. The end of the file does as well. */
static Span take_block(Span *text)
{
    Span block = *text;
    for (Span line; take_tag_line(text, &line);) {
        block.end = line.at;
        if (take_exact_tag(&line, "#E"))
            return block;
    }
    block.end = text->at = text->end;
    return block;
}

static bool find_block(Span text, Span name, Span *block)
{
    for (Span line; take_tag_line(&text, &line);) {
        if (!take_exact_tag(&line, "#B"))
            continue;
        const Span own = take_until(&line, BLANKS);
        if (span_size(own) == span_size(name) && memcmp(own.at, name.at, span_size(name)) == 0) {
            *block = take_block(&text);
            return true;
        }
    }
    return false;
}

/* The flip comes first, then the quarter turns clockwise, then the move. */
static bool place_include(const Placement *outer, const int64_t *numbers, Placement *inner)
{
    *inner = *outer;
    for (int64_t turns = numbers[INCLUDE_TURNS] & 3; turns > 0; turns--)
        *inner = (Placement){.across = inner->down, .down = {-inner->across.x, -inner->across.y}};
    if (numbers[INCLUDE_FLIP] == -1)
        inner->down = (XgPoint){-inner->down.x, -inner->down.y};
    return xlife_place(outer, (XgPoint){numbers[INCLUDE_X], numbers[INCLUDE_Y]}, &inner->origin);
}

/* A file is named from the folder of the one that includes it, with or without its suffix. */
static XgStatus open_included(Reader *reader, Span file, XgText *text)
{
    const char *outer = reader->included_at ? reader->text->name : "";
    const char *slash = *file.at == '/' ? NULL : strrchr(outer, '/');
    const int folder = slash ? (int)(slash + 1 - outer) : 0;
    if ((size_t)folder + span_size(file) + sizeof SUFFIX > PATH_SIZE)
        return reader_fail(reader, file.at, "the name of the included file is too long");
    char path[PATH_SIZE];
    const int size = snprintf(path, sizeof path, "%.*s%.*s" SUFFIX, folder, outer,
                              (int)span_size(file), file.at);
    const uint64_t line = reader->included_at ? reader->included_at : reader_line(reader, file.at);
    XgStatus status = reader->host->read_included(reader->host, line, path, text);
    if (status == XG_DECLINED) {
        path[size - (int)strlen(SUFFIX)] = '\0';
        status = reader->host->read_included(reader->host, line, path, text);
    }
    if (status == XG_DECLINED)
        return reader_fail(reader, file.at, "the included file \"%s\" is not beside the pattern",
                           path);
    return status;
}

/* Reads "FILE", "FILE:BLOCK" or ":BLOCK" as the inner part. */
static XgStatus follow(const Part *part, Span name, Part inner)
{
    Reader *reader = part->reader;
    const Span file = take_until(&name, ":");
    XgText text;
    Reader included;
    if (!span_empty(file)) {
        const XgStatus status = open_included(reader, file, &text);
        if (status != XG_OK)
            return status;
        included = reader_start(reader->host, &text, reader->cells);
        included.included_at =
            reader->included_at ? reader->included_at : reader_line(reader, file.at);
        inner.reader = &included;
    }
    inner.text = span_of(inner.reader->text);
    part->allowance->bytes -= (int64_t)span_size(inner.text);
    if (part->allowance->bytes < 0)
        return reader_fail(reader, file.at, "the includes go through over 32 MiB, the limit");
    if (take_prefix(&name, ":") && !find_block(inner.text, name, &inner.text))
        return reader_fail(reader, name.at, "%s has no block \"%.*s\"",
                           span_empty(file) ? "this file" : text.name,
                           span_size(name) < PATH_SIZE ? (int)span_size(name) : PATH_SIZE, name.at);
    return read_part(&inner);
}

static XgStatus include(const Part *part, Span line)
{
    Reader *reader = part->reader;
    const Span name = take_until(&line, BLANKS);
    int64_t numbers[INCLUDE_NUMBERS] = {0};
    if (span_empty(name) || read_integers(line, numbers, INCLUDE_NUMBERS) < 0)
        return reader_fail(reader, name.at,
                           "an include must read \"#I NAME X Y TURNS FLIP DELAY\"");
    if (numbers[INCLUDE_DELAY] > 0)
        return reader_fail(reader, name.at,
                           "this include has a delay of %" PRId64 ", and delays are not supported",
                           numbers[INCLUDE_DELAY]);
    if (part->depth == MAX_DEPTH)
        return reader_fail(reader, name.at,
                           "includes are nested over %d deep, the limit; one may include itself",
                           MAX_DEPTH);
    if (--part->allowance->includes < 0)
        return reader_fail(reader, name.at, "there are over %d includes, the limit", MAX_INCLUDES);
    Part inner = {.reader = reader, .allowance = part->allowance, .depth = part->depth + 1};
    if (!place_include(&part->placement, numbers, &inner.placement))
        return reader_beyond_reach(reader, name.at);
    return follow(part, name, inner);
}

static XgStatus start_section(Part *part, Notation notation, Span line)
{
    int64_t offset[2] = {0, 0};
    if (read_integers(line, offset, 2) < 0)
        return reader_fail(part->reader, line.at, "a section's offset must read \"X Y\"");
    part->notation = notation;
    part->next = (XgPoint){offset[0], offset[1]};
    return within_reach(part->next) ? XG_OK : reader_beyond_reach(part->reader, line.at);
}

/* Life 1.05 gave #R, #D and #N other meanings, which such a line's words tell apart. */
static XgStatus read_tag(Part *part, Span line)
{
    Span rest = line;
    if (take_exact_tag(&rest, "#P") || take_tag(&rest, "#P"))
        return start_section(part, NOTATION_PICTURE, rest);
    if (take_exact_tag(&rest, "#I"))
        return include(part, rest);
    if (take_exact_tag(&rest, "#r"))
        return reader_set_rule(part->reader, rest);
    if (take_exact_tag(&rest, "#R"))
        return span_has(rest, '/') ? reader_set_rule(part->reader, rest)
                                   : start_section(part, NOTATION_RELATIVE, rest);
    if (take_exact_tag(&rest, "#M")) {
        start_section(part, NOTATION_RUNS, (Span){rest.end, rest.end});
        return xlife_read_cells(part, rest);
    }
    if (take_exact_tag(&rest, "#B")) {
        take_block(&part->text);
        return XG_OK;
    }
    Span below = part->text, next;
    const bool above_list = take_line(&below, &next) && (is_digit(*next.at) || *next.at == '-');
    if (take_exact_tag(&rest, "#A") || (above_list && take_exact_tag(&rest, "#D")))
        if (span_empty(rest))
            return start_section(part, line.at[1] == 'A' ? NOTATION_ABSOLUTE : NOTATION_STEPS,
                                 rest);
    const bool silent = span_opens(line, "##") || span_opens(line, "#Life") ||
                        (span_size(line) == 2 && strchr("EN", line.at[1]));
    return silent || part->depth > 0 ? XG_OK : reader_note(part->reader, line);
}

static XgStatus read_part(Part *part)
{
    XgStatus status = XG_OK;
    for (Span raw; status == XG_OK && take_raw_line(&part->text, &raw);) {
        const Span line = span_trim(raw);
        if (span_opens(line, "#P"))
            part->indent = (size_t)(line.at - raw.at);
        status = span_opens(line, "#") ? read_tag(part, line) : xlife_read_cells(part, raw);
        if (status == XG_OK && part->depth == 0)
            status = reader_poll(part->reader, raw.at);
    }
    XgHost *host = part->reader->host;
    return status == XG_OK && host->cancelled(host) ? XG_CANCELLED : status;
}

static XgStatus read_xlife(XgHost *host, const XgText *text, XgBuilder *cells)
{
    Reader reader = reader_start(host, text, cells);
    Allowance allowance = {MAX_INCLUDES, MAX_INCLUDED_BYTES, MAX_ADDED_CELLS + (int64_t)text->size};
    Part whole = {.reader = &reader,
                  .text = span_of(text),
                  .placement = {.across = {1, 0}, .down = {0, 1}},
                  .allowance = &allowance};
    take_title(&whole.text);
    const XgStatus status = read_part(&whole);
    if (status == XG_OK && allowance.cells == MAX_ADDED_CELLS + (int64_t)text->size &&
        has_xlife_parts(span_of(text)))
        reader_warn(&reader, text->data,
                    "the pattern is empty: a block (#B) has no place until an #I includes it");
    return status;
}

static const XgFormatPlugin xlife = {
    .name = "xlife",
    .description = "xlife's files, with blocks and includes (read only)",
    .probe = probe,
    .read = read_xlife,
};

XG_REGISTER_FORMAT(xlife);
