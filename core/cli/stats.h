/* A run's population and box, generation by generation, as CSV. */
#ifndef CORE_CLI_STATS_H
#define CORE_CLI_STATS_H

#include "run/universe.h"

/* Advances by `count`, with a row at the start, after every `step` generations and at the end.
 * Unless `failure` is NULL, a file that cannot be written does not end the run, and the message is
 * put there, in MESSAGE_SIZE bytes. */
XgStatus stats_run(Universe *universe, const mpz_t count, const mpz_t step, const char *path,
                   char *failure, Task *task);

#endif
