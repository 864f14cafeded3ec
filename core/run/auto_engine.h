/* The engines that may run a pattern, and the choice among them. A named engine is a race of one.
 */
#ifndef CORE_RUN_AUTO_ENGINE_H
#define CORE_RUN_AUTO_ENGINE_H

#include "run/engine.h"

typedef struct AutoEngine AutoEngine;

/* Among all engines that can run the pattern's rule, or `only` that one. There must be one. */
XgStatus auto_engine_open(Host *host, const Plugin *only, Pattern *start, Task *task,
                          AutoEngine **race);
void auto_engine_close(AutoEngine *race);

/* The pattern has the rule that the race was opened with. */
void auto_engine_set(AutoEngine *race, Pattern *pattern);
/* Gets the cells into an engine that can hold them. */
XgStatus auto_engine_prepare(AutoEngine *race, Task *task);
/* As engine_run. `until` is INFINITY for a job with a real target. */
XgStatus auto_engine_run(AutoEngine *race, const Stint *given, Task *task);
XgStatus auto_engine_snapshot(AutoEngine *race, Task *task, Pattern **pattern);

mpz_srcptr auto_engine_generation(const AutoEngine *race);
const Plugin *auto_engine_leader(const AutoEngine *race);
uint64_t auto_engine_memory(const AutoEngine *race);

#endif
