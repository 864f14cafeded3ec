/* A rule's table, reduced to a short list of logic gates. logic.h says how it is run. */
#ifndef COMMON_CIRCUIT_H
#define COMMON_CIRCUIT_H

#include <stdbool.h>
#include <stdint.h>

/* The first slots hold the inputs: the nine cells in three rows from the top, then the bits of
 * their sum. */
enum {
    CIRCUIT_CENTRE = 4,
    CIRCUIT_SUM_1 = 9,
    CIRCUIT_SUM_2,
    CIRCUIT_SUM_4,
    CIRCUIT_SUM_8,
    CIRCUIT_INPUTS,
    CIRCUIT_MAX_SLOTS = 96,
    CIRCUIT_MAX_GATES = 528
};

/* The truth table of a function of three inputs is its expression over these. */
enum { TABLE_A = 0xF0, TABLE_B = 0xCC, TABLE_C = 0xAA };

typedef enum GateKind {
    GATE_SELECT, /* a ? b : c */
    GATE_AND,
    GATE_OR,
    GATE_XOR,
    GATE_AND_NOT, /* a & ~b */
    GATE_NOT
} GateKind;

typedef struct Gate {
    uint16_t kind;
    uint16_t a, b, c, out; /* slots */
} Gate;

typedef struct Circuit {
    bool reads_neighbours; /* else only the centre and the sum */
    unsigned result;       /* a slot */
    unsigned gate_count;
    Gate gates[CIRCUIT_MAX_GATES];
} Circuit;

/* Takes one phase of XgRule.table. The same table always gives the same circuit. */
void circuit_compile(Circuit *circuit, const uint8_t table[512]);

#endif
