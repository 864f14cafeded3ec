/* The pattern that a session starts with, and the handlers' functions that show it. */
#ifndef CORE_COMMANDS_STARTUP_H
#define CORE_COMMANDS_STARTUP_H

#include "commands/handlers.h"
#include "session/first_pattern.h"

/* Starts to make the first pattern, from the options and the state's settings. */
bool startup_begin(Session *session);

/* These make a new document of a pattern. They are in files.c and world.c. */
bool show_opened_pattern(Session *session, Pattern *pattern, const char *path);
bool show_soup(Session *session, Pattern *pattern, const Soup *soup, Change change);
/* The soup that the state's field, density and seed describe. */
Soup present_soup(const SessionState *state);

#endif
