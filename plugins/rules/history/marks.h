/* History, Super and Investigator: further states on top of a two-state base rule.
 *
 * Each works in two stages. The base rule, which sees only whether states are live, says if a cell
 * is to be live, and two tables by state turn that into the next state. That is the whole rule
 * unless a special state is near: then a function looks at the neighbours' states. */
#ifndef PLUGINS_RULES_HISTORY_MARKS_H
#define PLUGINS_RULES_HISTORY_MARKS_H

#include <xglider/rule.h>

enum { MARK_STATES = 32 };

/* Bit s stands for state s. */
typedef uint32_t StateSet;

typedef struct Marks Marks;

typedef struct MarkState {
    const char *name;
    XgColor on_dark, on_light;
    /* The next state, if the base rule says that the cell is to be dead or live. */
    uint8_t if_dead, if_live;
} MarkState;

typedef struct Variant {
    const char *suffix;
    unsigned states;
    const MarkState *state_list;
    StateSet live;  /* what the base rule sees as live */
    StateSet dead;  /* mere marks on empty ground */
    StateSet walls; /* the live cells beside these die */
    /* Where a special state is among the nine cells, the tables may be wrong for these states. */
    StateSet special, unsure_if_dead, unsure_if_live;
    uint8_t (*next)(const Marks *marks, const uint8_t cells[9]);
} Variant;

extern const Variant history_variant, super_variant, investigator_variant;

/* The bits of Lookups.kinds, and one more in its `if_dead` and `if_live`. */
enum { KIND_LIVE = 0x01, KIND_WALL = 0x10, KIND_SPECIAL = 0x80, UNSURE = 0x80 };

/* A rule as tables that a vector instruction can index. A row's code is its three live bits. */
typedef struct Lookups {
    uint8_t kinds[MARK_STATES], if_dead[MARK_STATES], if_live[MARK_STATES];
    /* By the codes of the middle and top rows, with a bit for each code of the bottom row. */
    uint8_t by_rows[64];
    /* For a totalistic base, 0xFF or 0 by the number of live cells among the nine. */
    uint8_t birth[16], survival[16];
} Lookups;

struct Marks {
    const Variant *variant;
    const uint8_t *table; /* the base rule's, as in XgRule */
    unsigned neighbours;  /* the cells that count as beside another, as an index into `table` */
    bool by_counts;       /* the kernel can add up the cells, and ignore their places */
    Lookups lookups;
    char *name;
};

/* ---- kernel.c ---- */

typedef struct MarksKernel {
    void (*run)(const Marks *marks, const XgPatch *patch);
} MarksKernel;

#endif
