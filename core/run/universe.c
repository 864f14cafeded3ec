#include "run/universe.h"

#include "base/number.h"
#include "base/words.h"
#include "run/auto_engine.h"
#include "run/outside_grid.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* When it runs for a time, a universe stops at the next multiple of 2^RUN_EXPONENT generations.
 * Without a bound, a pattern that has settled would reach the largest generation within seconds. */
enum { RUN_EXPONENT = 32 };
static const double LONGEST_LEAP = 0.25; /* seconds, when running for a time */

struct Universe {
    Host *host;
    const Plugin *only; /* NULL for "auto" */
    AutoEngine *engines;
    const Rule *rule;
    bool has_outside_cells; /* cells lie outside the grid, where no engine may see them */
};

static bool is_auto(const char *engine)
{
    return strcasecmp(engine, ENGINE_AUTO) == 0;
}

/* Lists the engines that can run the rule, or all engines if it is NULL. */
static void list_engines(const Host *host, const Rule *rule, char *list, size_t size)
{
    for (const Plugin *plugin = host->plugins; plugin < host->plugins + host->plugin_count;
         plugin++)
        if (plugin->kind == XG_KIND_ENGINE && (!rule || engine_supports(plugin, rule)))
            words_append(list, size, "", plugin->name);
}

XgStatus universe_check(const Host *host, const char *engine, const Rule *rule, Task *task)
{
    char able[512] = "";
    const Plugin *plugin = is_auto(engine) ? NULL : host_find(host, XG_KIND_ENGINE, engine);
    if (!plugin && !is_auto(engine)) {
        words_append(able, sizeof able, "", ENGINE_AUTO);
        list_engines(host, NULL, able, sizeof able);
        return task_fail(task, "there is no engine called \"%s\"; the choices are %s", engine,
                         able);
    }
    if (!rule || (plugin && engine_supports(plugin, rule)))
        return XG_OK;
    list_engines(host, rule, able, sizeof able);
    if (!able[0])
        return task_fail(task, "no engine that is loaded can run the rule %s", rule->name);
    if (plugin)
        return task_fail(task, "the engine %s cannot run the rule %s; these can: %s", plugin->name,
                         rule->name, able);
    return XG_OK;
}

XgStatus universe_open(Host *host, const char *engine, Pattern *start, Task *task,
                       Universe **universe)
{
    if (universe_check(host, engine, start->rule, task) != XG_OK)
        return XG_FAILED;
    Universe *opened = calloc(1, sizeof *opened);
    if (!opened)
        return task_out_of_memory(task);
    opened->host = host_retain(host);
    opened->only = is_auto(engine) ? NULL : host_find(host, XG_KIND_ENGINE, engine);
    const XgStatus status = universe_set(opened, start, task);
    if (status == XG_OK)
        *universe = opened;
    else
        universe_close(opened);
    return status;
}

void universe_close(Universe *universe)
{
    if (!universe)
        return;
    auto_engine_close(universe->engines);
    host_release(universe->host);
    free(universe);
}

static XgStatus change_rule(Universe *universe, Pattern *pattern, Task *task)
{
    const char *engine = universe->only ? universe->only->name : ENGINE_AUTO;
    AutoEngine *engines = NULL;
    XgStatus status = universe_check(universe->host, engine, pattern->rule, task);
    if (status == XG_OK)
        status = auto_engine_open(universe->host, universe->only, pattern, task, &engines);
    if (status != XG_OK)
        return status;
    auto_engine_close(universe->engines);
    universe->engines = engines;
    universe->rule = pattern->rule;
    return XG_OK;
}

XgStatus universe_set(Universe *universe, Pattern *pattern, Task *task)
{
    XgStatus status = XG_OK;
    if (pattern->rule == universe->rule)
        auto_engine_set(universe->engines, pattern);
    else
        status = change_rule(universe, pattern, task);
    if (status == XG_OK)
        universe->has_outside_cells = has_cells_outside_grid(pattern);
    return status;
}

XgStatus universe_prepare(Universe *universe, Task *task)
{
    return universe->has_outside_cells ? XG_OK : auto_engine_prepare(universe->engines, task);
}

static XgStatus step_outside_cells(Universe *universe, Task *task)
{
    Pattern *start = NULL;
    Pattern *next = NULL;
    XgStatus status = auto_engine_snapshot(universe->engines, task, &start);
    if (status == XG_OK)
        status = step_with_cells_outside_grid(universe->host, start, task, &next);
    if (status == XG_OK)
        status = universe_set(universe, next, task);
    pattern_release(start);
    pattern_release(next);
    return status;
}

static XgStatus run(Universe *universe, const Stint *stint, Task *task)
{
    if (!number_in_limit(stint->target))
        return task_fail(task, "that would pass the limit of 2^%d generations",
                         NUMBER_MAX_EXPONENT);
    const XgStatus status =
        universe->has_outside_cells ? step_outside_cells(universe, task) : XG_OK;
    return status == XG_OK ? auto_engine_run(universe->engines, stint, task) : status;
}

XgStatus universe_advance(Universe *universe, const mpz_t count, Task *task)
{
    if (mpz_sgn(count) <= 0)
        return XG_OK;
    mpz_t start;
    mpz_t target;
    mpz_init_set(start, universe_generation(universe));
    mpz_init(target);
    mpz_add(target, start, count);
    const Stint stint = {.start = start,
                         .target = target,
                         .until = INFINITY,
                         .max_exponent = (unsigned)mpz_sizeinbase(count, 2) - 1};
    const XgStatus status = run(universe, &stint, task);
    mpz_clears(start, target, NULL);
    return status;
}

XgStatus universe_next(Universe *universe, mpz_srcptr count, Task *task, Pattern **pattern)
{
    Task step = {.parent = task};
    mpz_t one;
    mpz_init_set_ui(one, 1);
    XgStatus status = universe_advance(universe, count ? count : one, &step);
    mpz_clear(one);
    if (status == XG_OK)
        status = universe_snapshot(universe, &step, pattern);
    if (status != XG_OK)
        task_fail(task, "%s", task_message(&step, status));
    return status;
}

XgStatus universe_run_for(Universe *universe, double seconds, Task *task)
{
    mpz_t target;
    mpz_init(target);
    mpz_fdiv_q_2exp(target, universe_generation(universe), RUN_EXPONENT);
    mpz_add_ui(target, target, 1);
    mpz_mul_2exp(target, target, RUN_EXPONENT);
    const Stint stint = {.target = target,
                         .until = clock_now() + seconds,
                         .ramp = true,
                         .longest_leap = fmax(seconds, LONGEST_LEAP),
                         .max_exponent = RUN_EXPONENT};
    const XgStatus status = run(universe, &stint, task);
    mpz_clear(target);
    return status;
}

mpz_srcptr universe_generation(const Universe *universe)
{
    return auto_engine_generation(universe->engines);
}

XgStatus universe_snapshot(Universe *universe, Task *task, Pattern **pattern)
{
    return auto_engine_snapshot(universe->engines, task, pattern);
}

bool universe_can_preview(const Universe *universe)
{
    const XgEnginePlugin *engine = &auto_engine_leader(universe->engines)->engine;
    return engine->measure && engine->draw;
}

XgStatus universe_preview(Universe *universe, BlockRegion region, Task *task,
                          EnginePreview **preview)
{
    return auto_engine_preview(universe->engines, region, task, preview);
}

const char *universe_engine(const Universe *universe)
{
    return auto_engine_leader(universe->engines)->name;
}

uint64_t universe_memory(const Universe *universe)
{
    return auto_engine_memory(universe->engines);
}
