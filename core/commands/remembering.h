/* Bringing back the last window's choices, and noting this one's. An option wins over the config,
 * and a value set in the user's config wins over what is remembered. */
#ifndef CORE_COMMANDS_REMEMBERING_H
#define CORE_COMMANDS_REMEMBERING_H

#include "commands/handlers.h"

/* Reads the state file. Call it before the host is opened, since it may choose the theme. */
void remembering_open(Session *session);
/* Sets the View menu's toggles for the start. */
void remembering_restore_switches(Session *session);
/* Gives the toggles those values of the config that are new in it. */
void remembering_follow_config(Session *session, const Config *old);
/* Notes what the user has changed, and has that written on another thread a moment later. Returns
 * whether it left a message. */
bool remembering_update(Session *session);
/* When to call that again; 0: no need. */
double remembering_deadline(const Session *session);
/* Writes what is left. */
void remembering_close(Session *session);

#endif
