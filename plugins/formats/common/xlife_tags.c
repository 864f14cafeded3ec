#include "formats/common/xlife_tags.h"

#include <string.h>

bool take_tag_line(Span *text, Span *line)
{
    for (const char *mark; (mark = memchr(text->at, '#', span_size(*text)));) {
        const char *start = mark;
        while (start > text->at && is_blank(start[-1]))
            start--;
        const bool opens = start == text->at || start[-1] == '\n';
        text->at = mark;
        take_line(text, line);
        if (opens)
            return true;
    }
    return false;
}

bool take_exact_tag(Span *line, const char *tag)
{
    const size_t size = strlen(tag);
    if (span_size(*line) < size || memcmp(line->at, tag, size) != 0 ||
        (span_size(*line) > size && !is_blank(line->at[size])))
        return false;
    *line = span_trim((Span){line->at + size, line->end});
    return true;
}

int read_integers(Span line, int64_t *values, int most)
{
    int count = 0;
    while (count < most && take_integer(&line, &values[count]))
        count++;
    return span_empty(span_trim(line)) ? count : -1;
}

bool has_bare_tag(Span text, const char *tag)
{
    for (Span line; take_tag_line(&text, &line);)
        if (take_exact_tag(&line, tag) && span_empty(line))
            return true;
    return false;
}

/* Whether it is a name, and then at most so many numbers. */
static bool is_name_and_numbers(Span line, int most)
{
    int64_t numbers[5];
    return !span_empty(take_until(&line, BLANKS)) && read_integers(line, numbers, most) >= 0;
}

bool has_xlife_parts(Span text)
{
    for (Span line; take_tag_line(&text, &line);) {
        if (take_exact_tag(&line, "#B")) {
            if (is_name_and_numbers(line, 0))
                return true;
        } else if (take_exact_tag(&line, "#I") &&
                   (span_opens(line, ":") || is_name_and_numbers(line, 5))) {
            return true;
        }
    }
    return false;
}

static bool opens_with_cell(Span text)
{
    int64_t cell[2];
    Span line;
    return take_line(&text, &line) && read_integers(line, cell, 2) == 2;
}

bool has_xlife_sections(Span text)
{
    int64_t offset[2];
    for (Span line; take_tag_line(&text, &line);) {
        if (take_exact_tag(&line, "#M")) {
            if (span_empty(line) || span_has(line, '='))
                return true;
        } else if (take_exact_tag(&line, "#R")) {
            if (read_integers(line, offset, 2) >= 0 && opens_with_cell(text))
                return true;
        } else if (take_exact_tag(&line, "#A") || take_exact_tag(&line, "#D")) {
            if (span_empty(line) && opens_with_cell(text))
                return true;
        }
    }
    return false;
}
