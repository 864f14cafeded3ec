/* Lays down cells from left to right, and hands them to the builder many at a time. Failures
 * stay in the builder, where reader_poll and reader_built find them. */
#ifndef FORMATS_PEN_H
#define FORMATS_PEN_H

#include <string.h>
#include <xglider/host.h>

enum {
    PEN_CELLS = 4096, /* held back at most */
    PEN_STROKE = 56   /* cells in the longest run that is not put directly */
};

/* All but `host` and `cells` start as zero. */
typedef struct Pen {
    XgHost *host;
    XgBuilder *cells;
    XgPoint start; /* of the cells held back */
    size_t used;
    /* If `fenced`, cells right of or below `fence` are left out, and live ones are noted. */
    bool fenced, dropped;
    XgPoint fence;
    bool colored; /* since the first state above 1, cells go to `states` and not to `words` */
    uint64_t words[(PEN_CELLS + PEN_STROKE) / 64 + 2];
    uint8_t states[PEN_CELLS + PEN_STROKE];
} Pen;

void pen_flush(Pen *pen);
/* The place must be within XG_REACH. */
void pen_move(Pen *pen, XgPoint place);
/* Moves to column `x`, so many rows down. False if that is beyond XG_REACH. */
bool pen_new_row(Pen *pen, int64_t x, uint64_t rows);
/* A cell for each character, live unless that is a dot, for a pen that is not colored. False if
 * they pass XG_REACH. */
bool pen_picture(Pen *pen, const char *marks, size_t count);
/* As pen_run, but holds nothing back. */
bool pen_direct_run(Pen *pen, uint64_t length, uint8_t state);

/* Whether PEN_STROKE more cells can be held back, after a flush if need be. */
static inline bool pen_ready(Pen *pen)
{
    if (pen->used >= PEN_CELLS)
        pen_flush(pen);
    return pen->start.x < XG_REACH - PEN_CELLS - PEN_STROKE;
}

/* Up to PEN_STROKE cells, the first in bit 0, for a pen that is ready and not colored. */
static inline void pen_bits(Pen *pen, uint64_t bits, size_t count)
{
    const size_t word = pen->used / 64, shift = pen->used % 64;
    pen->words[word] |= bits << shift;
    pen->words[word + 1] = bits >> 1 >> (63 - shift);
    pen->used += count;
}

/* False if the run passes XG_REACH. */
static inline bool pen_run(Pen *pen, uint64_t length, uint8_t state)
{
    if (length > PEN_STROKE || (!pen->colored && state > 1) || !pen_ready(pen))
        return pen_direct_run(pen, length, state);
    if (pen->colored) {
        memset(pen->states + pen->used, state, PEN_STROKE);
        pen->used += length;
    } else {
        pen_bits(pen, ((uint64_t)state << length) - state, length);
    }
    return true;
}

#endif
