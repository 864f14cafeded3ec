/* Cells that float under the pointer until they are placed. */
#ifndef CORE_COMMANDS_FLOATING_H
#define CORE_COMMANDS_FLOATING_H

#include "commands/handlers.h"

/* Floats the cells in a box under the pointer. */
void floating_begin(Session *session, Pattern *cells, XgBox box);
bool floating_orient(Session *session, unsigned orientation);
bool floating_nudge(Session *session, XgPoint by);
/* The argument may give the top-left cell as "X,Y", and then "again" to leave a copy floating. */
bool floating_place(Session *session, const char *argument);

#endif
