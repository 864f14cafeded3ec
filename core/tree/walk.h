/* Visiting the cells of a tree. */
#ifndef CORE_TREE_WALK_H
#define CORE_TREE_WALK_H

#include "base/task.h"
#include "tree/node.h"

/* The four squares that meet at the origin, as large as the root has them but of level
 * `max_level` at most, which is XG_LEAF_LEVEL or more. Returns their level. */
unsigned tree_quadrants(const XgNode *root, unsigned max_level, const XgNode *quadrants[4]);

uint8_t tree_cell(const XgNode *root, int64_t x, int64_t y);

/* As XgHost.each_leaf and XgHost.each_run. */
XgStatus tree_each_leaf(const XgNode *root, Task *task, XgLeafVisitor visit, void *user);
XgStatus tree_each_run(const XgNode *root, Task *task, XgRunVisitor visit, void *user);

#endif
