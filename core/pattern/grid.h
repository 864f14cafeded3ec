/* Bounded grids: the part of a rule after its colon. */
#ifndef CORE_PATTERN_GRID_H
#define CORE_PATTERN_GRID_H

#include "base/task.h"
#include <xglider/engine.h>
#include <xglider/rule.h>

enum { GRID_SUFFIX_SIZE = 48 };

/* Reads what follows the colon; "" gives the unbounded grid. */
XgStatus grid_parse(const char *text, Task *task, XgGrid *grid);
/* The canonical suffix with its colon, or "". */
void grid_format(const XgGrid *grid, char suffix[GRID_SUFFIX_SIZE]);
/* Likewise, keeping the minus of a torus whose shift was written with one, as Golly does. */
void grid_spell(const XgGrid *grid, bool negative_shift, char suffix[GRID_SUFFIX_SIZE]);
/* Lets a rule see the sides of a plane or an unshifted torus, and raise them. */
void grid_fit(XgGrid *grid, const XgRuleInfo *rule);
/* As XgHost.grid_images. */
unsigned grid_images(const XgGrid *grid, int64_t x, int64_t y, XgPoint images[8]);
/* As XgHost.grid_source. */
bool grid_source(const XgGrid *grid, int64_t x, int64_t y, XgPoint *source);
/* Fails for a grid whose edges cannot be joined for a rule of this range. */
XgStatus grid_check_range(const XgGrid *grid, unsigned range, Task *task);

#endif
