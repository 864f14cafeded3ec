/* Finding when a whole pattern dies or first repeats, under any rule. */
#ifndef TOOLS_IDENTIFY_CYCLE_H
#define TOOLS_IDENTIFY_CYCLE_H

#include "tools/identify/speed.h"
#include <xglider/tool.h>

typedef enum Fate { FATE_UNKNOWN, FATE_DIES, FATE_REPEATS } Fate;

typedef struct Cycle {
    Fate fate;
    uint64_t after;    /* generations until the cycle or the death; if unknown, those tried */
    Velocity velocity; /* all 0 unless it repeats */
    uint64_t last_population; /* if the fate is unknown */
} Cycle;

/* Finds a death, or the end of a first cycle, within `limit` generations. States that `seen` maps
 * to the same are not told apart; it may be NULL. */
XgStatus cycle_find(XgJob *job, const XgPattern *start, const uint8_t *seen, uint64_t limit,
                    Cycle *cycle);

#endif
