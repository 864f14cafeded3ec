/* Questioning a rule plugin's function, to make of it what the engines run. */
#ifndef CORE_PATTERN_PROBE_H
#define CORE_PATTERN_PROBE_H

#include "pattern/rule.h"

/* Fills in the states, class, phases, tables and `next` of a rule that its plugin has opened.
 * Fails for a function that no engine could run. */
XgStatus probe_rule(Rule *rule, Task *task);

enum { NEIGHBOURHOOD_TEXT_SIZE = 48 };

/* For messages, three rows from the top: "0 1 0 / 0 2 0 / 0 0 1". */
void describe_neighbourhood(const uint8_t cells[9], char text[NEIGHBOURHOOD_TEXT_SIZE]);

#endif
