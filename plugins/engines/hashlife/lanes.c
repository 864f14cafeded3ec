#include "lanes.h"

#include <stdlib.h>
#include <string.h>

enum {
    LAST = TRACE_SIDE - 1,
    MARGIN = STREAM_PERIOD /* cells at a trace's rim that are wrong in its last generation */
};

/* In a guess. A straight lane may lie wholly in the rim, where its way cannot be seen. */
enum {
    SEEN_FORWARD = 1 << AXES,
    SEEN_BACKWARD = 2 << AXES,
    SEEN_IN_RIM_ROWS = 4 << AXES,
    SEEN_IN_RIM_COLUMNS = 8 << AXES
};

/* A bit for each lane of a trace, from its lowest. */
typedef struct LaneSet {
    uint64_t words[2];
} LaneSet;

Offset axis_step(Axis axis)
{
    static const Offset steps[AXES] = {{1, 1}, {1, -1}, {2, 0}, {0, 2}};
    return steps[axis];
}

int32_t lane_at(Axis axis, int32_t x, int32_t y)
{
    static const Offset weights[AXES] = {{1, -1}, {1, 1}, {0, 1}, {1, 0}};
    return weights[axis].x * x + weights[axis].y * y;
}

/* Two cells whose lanes differ by more than this have no neighbour in common. */
static int32_t reach(Axis axis)
{
    return abs(lane_at(axis, 2, 0)) + abs(lane_at(axis, 0, 2));
}

/* ---- Measuring a square of four leaves ---- */

/* The cells of a row that are still right after so many generations. */
static uint64_t inner_cells(unsigned generations)
{
    return UINT64_MAX << 2 * generations >> generations;
}

/* Row y of the last generation, if all cells had moved by this step. */
static uint64_t moved_row(const Trace *trace, int y, Offset step)
{
    const uint64_t row = trace->rows[0][y - step.y];
    return step.x < 0 ? row >> -step.x : row << step.x;
}

static Offset reversed(Offset step)
{
    return (Offset){-step.x, -step.y};
}

static unsigned seen_in_rim(const Trace *trace)
{
    uint64_t rim_rows = 0, other_rows = 0;
    for (int y = 0; y < TRACE_SIDE; y++)
        *(y < MARGIN || y >= TRACE_SIDE - MARGIN ? &rim_rows : &other_rows) |= trace->rows[0][y];
    return (rim_rows ? SEEN_IN_RIM_ROWS : 0) |
           (other_rows & ~inner_cells(MARGIN) ? SEEN_IN_RIM_COLUMNS : 0);
}

uint8_t lanes_guess(const Trace *trace)
{
    unsigned guess = 0;
    for (Axis axis = 0; axis < AXES; axis++) {
        const Offset step = axis_step(axis);
        uint64_t neither = 0, not_forward = 0, not_backward = 0;
        for (int y = MARGIN; y < TRACE_SIDE - MARGIN; y++) {
            const uint64_t cells = trace->rows[STREAM_PERIOD][y] & inner_cells(MARGIN);
            const uint64_t forward = moved_row(trace, y, step);
            const uint64_t backward = moved_row(trace, y, reversed(step));
            neither |= cells & ~(forward | backward);
            not_forward |= cells & ~forward;
            not_backward |= cells & ~backward;
        }
        if (!neither)
            guess |=
                1U << axis | (not_backward ? SEEN_FORWARD : 0) | (not_forward ? SEEN_BACKWARD : 0);
    }
    return (uint8_t)(guess ? guess | seen_in_rim(trace) : 0);
}

unsigned guess_passing_axes(unsigned guess)
{
    const unsigned ways = guess & (SEEN_FORWARD | SEEN_BACKWARD);
    if (ways == (SEEN_FORWARD | SEEN_BACKWARD))
        return guess & ALL_AXES;
    const unsigned hiding = (guess & SEEN_IN_RIM_ROWS ? 1U << AXIS_EAST : 0) |
                            (guess & SEEN_IN_RIM_COLUMNS ? 1U << AXIS_SOUTH : 0);
    return ways ? guess & hiding : 0;
}

static int32_t lowest_lane(Axis axis)
{
    return axis == AXIS_SOUTH_EAST ? -LAST : 0;
}

