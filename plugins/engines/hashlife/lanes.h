/* Which lanes of a square its cells keep to, and which way they fly along them.
 *
 * A lane is a line of cells along one of four axes. A stream is any set of cells that reappears
 * four generations later, moved along an axis as gliders or the c/2 spaceships move. Nothing here
 * knows their shapes or the rule: it runs the cells and looks. */
#ifndef HASHLIFE_LANES_H
#define HASHLIFE_LANES_H

#include "leaf.h"

typedef enum Axis { AXIS_SOUTH_EAST, AXIS_NORTH_EAST, AXIS_EAST, AXIS_SOUTH, AXES } Axis;

enum { FORWARD = 1, BACKWARD = 2, EITHER_WAY = FORWARD | BACKWARD, MAX_BANDS = 42 };

typedef struct Offset {
    int32_t x, y;
} Offset;

/* Neighbouring lanes, with all the cells that are in them in any of the stream's generations. */
typedef struct Band {
    int32_t first, last;
    uint32_t ways; /* in which it may be flying. It is both where too little of it is in sight. */
} Band;

/* A square's bands in order, too far apart for any cell to have neighbours in two of them. */
typedef struct Lanes {
    uint32_t count;
    uint32_t has_overlays; /* the seams between quadrants were not checked, so it is a guess */
    Band bands[MAX_BANDS];
} Lanes;

/* How far a stream flies forward in STREAM_PERIOD generations. */
Offset axis_step(Axis axis);
/* The lane of a cell, counted from that of the square's top-left cell. */
int32_t lane_at(Axis axis, int32_t x, int32_t y);

/* A guess comes from a quick look. Its low bits are the axes along which the square may hold only
 * streams. The others tell what was seen in it, and add up from part to whole. */
enum { ALL_AXES = (1 << AXES) - 1 };
uint8_t lanes_guess(const Trace *trace);
/* The axes along which streams may be passing each other. */
unsigned guess_passing_axes(unsigned guess);
/* False unless the square holds only streams along this axis, as far in as its rim allows. */
bool lanes_measure(const Trace *trace, Axis axis, Lanes *lanes);
/* Adds the bands of a part whose first lane is `shift`, limited to the given ways. False if that
 * leaves some band no way to fly, or makes too many. */
bool lanes_add(Lanes *lanes, Axis axis, const Lanes *part, int32_t shift, unsigned ways);
/* The ways in which all bands together may be flying. */
unsigned lanes_common_ways(const Lanes *lanes);
/* The ways of the band that has this lane, or FORWARD if none does. */
unsigned lanes_ways_at(const Lanes *lanes, int32_t lane);

#endif
