/* The files of xlife, as its manual describes them: sections of cells in several notations, named
 * blocks of sections, and includes that place a block or a file, moved and turned. */
#ifndef FORMATS_XLIFE_H
#define FORMATS_XLIFE_H

#include "formats/common/reader.h"

/* Where a part's cells go: (x, y) lands at origin + x * across + y * down. */
typedef struct Placement {
    XgPoint origin, across, down;
} Placement;

/* What is left to spend. Includes multiply, so a few lines could ask for any amount. */
typedef struct Allowance {
    int64_t includes, bytes, cells;
} Allowance;

typedef enum Notation {
    NOTATION_ABSOLUTE, /* #A, and the start of a file */
    NOTATION_RELATIVE, /* #R */
    NOTATION_STEPS,    /* #D */
    NOTATION_PICTURE,  /* #P */
    NOTATION_RUNS,     /* #M */
    NOTATION_CLOSED    /* after the ! of #M */
} Notation;

/* A file, or a block in one, that is being read. */
typedef struct Part {
    Reader *reader;
    Span text; /* what is left of it */
    Placement placement;
    Allowance *allowance;
    unsigned depth; /* of includes */
    Notation notation;
    XgPoint next;  /* the offset of a list, or the next cell of a picture or of runs */
    size_t indent; /* of a picture's #P, and so of its rows */
} Part;

/* False, leaving the result unset, if the place is beyond XG_REACH. */
bool xlife_place(const Placement *placement, XgPoint point, XgPoint *result);
/* Reads a line that is no tag, in the part's present notation. */
XgStatus xlife_read_cells(Part *part, Span raw);

#endif
