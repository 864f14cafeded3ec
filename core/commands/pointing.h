/* Asks a tool what lies under the pointer in a paused pattern, for the status line. The tool runs
 * as background work, one question at a time. */
#ifndef CORE_COMMANDS_POINTING_H
#define CORE_COMMANDS_POINTING_H

#include "commands/handlers.h"

/* Whether the pattern or the cell is not the one that was last asked about. */
bool pointing_is_due(const Session *session);
/* Asks if that is due. Returns whether the state changed. */
bool pointing_update(Session *session);

#endif
