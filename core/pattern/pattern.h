/* Cells with their rule, generation and notes: the currency of the whole program. A pattern
 * never changes, so threads share it freely and keeping one costs a reference. */
#ifndef CORE_PATTERN_PATTERN_H
#define CORE_PATTERN_PATTERN_H

#include "pattern/rule.h"
#include "tree/measure.h"

/* As in XgDocument, but a draft may leave any of them NULL. */
typedef struct Notes {
    const char *name, *author, *comments;
} Notes;

typedef struct Pattern {
    atomic_uint references;
    Store *store;
    const XgNode *root;
    Rule *rule;
    mpz_t generation;
    mpz_t population;
    mpz_t live; /* the population less the cells in dead states */
    Extent extent;
    Notes notes;
    struct SharedNotes *shared_notes;
} Pattern;

/* What to make a pattern from. All of it is borrowed. */
typedef struct Draft {
    Store *store;
    const XgNode *root; /* the smallest for its cells, as builders and edits give it */
    Rule *rule;
    mpz_srcptr generation; /* NULL: 0 */
    Notes notes;
    const Pattern *original; /* if not NULL, lends whatever is unchanged */
} Draft;

/* A draft of the same pattern, to change and pass to pattern_new. */
Draft pattern_draft(const Pattern *pattern);
/* States that the rule lacks become 1. */
XgStatus pattern_new(const Draft *draft, Task *task, Pattern **pattern);
Pattern *pattern_retain(Pattern *pattern);
void pattern_release(Pattern *pattern);

/* "generation=G population=P box=X,Y,W,H rule=R engine=E", allocated; NULL without memory. */
char *pattern_summary(const Pattern *pattern, const char *engine);

#endif
