/* A run's population and box, generation by generation, as CSV. */
#ifndef CORE_CLI_STATS_H
#define CORE_CLI_STATS_H

#include "run/universe.h"

/* Advances by `count`, with a row at the start, after every `step` generations and at the end. */
XgStatus stats_run(Universe *universe, const mpz_t count, const mpz_t step, const char *path,
                   Task *task);

#endif
