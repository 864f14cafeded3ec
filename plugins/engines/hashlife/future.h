/* The recursion that works out the future of a square, as any number of threads run it. */
#ifndef HASHLIFE_FUTURE_H
#define HASHLIFE_FUTURE_H

#include "worker.h"

/* Makes room for the recursion towards the attempt's goal. False without memory. */
bool future_prepare(Worker *worker);
/* The result of the attempt's goal, or NO_REF if it was broken off, which stops all workers. */
Ref future_solve(Worker *worker);
/* Roughly, the share of the attempt that is done. For a poll to call. */
double future_progress(const Worker *worker);

#endif
