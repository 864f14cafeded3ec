#include "automata.h"

enum { ACROSS = 1 << EAST | 1 << WEST, UPRIGHT = 1 << NORTH | 1 << SOUTH };
enum { FORWARD, LEFT, BACK, RIGHT };

static bool is_excited(unsigned arrow)
{
    return (arrow - ORDINARY) & EXCITED;
}

static unsigned kind_of(unsigned arrow)
{
    return arrow < SPECIAL ? ORDINARY : SPECIAL;
}

static uint8_t make_arrow(unsigned kind, unsigned direction, bool excited)
{
    return (uint8_t)(kind + direction % DIRECTIONS + (excited ? EXCITED : 0));
}

/* An arrow takes no pulse from the cell that it points at. */
static bool is_fed(unsigned arrow, unsigned pulses)
{
    return pulses & ~(1U << (heading(arrow) + BACK) % DIRECTIONS);
}

static bool fires(unsigned confluent, unsigned direction)
{
    if (confluent <= CROSSING)
        return (confluent - CONFLUENT) & FIRES_NOW;
    return (confluent - CROSSING) & (1U << direction & ACROSS ? FIRES_ACROSS : FIRES_UPRIGHT);
}

Inputs inputs_from(unsigned neighbour, unsigned direction)
{
    Inputs in = {.all = 0};
    uint8_t side = (uint8_t)(1U << direction);
    if (neighbour < ORDINARY)
        return in;
    if (neighbour >= CONFLUENT) {
        in.confluent_pulse = fires(neighbour, direction) ? side : 0;
    } else if (heading(neighbour) != direction) {
        in.outlets = side;
    } else if (kind_of(neighbour) == ORDINARY) {
        in.ordinary = side;
        in.ordinary_pulse = is_excited(neighbour) ? side : 0;
    } else {
        in.special = side;
        in.special_pulse = is_excited(neighbour) ? side : 0;
    }
    return in;
}

/* ---- Confluent cells ---- */

static bool all_inputs_fire(Inputs in)
{
    return in.ordinary != 0 && in.ordinary_pulse == in.ordinary;
}

/* The cell is an AND gate that delays by one more generation than an arrow does. */
static uint8_t join(unsigned state, Inputs in)
{
    bool waiting = state <= CROSSING && (state - CONFLUENT) & FIRES_NEXT;
    return (uint8_t)(CONFLUENT + (waiting ? FIRES_NOW : 0) +
                     (all_inputs_fire(in) ? FIRES_NEXT : 0));
}

/* Two lines pass through the cell without meeting. */
static uint8_t cross(Inputs in)
{
    unsigned axes = (in.ordinary_pulse & ACROSS ? FIRES_ACROSS : 0U) |
                    (in.ordinary_pulse & UPRIGHT ? FIRES_UPRIGHT : 0U);
    return (uint8_t)(axes != 0 ? CROSSING + axes : CONFLUENT);
}

static bool on_both_axes(unsigned directions)
{
    return (directions & ACROSS) && (directions & UPRIGHT);
}

/* ---- Von Neumann and Nobili ---- */

uint8_t von_neumann_next(unsigned state, Inputs in, unsigned ahead)
{
    /* By state, without a pulse and with one. */
    static const uint8_t building[ORDINARY][2] = {
        [GROUND] = {GROUND, SENSITISED},
        [SENSITISED] = {SENSITISED_0, SENSITISED_1},
        [SENSITISED_0] = {SENSITISED_00, SENSITISED_01},
        [SENSITISED_1] = {SENSITISED_10, SENSITISED_11},
        [SENSITISED_00] = {SENSITISED_000, ORDINARY + WEST},
        [SENSITISED_01] = {ORDINARY + SOUTH, SPECIAL + EAST},
        [SENSITISED_10] = {SPECIAL + NORTH, SPECIAL + WEST},
        [SENSITISED_11] = {SPECIAL + SOUTH, CONFLUENT},
        [SENSITISED_000] = {ORDINARY + EAST, ORDINARY + NORTH},
    };
    (void)ahead;
    unsigned pulses = in.ordinary_pulse | in.special_pulse;
    if (state < ORDINARY)
        return building[state][pulses != 0];
    if (state >= CONFLUENT)
        return in.special_pulse ? GROUND : join(state, in);
    if (kind_of(state) == ORDINARY ? in.special_pulse : in.ordinary_pulse)
        return GROUND;
    return make_arrow(kind_of(state), heading(state), is_fed(state, pulses | in.confluent_pulse));
}

