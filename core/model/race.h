/* The engines that may run a pattern, and the choice among them. A named engine is a race of one.
 */
#ifndef CORE_MODEL_RACE_H
#define CORE_MODEL_RACE_H

#include "model/engine.h"

typedef struct Race Race;

/* Among all engines that can run the pattern's rule, or `only` that one. There must be one. */
XgStatus race_open(Host *host, const Plugin *only, Pattern *start, Task *task, Race **race);
void race_close(Race *race);

/* The pattern has the rule that the race was opened with. */
void race_set(Race *race, Pattern *pattern);
/* Gets the cells into an engine that can hold them. */
XgStatus race_prepare(Race *race, Task *task);
/* As engine_run. `until` is INFINITY for a job with a real target. */
XgStatus race_run(Race *race, const Stint *given, Task *task);
XgStatus race_snapshot(Race *race, Task *task, Pattern **pattern);

mpz_srcptr race_generation(const Race *race);
const Plugin *race_leader(const Race *race);
uint64_t race_memory(const Race *race);

#endif
