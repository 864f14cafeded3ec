/* John von Neumann's automaton, and the extensions of it by Renato Nobili and Tim Hutton.
 *
 * Pulses travel along arrows, which are ordinary or special, and each kind destroys the other. A
 * confluent cell joins, delays and splits pulses. Pulses sent into empty space spell out, through
 * the sensitised states, which cell is to be built there. */
#ifndef PLUGINS_RULES_JVN_AUTOMATA_H
#define PLUGINS_RULES_JVN_AUTOMATA_H

#include <xglider/rule.h>

/* Adding 1 turns left. */
enum { EAST, NORTH, WEST, SOUTH, DIRECTIONS };

/* The states, numbered as in Golly. A sensitised state is named for the pulses it has had after
 * the first. An arrow is its kind plus its direction, plus EXCITED if it carries a pulse. */
enum {
    GROUND,
    SENSITISED,
    SENSITISED_0,
    SENSITISED_1,
    SENSITISED_00,
    SENSITISED_01,
    SENSITISED_10,
    SENSITISED_11,
    SENSITISED_000,
    ORDINARY = 9,
    SPECIAL = 17,
    CONFLUENT = 25, /* plus FIRES_NEXT and FIRES_NOW */
    CROSSING = 28,  /* plus FIRES_ACROSS, FIRES_UPRIGHT or both */
    MOST_STATES = 32
};
enum { EXCITED = 4, FIRES_NEXT = 1, FIRES_NOW = 2, FIRES_ACROSS = 1, FIRES_UPRIGHT = 2 };

/* What the four neighbours mean to a cell. Each member is a set of directions, in which a
 * neighbour stands for the direction from it to the cell. */
typedef union Inputs {
    struct {
        uint8_t ordinary, special;             /* arrows that point at the cell */
        uint8_t ordinary_pulse, special_pulse; /* those of them that are excited */
        uint8_t confluent_pulse;
        uint8_t outlets; /* arrows that point elsewhere */
    };
    uint64_t all;
} Inputs;

/* The next state of a cell. `ahead` is the neighbour that it points at, if it is an arrow. */
typedef uint8_t (*Transition)(unsigned state, Inputs in, unsigned ahead);

uint8_t von_neumann_next(unsigned state, Inputs in, unsigned ahead);
uint8_t nobili_next(unsigned state, Inputs in, unsigned ahead);
uint8_t hutton_next(unsigned state, Inputs in, unsigned ahead);

/* What one neighbour contributes. */
Inputs inputs_from(unsigned neighbour, unsigned direction);

/* An arrow's direction. */
static inline unsigned heading(unsigned arrow)
{
    return (arrow - ORDINARY) % DIRECTIONS;
}

#endif
