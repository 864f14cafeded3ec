/* While the population graph is on show, this replays the generations that the run skipped, in
 * short pieces of background work, to count their cells. */
#ifndef CORE_COMMANDS_GRAPH_COUNTING_H
#define CORE_COMMANDS_GRAPH_COUNTING_H

#include "session/parts.h"

/* When graph_counting_update has something to do, by clock_now(); 0 for never. */
double graph_counting_deadline(const Session *session);
/* Starts the next piece, or cancels one that is no longer wanted. */
void graph_counting_update(Session *session);

#endif
