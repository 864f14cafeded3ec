/* Cells outside a bounded grid. Engines are never given any; as in Golly, they count as
 * neighbours for one generation and are then gone. */
#ifndef CORE_RUN_OUTSIDE_GRID_H
#define CORE_RUN_OUTSIDE_GRID_H

#include "pattern/pattern.h"

bool has_cells_outside_grid(const Pattern *pattern);
/* The next generation, which has none. */
XgStatus step_with_cells_outside_grid(Host *host, Pattern *start, Task *task, Pattern **next);

#endif
