/* What follows RLE's closing !: comments, rule files and further patterns. */
#include "formats/common/rule_section.h"
#include "formats/rle/rle.h"

#include <string.h>

/* How much is kept as comments: of any text, and of further patterns. */
enum { MAX_TAIL = 16 << 20, MAX_FURTHER = 64 << 10 };

/* Where the next pattern starts, with its remarks, or else the end. The text starts in `state`. */
static const char *find_next_pattern(Span text, unsigned state)
{
    const char *remarks = NULL;
    for (Span line; take_line(&text, &line);) {
        const XgLineRole role = rle_scan_line(&state, line.at, span_size(line));
        if (role == XG_LINE_OPENS)
            return remarks ? remarks : line.at;
        if (role != XG_LINE_LEADS)
            remarks = NULL;
        else if (!remarks)
            remarks = line.at;
    }
    return text.end;
}

/* Blank lines are kept only between others. The tags of a further pattern are not this one's. */
static XgStatus keep_lines(Reader *reader, Span text, const char *further)
{
    while (!span_empty(text) && (is_blank(text.end[-1]) || text.end[-1] == '\n'))
        text.end--;
    XgStatus status = XG_OK;
    bool started = false;
    for (Span raw; status == XG_OK && take_raw_line(&text, &raw);) {
        const Span line = span_trim(raw);
        started = started || !span_empty(line);
        if (span_opens(line, "#") && line.at < further)
            status = reader_note(reader, line);
        else if (started)
            status = reader_comment(reader, span_empty(line) ? line : (Span){raw.at, line.end});
        if (status == XG_OK)
            status = reader_poll(reader, raw.at);
    }
    return status;
}

XgStatus rle_read_tail(Reader *reader, Span tail)
{
    take_any(&tail, BLANKS "!");
    if (span_size(tail) > MAX_TAIL) {
        const char *limit = memrchr(tail.at, '\n', MAX_TAIL);
        tail.end = limit ? limit : tail.at;
    }
    const char *further = find_next_pattern(tail, RLE_BELOW);
    if (further < tail.end) {
        reader_warn_of_more(reader, further);
        if (tail.end - further > MAX_FURTHER)
            tail.end = further;
    } else if (tail.end < span_of(reader->text).end) {
        reader_warn(reader, tail.end, "only 16 MiB of the text after the ! are kept");
    }
    return keep_lines(reader, tail, further);
}
