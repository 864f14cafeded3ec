/* Carrying cells from one rule to another. */
#ifndef CORE_PATTERN_CONVERT_H
#define CORE_PATTERN_CONVERT_H

#include "pattern/pattern.h"
#include "tree/builder.h"

/* The cells of `from` as they should be under `to`. A mark that `to` does not have is
 * erased, so a rule and its form with marks keep exactly the live cells. Any other state that `to`
 * lacks becomes 1. If a cell changes, the builder's task gets a warning that says how. */
const XgNode *cells_for_rule(XgBuilder *builder, const XgNode *root, const Rule *from,
                             const Rule *to);
/* The live cells alone: in state 1 if `as_state_one`, and otherwise as they are. */
const XgNode *cells_without_marks(XgBuilder *builder, const XgNode *root, const Rule *rule,
                                  bool as_state_one);
/* A new pattern under another rule, as cells_for_rule gives it. */
XgStatus pattern_with_rule(const Pattern *pattern, Rule *rule, Task *task, Pattern **converted);

#endif
