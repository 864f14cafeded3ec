/* Telling xlife's files from those of Life 1.05 and RLE, which took their first tags from it. To
 * their readers its other tags would be comments, and the cells would come out wrong. */
#ifndef FORMATS_XLIFE_TAGS_H
#define FORMATS_XLIFE_TAGS_H

#include "formats/common/span.h"

/* The next line that opens with #, trimmed. */
bool take_tag_line(Span *text, Span *line);
/* As take_tag, but letter case matters, and a blank or the line's end must follow. */
bool take_exact_tag(Span *line, const char *tag);
/* Up to `most` integers, which must be all that the line holds. Returns their number, or -1. */
int read_integers(Span line, int64_t *values, int most);

/* Whether a line holds this tag and nothing else. */
bool has_bare_tag(Span text, const char *tag);
/* Whether there are named blocks (#B) or includes (#I). */
bool has_xlife_parts(Span text);
/* Whether there are lists of coordinates (#A, #R, #D) or runs (#M). */
bool has_xlife_sections(Span text);

#endif
