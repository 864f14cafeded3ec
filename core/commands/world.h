/* Changing the rule, for the handlers that do so besides the rule command. */
#ifndef CORE_COMMANDS_WORLD_H
#define CORE_COMMANDS_WORLD_H

#include "commands/handlers.h"

/* Gives the present cells another rule, as an edit. It takes over the rule, which may be NULL
 * after a failure. */
bool change_rule(Session *session, Rule *rule);
/* The density that soups should have after a change to this rule. */
double density_for(const SessionState *state, const Rule *rule);

#endif
