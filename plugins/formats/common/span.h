/* Pieces of a text, and taking them apart from the left. */
#ifndef FORMATS_SPAN_H
#define FORMATS_SPAN_H

#include <xglider/host.h>

#define DIGITS "0123456789"
#define BLANKS " \t\f\v"

/* Part of an XgText, so the byte at `end` may be read. */
typedef struct Span {
    const char *at, *end;
} Span;

static inline Span span_of(const XgText *text)
{
    return (Span){text->data, text->data + text->size};
}

static inline size_t span_size(Span span)
{
    return (size_t)(span.end - span.at);
}

static inline bool span_empty(Span span)
{
    return span.at == span.end;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

Span span_trim(Span span);
bool span_has(Span span, char c);
/* Whether every character is one of these. */
bool span_only(Span span, const char *characters);
/* Whether it opens with this, in any letter case. */
bool span_opens(Span span, const char *prefix);

/* Each of these takes something from the front of `*span`, or else leaves it alone. */

/* A line without its end. */
bool take_raw_line(Span *span, Span *line);
/* The next line that is not blank, trimmed. */
bool take_line(Span *span, Span *line);
/* As many of these characters as there are. */
Span take_any(Span *span, const char *characters);
/* All up to one of these characters, or to the end. */
Span take_until(Span *span, const char *characters);
/* Blanks, then this in any letter case. */
bool take_prefix(Span *span, const char *prefix);
/* A prefix that no letter follows. */
bool take_tag(Span *span, const char *tag);
/* Blanks, then digits. A number that overflows becomes UINT64_MAX. */
bool take_count(Span *span, uint64_t *count);
/* Likewise with a sign. A number beyond XG_REACH becomes one just beyond it. */
bool take_integer(Span *span, int64_t *value);
/* Two integers, with blanks or a comma between them. */
bool take_point(Span *span, XgPoint *point);

static inline uint64_t append_digit(uint64_t number, char digit)
{
    return number > UINT64_MAX / 10 - 1 ? UINT64_MAX : number * 10 + (uint64_t)(digit - '0');
}

#endif
