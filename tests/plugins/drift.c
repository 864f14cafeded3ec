/* A rule that moves every cell one place. It is built twice, to stand for a plugin that its author
 * changes: SOURCE is the neighbour that each cell copies. */
#include <xglider/rule.h>

#ifndef SOURCE
#define SOURCE XG_CELL_W
#endif

static uint8_t next(const void *self, const uint8_t cells[9])
{
    (void)self;
    return cells[SOURCE];
}

static const XgRulePlugin drift = {.name = "Drift", .next = next};

XG_REGISTER_RULE(drift);
