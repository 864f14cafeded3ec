/* Cells outside a bounded grid. Engines are never given any; as in Golly, they count as
 * neighbours for one generation and are then gone. */
#ifndef CORE_MODEL_STRAY_H
#define CORE_MODEL_STRAY_H

#include "model/pattern.h"

bool has_strays(const Pattern *pattern);
/* The next generation, which has none. */
XgStatus step_with_strays(Host *host, Pattern *start, Task *task, Pattern **next);

#endif
