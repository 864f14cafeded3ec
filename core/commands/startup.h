/* The pattern that a session starts with. */
#ifndef CORE_COMMANDS_STARTUP_H
#define CORE_COMMANDS_STARTUP_H

#include "commands/handlers.h"

bool world_make_soup(Session *session, uint64_t seed);
bool files_open_first(Session *session);

#endif
