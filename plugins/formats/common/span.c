#include "formats/common/span.h"

#include <string.h>

static inline void skip_blanks(Span *span)
{
    while (span->at < span->end && is_blank(*span->at))
        span->at++;
}

Span span_trim(Span span)
{
    skip_blanks(&span);
    while (span.end > span.at && is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool span_has(Span span, char c)
{
    return memchr(span.at, c, span_size(span)) != NULL;
}

bool span_only(Span span, const char *characters)
{
    take_any(&span, characters);
    return span_empty(span);
}

/* Not tolower, whose answer for I depends on the locale. */
static int lower(char c)
{
    return is_letter(c) ? c | 0x20 : c;
}

bool span_opens(Span span, const char *prefix)
{
    for (; *prefix; prefix++, span.at++)
        if (span_empty(span) || lower(*span.at) != lower(*prefix))
            return false;
    return true;
}

bool take_raw_line(Span *span, Span *line)
{
    if (span_empty(*span))
        return false;
    const char *end = memchr(span->at, '\n', span_size(*span));
    *line = (Span){span->at, end ? end : span->end};
    span->at = end ? end + 1 : span->end;
    return true;
}

bool take_line(Span *span, Span *line)
{
    if (span->at < span->end && (*span->at == '\n' || is_blank(*span->at)))
        take_any(span, BLANKS "\n");
    if (!take_raw_line(span, line))
        return false;
    *line = span_trim(*line);
    return true;
}

static Span take_up_to(Span *span, size_t size)
{
    const Span taken = {span->at, size < span_size(*span) ? span->at + size : span->end};
    span->at = taken.end;
    return taken;
}

Span take_any(Span *span, const char *characters)
{
    /* The fast scan knows nothing of the span's end, so something else must stop it nearby. */
    if (*span->end == '\0' || !strchr(characters, '\n'))
        return take_up_to(span, strspn(span->at, characters));
    size_t size = 0;
    while (size < span_size(*span) && strchr(characters, span->at[size]))
        size++;
    return take_up_to(span, size);
}

Span take_until(Span *span, const char *characters)
{
    size_t size = 0;
    while (size < span_size(*span) && !strchr(characters, span->at[size]))
        size++;
    return take_up_to(span, size);
}

bool take_prefix(Span *span, const char *prefix)
{
    Span rest = *span;
    skip_blanks(&rest);
    if (!span_opens(rest, prefix))
        return false;
    span->at = rest.at + strlen(prefix);
    return true;
}

bool take_tag(Span *span, const char *tag)
{
    Span rest = *span;
    if (!take_prefix(&rest, tag) || is_letter(*rest.at))
        return false;
    *span = rest;
    return true;
}

bool take_count(Span *span, uint64_t *count)
{
    Span rest = *span;
    skip_blanks(&rest);
    if (span_empty(rest) || !is_digit(*rest.at))
        return false;
    uint64_t number = 0;
    while (rest.at < rest.end && is_digit(*rest.at))
        number = append_digit(number, *rest.at++);
    *count = number;
    *span = rest;
    return true;
}

bool take_integer(Span *span, int64_t *value)
{
    Span rest = *span;
    skip_blanks(&rest);
    bool negative = false;
    if (!span_empty(rest) && !is_digit(*rest.at)) {
        negative = take_prefix(&rest, "-") || take_prefix(&rest, "\u2212");
        if (!negative)
            take_prefix(&rest, "+");
    }
    uint64_t size = 0;
    if (!take_count(&rest, &size))
        return false;
    *value = size > XG_REACH ? XG_REACH + 1 : (int64_t)size;
    if (negative)
        *value = -*value;
    *span = rest;
    return true;
}

bool take_point(Span *span, XgPoint *point)
{
    Span rest = *span;
    if (!take_integer(&rest, &point->x))
        return false;
    if (!take_prefix(&rest, ",") && !is_blank(*rest.at))
        return false;
    if (!take_integer(&rest, &point->y))
        return false;
    *span = rest;
    return true;
}
