/* The engines that may run a pattern, and the choice among them. When the user names an engine, it
 * is the only candidate. */
#ifndef CORE_RUN_AUTO_ENGINE_H
#define CORE_RUN_AUTO_ENGINE_H

#include "run/engine.h"

typedef struct AutoEngine AutoEngine;

/* Chooses among all engines that can run the pattern's rule, or uses `only` if that is not NULL. At
 * least one must be able to run it. */
XgStatus auto_engine_open(Host *host, const Plugin *only, Pattern *start, Task *task,
                          AutoEngine **self);
void auto_engine_close(AutoEngine *self);

/* Replaces the pattern, which must have the rule that this was opened with. */
void auto_engine_set(AutoEngine *self, Pattern *pattern);
/* Loads the cells into an engine that can hold them. */
XgStatus auto_engine_prepare(AutoEngine *self, Task *task);
/* Works as engine_run does. `until` is INFINITY when the run must reach its target, and finite when
 * it runs for a time. */
XgStatus auto_engine_run(AutoEngine *self, const Stint *given, Task *task);
XgStatus auto_engine_snapshot(AutoEngine *self, Task *task, Pattern **pattern);
XgStatus auto_engine_preview(AutoEngine *self, BlockRegion region, Task *task,
                             EnginePreview **preview);

mpz_srcptr auto_engine_generation(const AutoEngine *self);
const Plugin *auto_engine_leader(const AutoEngine *self);
uint64_t auto_engine_memory(const AutoEngine *self);

#endif
