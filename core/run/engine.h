/* One instance of an engine plugin, with its generation and its measured speed. It hides whether
 * the plugin steps or leaps. */
#ifndef CORE_RUN_ENGINE_H
#define CORE_RUN_ENGINE_H

#include "pattern/pattern.h"
#include "tree/preview.h"

typedef struct Engine Engine;

/* A spell of work. Times are by clock_now(). */
typedef struct Stint {
    mpz_srcptr start;      /* progress is measured from here; NULL: none is reported */
    mpz_srcptr target;     /* the generation to reach */
    double until;          /* begin nothing after this */
    bool interrupt;        /* and also break off what is under way */
    bool ramp;             /* leap a little further each time, so that speed can be seen */
    unsigned min_exponent; /* where ramping starts */
    double longest_leap;   /* with `ramp`, seconds that a leap should not exceed; 0: any */
    unsigned max_exponent; /* of a leap */
} Stint;

bool engine_supports(const Plugin *plugin, const Rule *rule);

/* `memory` is its limit in bytes. */
XgStatus engine_open(Host *host, const Plugin *plugin, Rule *rule, uint64_t memory, Task *task,
                     Engine **engine);
void engine_close(Engine *engine);

/* After a failure the engine may only be loaded again or closed. */
XgStatus engine_load(Engine *engine, Pattern *pattern, Task *task);
/* XG_OK at the target, and when the time is up. A fault in the rule's plugin is a failure, after
 * which the cells are right but the generation may be an earlier one than before. */
XgStatus engine_run(Engine *engine, const Stint *stint, Task *task);
XgStatus engine_snapshot(Engine *engine, Task *task, Pattern **pattern);
/* As universe_preview. */
XgStatus engine_preview(Engine *engine, BlockRegion region, Task *task, EnginePreview **preview);

mpz_srcptr engine_generation(const Engine *engine);
/* The seconds that it has spent advancing. These and the rates are by a Stopwatch. */
double engine_seconds(const Engine *engine);
/* Recent generations a second; 0 before any is done. */
double engine_rate(const Engine *engine);
/* The most that the rate can be, given how long a leap has gone unfinished; else INFINITY. */
double engine_rate_limit(const Engine *engine);
uint64_t engine_memory(const Engine *engine);

#endif
