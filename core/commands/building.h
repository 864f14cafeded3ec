/* What the status line says of the selection. */
#ifndef CORE_COMMANDS_BUILDING_H
#define CORE_COMMANDS_BUILDING_H

#include "session/state.h"

/* The live cells in the selection. False if counting them would take more than a moment. */
bool count_selected_cells(const SessionState *state, mpz_t count);

#endif
