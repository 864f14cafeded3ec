/* Times an engine's work in a way that other programs disturb little. The wall clock also counts
 * the spells in which the system ran something else, and those last longer than a whole trial. */
#ifndef CORE_RUN_STOPWATCH_H
#define CORE_RUN_STOPWATCH_H

typedef struct Stopwatch {
    double wall, thread, process; /* the clocks when it was started */
    unsigned threads;
} Stopwatch;

/* For work that the calling thread shares among so many threads at most. */
Stopwatch stopwatch_start(unsigned threads);
/* The seconds that the work since then would have taken on an idle machine. */
double stopwatch_read(const Stopwatch *watch);

#endif