static void add_row(LaneSet *set, Axis axis, int y, uint64_t row)
{
    const uint64_t lanes = axis == AXIS_EAST ? row != 0 : row;
    const int shift = lane_at(axis, 0, y) - lowest_lane(axis);
    set->words[0] |= lanes << shift;
    set->words[1] |= lanes >> 1 >> (LAST - shift);
}

/* The lanes with a live cell in any generation. */
static LaneSet used_lanes(const Trace *trace, Axis axis)
{
    uint64_t rows[TRACE_SIDE] = {0};
    for (unsigned generation = 0; generation <= STREAM_PERIOD; generation++)
        for (unsigned y = generation; y < TRACE_SIDE - generation; y++)
            rows[y] |= trace->rows[generation][y] & inner_cells(generation);
    LaneSet set = {{0}};
    for (int y = 0; y < TRACE_SIDE; y++)
        add_row(&set, axis, y, rows[y]);
    return set;
}

/* The lanes in which the cells did not move by this step. */
static LaneSet unmoved_lanes(const Trace *trace, Axis axis, Offset step)
{
    LaneSet set = {{0}};
    for (int y = MARGIN; y < TRACE_SIDE - MARGIN; y++)
        add_row(&set, axis, y,
                (trace->rows[STREAM_PERIOD][y] ^ moved_row(trace, y, step)) & inner_cells(MARGIN));
    return set;
}

/* Takes bands in the order of their first lanes, and joins those that are too near. */
static bool append(Lanes *lanes, Axis axis, Band band)
{
    Band *last = lanes->count ? &lanes->bands[lanes->count - 1] : NULL;
    if (last && band.first - last->last <= reach(axis)) {
        last->last = band.last > last->last ? band.last : last->last;
        last->ways &= band.ways;
        return last->ways != 0;
    }
    if (lanes->count == MAX_BANDS)
        return false;
    lanes->bands[lanes->count++] = band;
    return band.ways != 0;
}

bool lanes_measure(const Trace *trace, Axis axis, Lanes *lanes)
{
    const LaneSet used = used_lanes(trace, axis);
    const LaneSet not_forward = unmoved_lanes(trace, axis, axis_step(axis));
    const LaneSet not_backward = unmoved_lanes(trace, axis, reversed(axis_step(axis)));
    lanes->count = lanes->has_overlays = 0;
    for (int word = 0; word < 2; word++) {
        for (uint64_t left = used.words[word]; left; left &= left - 1) {
            const int bit = __builtin_ctzll(left);
            const int32_t lane = lowest_lane(axis) + word * 64 + bit;
            const unsigned ways = (not_forward.words[word] >> bit & 1 ? 0 : FORWARD) |
                                  (not_backward.words[word] >> bit & 1 ? 0 : BACKWARD);
            if (!append(lanes, axis, (Band){lane, lane, ways}))
                return false;
        }
    }
    return true;
}

/* ---- Larger squares ---- */

bool lanes_add(Lanes *lanes, Axis axis, const Lanes *part, int32_t shift, unsigned ways)
{
    Band earlier[MAX_BANDS];
    memcpy(earlier, lanes->bands, lanes->count * sizeof(Band));
    const Band *old = earlier, *old_end = earlier + lanes->count;
    const Band *added = part->bands, *added_end = added + part->count;
    lanes->count = 0;
    lanes->has_overlays |= part->has_overlays;
    while (old < old_end || added < added_end) {
        Band next;
        if (added == added_end || (old < old_end && old->first <= added->first + shift)) {
            next = *old++;
        } else {
            next = (Band){added->first + shift, added->last + shift, added->ways & ways};
            added++;
        }
        if (!append(lanes, axis, next))
            return false;
    }
    return true;
}

unsigned lanes_common_ways(const Lanes *lanes)
{
    unsigned ways = EITHER_WAY;
    for (unsigned i = 0; i < lanes->count; i++)
        ways &= lanes->bands[i].ways;
    return ways;
}

unsigned lanes_ways_at(const Lanes *lanes, int32_t lane)
{
    for (const Band *band = lanes->bands; band < lanes->bands + lanes->count; band++)
        if (band->first <= lane && lane <= band->last)
            return band->ways;
    return FORWARD;
}
