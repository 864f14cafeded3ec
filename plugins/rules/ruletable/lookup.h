/* A rule file made ready to run, and the two sections that it can come from. */
#ifndef PLUGINS_RULETABLE_LOOKUP_H
#define PLUGINS_RULETABLE_LOOKUP_H

#include "scanner.h"
#include <xglider/rule.h>

typedef struct Lookup {
    unsigned states;
    unsigned inputs;  /* how many of the nine cells matter */
    uint8_t cells[9]; /* which, in the order they are asked */

    /* A decision tree. A node is one entry for each state: where the next node starts or, for the
     * last input, the result. */
    uint32_t *tree;
    uint32_t root;
    size_t entries;
    XgDiagram diagram; /* the same tree, as engines get it */

    /* Without a tree, a list of transitions. For each input and state, `accepts` has `words` words
     * with a bit for each transition that allows it. The first that all inputs allow wins, and
     * one always does. */
    uint64_t *accepts;
    size_t words;
    uint8_t *results;
} Lookup;

static inline uint64_t *lookup_accepts(const Lookup *lookup, unsigned input, unsigned state)
{
    return lookup->accepts + (input * lookup->states + state) * lookup->words;
}

/* Each reads the section that the scanner has just entered. After a failure the lookup may hold
 * memory. */
XgStatus read_table(Scanner *scanner, Lookup *lookup);
XgStatus read_tree(Scanner *scanner, Lookup *lookup);

/* Replaces the list by a tree, unless that would be too large or too slow to make. */
XgStatus grow_tree(XgHost *host, Lookup *lookup);

#endif
