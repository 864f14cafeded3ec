/* The least and greatest rule in which an object does the same. */
#ifndef TOOLS_IDENTIFY_RULE_RANGE_H
#define TOOLS_IDENTIFY_RULE_RANGE_H

#include "tools/identify/stepper.h"

enum { RULE_RANGE_TEXT_SIZE = 160 };

typedef struct RuleRange {
    char least[RULE_RANGE_TEXT_SIZE], greatest[RULE_RANGE_TEXT_SIZE];
} RuleRange;

/* `met` is the neighbourhoods that occur in the object. The range is among rules of the same kind:
 * totalistic, isotropic or any table. False for a rule with B0 or two phases. */
bool rule_range_find(const XgRule *rule, const bool met[NEIGHBOURHOOD_COUNT], RuleRange *range);

#endif
