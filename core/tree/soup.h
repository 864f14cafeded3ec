/* Random cells that are the same for a seed on every machine. */
#ifndef CORE_TREE_SOUP_H
#define CORE_TREE_SOUP_H

#include "host/config.h"
#include "tree/builder.h"
#include "tree/symmetry.h"
#include <xglider/rule.h>

enum { SOUP_MAX_SIDE = FIELD_MAX_SIDE };

/* How often a soup's cells take each state above 0. All zero means state 1 alone. */
typedef struct StateMix {
    unsigned shares[XG_MAX_STATES];
} StateMix;

/* The field of a given size: centred on the origin, as a bounded grid is. */
XgBox soup_field(int64_t width, int64_t height);
/* A root with each cell of the box in state 1 with probability `density`. */
const XgNode *soup_make(XgBuilder *builder, XgBox box, double density, uint64_t seed);
/* The same cells, in the states of a mix. */
const XgNode *soup_make_mixed(XgBuilder *builder, XgBox box, double density, uint64_t seed,
                              const StateMix *mix);
/* Other cells, with a symmetry. The box has a size from symmetry_fit, within SOUP_MAX_SIDE. */
const XgNode *soup_make_symmetric(XgBuilder *builder, XgBox box, double density, uint64_t seed,
                                  const StateMix *mix, const SoupSymmetry *symmetry);
/* A seed that differs from call to call and is short enough to note down. */
uint64_t soup_fresh_seed(void);

#endif
