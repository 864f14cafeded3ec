/* A table's transitions, written out in every orientation that its symmetry gives. */
#ifndef PLUGINS_RULETABLE_TRANSITIONS_H
#define PLUGINS_RULETABLE_TRANSITIONS_H

#include "intern.h"
#include "lookup.h"

enum { SET_WORDS = XG_MAX_STATES / 64 };

/* What is done to the ring of neighbours. */
typedef struct Symmetry {
    unsigned turns; /* even turns that leave a transition valid; 1: none */
    bool reflect;   /* mirrored about the first neighbour */
    bool permute;
} Symmetry;

typedef struct Transition {
    uint16_t sets[9]; /* the states allowed at the centre, then round the ring */
    uint8_t result;
} Transition;

typedef struct Transitions {
    unsigned states, inputs;
    Symmetry symmetry;
    Interner sets; /* of states, as bits; set s is state s alone, and set `states` is all */
    Transition *items;
    size_t count, capacity;
} Transitions;

XgStatus transitions_begin(Transitions *list, unsigned states, unsigned inputs, Symmetry symmetry);
XgStatus transitions_add(Transitions *list, const Scanner *scanner, Transition transition);
/* Fills in the lookup's list, under which a cell that matches nothing stays as it is. */
XgStatus transitions_finish(Transitions *list, XgHost *host, Lookup *lookup);
void transitions_free(Transitions *list);

#endif
