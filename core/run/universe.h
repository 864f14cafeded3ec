/* A pattern in motion, on a named engine or on whichever is fastest. One thread at a time may
 * use a universe. Whatever fails, it stays at its last complete generation. */
#ifndef CORE_RUN_UNIVERSE_H
#define CORE_RUN_UNIVERSE_H

#include "pattern/pattern.h"
#include "tree/preview.h"

#define ENGINE_AUTO "auto"

typedef struct Universe Universe;

/* Whether the engine exists and can run the rule, if that is not NULL. The message names those
 * that can. */
XgStatus universe_check(const Host *host, const char *engine, const Rule *rule, Task *task);

/* Checks the engine. Cells enter it only when they first have to move. The host's config gives
 * the threads and the memory cap. */
XgStatus universe_open(Host *host, const char *engine, Pattern *start, Task *task,
                       Universe **universe);
void universe_close(Universe *universe);

/* Replaces the pattern; under the same rule, engines keep what they have learnt. Fails, changing
 * nothing, as universe_check does. */
XgStatus universe_set(Universe *universe, Pattern *pattern, Task *task);
/* Loads the cells now, to learn whether the engine can hold them. */
XgStatus universe_prepare(Universe *universe, Task *task);

/* Advances by `count` generations, reporting progress. */
XgStatus universe_advance(Universe *universe, const mpz_t count, Task *task);
/* Advances by `count`, or by 1 if that is NULL, and takes a snapshot. The task's progress is left
 * to the caller, for whom this is one step of many. */
XgStatus universe_next(Universe *universe, mpz_srcptr count, Task *task, Pattern **pattern);
/* Advances as far as it can in about `seconds`, and by one generation at least. */
XgStatus universe_run_for(Universe *universe, double seconds, Task *task);

mpz_srcptr universe_generation(const Universe *universe);
/* Gives a new reference to the present pattern. That takes no time if nothing has moved since the
 * last snapshot, and otherwise time in proportion to the distinct leaves. After a cancel, pass a
 * fresh task. */
XgStatus universe_snapshot(Universe *universe, Task *task, Pattern **pattern);
/* Whether the engine at work can draw. */
bool universe_can_preview(const Universe *universe);
/* Has the engine draw the present state, which costs far less than a snapshot. The caller frees the
 * preview. XG_DECLINED means to take a snapshot instead: the engine cannot draw, or nothing has
 * moved and so the snapshot is free. */
XgStatus universe_preview(Universe *universe, BlockRegion region, Task *task,
                          EnginePreview **preview);
/* The engine at work, never "auto". The name lasts as long as the host. */
const char *universe_engine(const Universe *universe);
/* Bytes that the engines hold. */
uint64_t universe_memory(const Universe *universe);

#endif
