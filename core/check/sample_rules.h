/* Arbitrary rules of every kind that the ABI allows, so that checking an engine does not depend on
 * which rule plugins are installed. */
#ifndef CORE_CHECK_SAMPLE_RULES_H
#define CORE_CHECK_SAMPLE_RULES_H

#include "host/plugin.h"

/* It answers to "Sample" followed by any of these, each with a number: s states, r range, t period,
 * x and y the periods in space, c (chance) and f (fills empty space) 0 or 1, and v to vary it. */
const Plugin *sample_rule_plugin(void);

#endif