/* A confluent cell may also be a crossing, and one with no outlet keeps its pulse. */
uint8_t nobili_next(unsigned state, Inputs in, unsigned ahead)
{
    if (state < CONFLUENT || in.special_pulse)
        return von_neumann_next(state, in, ahead);
    if (on_both_axes(in.ordinary) && on_both_axes(in.outlets))
        return cross(in);
    if (!in.outlets && !all_inputs_fire(in) && state <= CROSSING)
        return (uint8_t)state;
    return join(state, in);
}

/* ---- Hutton: one ordinary line builds, relative to its own direction, and retracts ----
 * While it builds, the line's tip is always excited, to show the new cell which way is forward:
 * as an ordinary arrow for a 1, and as a special arrow for a 0. */

/* Golly leaves these where the tip has gone before the new cell is finished. */
static uint8_t abandoned(unsigned state)
{
    static const uint8_t results[ORDINARY] = {
        [SENSITISED_00] = SENSITISED_000,  [SENSITISED_01] = SENSITISED_11,
        [SENSITISED_10] = SPECIAL + EAST,  [SENSITISED_11] = ORDINARY + WEST + EXCITED,
        [SENSITISED_000] = SENSITISED_000,
    };
    return results[state];
}

static uint8_t hutton_build(unsigned state, Inputs in)
{
    bool one = in.ordinary_pulse != 0;
    unsigned tips = in.ordinary_pulse | in.special_pulse;
    if (state != GROUND && state < SENSITISED_00)
        return (uint8_t)(2 * state + one);
    if (tips == 0)
        return abandoned(state);
    unsigned forward = (unsigned)__builtin_ctz(tips);
    switch (state) {
    case GROUND:
        return one ? SENSITISED : make_arrow(ORDINARY, forward, false);
    case SENSITISED_00:
        return one ? make_arrow(ORDINARY, forward + BACK, false) : SENSITISED_000;
    case SENSITISED_01:
        /* In Golly a special tip that comes before an ordinary one gives a confluent state. */
        if (one && in.special_pulse >> forward & 1)
            return (uint8_t)(CONFLUENT + forward);
        return make_arrow(one ? SPECIAL : ORDINARY, forward + (one ? FORWARD : RIGHT), false);
    case SENSITISED_10:
        return make_arrow(SPECIAL, forward + (one ? BACK : LEFT), false);
    case SENSITISED_11:
        return one ? CONFLUENT : make_arrow(SPECIAL, forward + RIGHT, false);
    default:
        return make_arrow(ORDINARY, forward + (one ? LEFT : FORWARD), false);
    }
}

static uint8_t hutton_ordinary(unsigned state, Inputs in, unsigned ahead)
{
    bool excited = is_excited(state);
    bool fed = is_fed(state, in.ordinary_pulse | in.confluent_pulse);
    if (in.special_pulse)
        return GROUND;
    if (excited && ahead == SENSITISED_11)
        return fed ? SENSITISED : GROUND;
    if (!fed) {
        bool building = excited && ahead < SENSITISED_00;
        return make_arrow(building ? SPECIAL : ORDINARY, heading(state), building);
    }
    bool finishing = ahead == SENSITISED_000 || ahead == (excited ? SENSITISED_00 : SENSITISED_01);
    bool at_special = ahead >= SPECIAL && ahead < SPECIAL + EXCITED;
    return finishing || at_special ? GROUND : make_arrow(ORDINARY, heading(state), true);
}

static uint8_t hutton_special(unsigned state, Inputs in, unsigned ahead)
{
    bool excited = is_excited(state);
    bool one = in.ordinary_pulse != 0;
    if (excited && ahead == GROUND)
        return make_arrow(SPECIAL, heading(state), is_fed(state, in.special_pulse));
    bool is_tip = excited && ahead < ORDINARY && in.ordinary;
    if (is_tip && ahead <= SENSITISED_00)
        return make_arrow(one ? ORDINARY : SPECIAL, heading(state), true);
    if (one)
        return GROUND;
    if (is_tip)
        return make_arrow(ORDINARY, heading(state), false);
    return make_arrow(SPECIAL, heading(state),
                      is_fed(state, in.special_pulse | in.confluent_pulse));
}

static uint8_t hutton_confluent(unsigned state, Inputs in)
{
    if (in.special_pulse)
        return GROUND;
    bool two_lines = state == CONFLUENT && __builtin_popcount(in.ordinary | in.special) == 2 &&
                     __builtin_popcount(in.outlets) == 2;
    return two_lines || state > CROSSING ? cross(in) : join(state, in);
}

uint8_t hutton_next(unsigned state, Inputs in, unsigned ahead)
{
    if (state < ORDINARY)
        return hutton_build(state, in);
    if (state >= CONFLUENT)
        return hutton_confluent(state, in);
    return state < SPECIAL ? hutton_ordinary(state, in, ahead) : hutton_special(state, in, ahead);
}
