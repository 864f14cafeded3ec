/* One flat table, for a rule with few neighbourhoods. It is filled as they turn up, by whichever
 * thread meets one first. */
#ifndef BYTEBOARD_TABLE_H
#define BYTEBOARD_TABLE_H

#include <stdatomic.h>
#include <xglider/engine.h>
#include <xglider/rule.h>

typedef struct Table {
    const XgRule *rule;
    unsigned states;
    ptrdiff_t stride;     /* of the cells that it is asked about */
    unsigned inputs;      /* the cells that matter: digits of the index, to the base `states` */
    ptrdiff_t offsets[9]; /* of each from the centre */
    /* The index is worked out in two halves of 16 bits: so many digits, and then the rest. */
    unsigned high_inputs;
    size_t low_size; /* values of the second half */
    size_t size;
    atomic_uchar *entries; /* the next state plus 1, or 0 until it is known */
} Table;

/* Fills in all but the entries. False if there would be more than `most` of them. */
bool table_plan(Table *table, const XgRule *rule, ptrdiff_t stride, uint64_t most);
/* Asks the rule for a cell's next state, and enters that. */
uint8_t table_learn(const Table *table, const uint8_t *cell);

/* The next state of a cell, from the rule itself. */
uint8_t ask_rule(const XgRule *rule, const uint8_t *cell, ptrdiff_t stride);

/* Where one of XG_CELL_NW and so on lies from the centre. */
static inline ptrdiff_t neighbour_offset(int which, ptrdiff_t stride)
{
    return (which / 3 - 1) * stride + (which % 3 - 1);
}

#endif
