/* Questioning a rule plugin's function, to make of it what the engines run. */
#ifndef CORE_PATTERN_PROBE_H
#define CORE_PATTERN_PROBE_H

#include "pattern/rule.h"

/* Fills in the XgRule of a rule that its plugin has opened. Fails for a function that no engine
 * could run. */
XgStatus probe_rule(Rule *rule, Task *task);

#endif
