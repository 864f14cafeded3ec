/* Finding the cycle of a small object without an engine. */
#ifndef TOOLS_IDENTIFY_SMALL_CYCLE_H
#define TOOLS_IDENTIFY_SMALL_CYCLE_H

#include "tools/identify/cycle.h"

/* As cycle_find, for a pattern that is near the origin and has apgcodes. It soon gives up, and then
 * leaves the fate unknown. */
XgStatus small_cycle_find(XgJob *job, const XgPattern *start, uint64_t limit, Cycle *cycle);

#endif
