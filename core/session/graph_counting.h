/* While the population graph is on show, this replays the generations that the run skipped, in
 * short pieces of background work, to count their cells. */
#ifndef CORE_SESSION_GRAPH_COUNTING_H
#define CORE_SESSION_GRAPH_COUNTING_H

#include "session/population_graph.h"
#include "session/work.h"

/* All zero is a fresh one. */
typedef struct GraphCounting {
    uint64_t revision; /* of the graph that the rest is about */
    Pattern *onward;   /* where the last piece ended, or NULL */
    double spent;      /* seconds; infinite after a failure */
    double rest_until; /* by clock_now(); it counts only while the pattern advances */
} GraphCounting;

/* When graph_counting_update has something to do, by clock_now(); 0 for never. */
double graph_counting_deadline(const Session *session);
/* Starts the next piece, or cancels one that is no longer wanted. */
void graph_counting_update(Session *session);

#endif
