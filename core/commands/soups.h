/* Making soups, for the handlers whose commands change what a soup should be. */
#ifndef CORE_COMMANDS_SOUPS_H
#define CORE_COMMANDS_SOUPS_H

#include "commands/handlers.h"
#include "session/first_pattern.h"

/* The soup that the state's field, density, states and seed describe. */
Soup present_soup(const SessionState *state);
/* The chosen list of states, or "" if the present rule lacks one of them. */
const char *soup_states_in_force(const SessionState *state);
/* An untouched soup is made again when its settings change, so that their effect shows. */
bool shows_fresh_soup(const Session *session);

/* These make a new document of a soup, the first by starting work on it. */
bool start_soup(Session *session, Soup soup, Rule *rule, Change change);
bool show_soup(Session *session, Pattern *pattern, const Soup *soup, Change change);
/* Sets the field's size, and fits the view to it. */
void take_field(Session *session, int64_t width, int64_t height);

#endif
