#include "check/trial.h"

#include "check/drawing.h"
#include "check/sample_rules.h"
#include "pattern/services.h"
#include "run/engine.h"
#include "tree/soup.h"
#include <inttypes.h>

enum { ROOMY = 256 << 20, CRAMPED = 16 << 10 };

/* An instance of the engine, beside what it should hold. */
typedef struct Run {
    Trial *trial;
    const XgEnginePlugin *engine;
    const XgRule *rule;
    void *self;
    const XgNode *expected;
    uint64_t generation;
} Run;

static const XgBox near_origin = {-37, -9, 12, 20};

/* XG_DECLINED if the engine does not take the rule, or no plugin supplies it. */
static XgStatus begin(Trial *trial, const char *text, unsigned threads, uint64_t memory, Run *run)
{
    *run = (Run){.trial = trial, .engine = &trial->plugin->engine};
    Rule *rule = NULL;
    XgStatus status =
        rule_open_with(trial->host, sample_rule_plugin(), text, NULL, trial->task, &rule);
    if (status == XG_DECLINED)
        status = rule_open_with(trial->host, NULL, text, NULL, trial->task, &rule);
    if (status != XG_OK)
        return status;
    run->rule = &rule->run;
    if (!engine_supports(trial->plugin, rule))
        return XG_DECLINED;
    Call call;
    call_begin(&call, trial->host, trial->plugin, trial->task);
    XgEngineSetup setup = {run->rule, threads, memory};
    status = call_end(&call, run->engine->create(&call.api, &setup, &run->self));
    return trial_explain(trial, status, "create failed");
}

static XgStatus load(Run *run, const XgNode *root, uint64_t generation)
{
    run->expected = root;
    run->generation = generation;
    Call call;
    call_begin(&call, run->trial->host, run->trial->plugin, run->trial->task);
    call.generation = generation;
    const unsigned phase = (unsigned)(generation % run->rule->phases);
    XgStatus status = call_end(&call, run->engine->load(&call.api, run->self, root, phase));
    return trial_explain(run->trial, status, "load failed");
}

/* Fills the part of the box that is inside the grid. */
static XgStatus load_soup(Run *run, XgBox box, uint64_t generation)
{
    const XgGrid *grid = run->rule->grid;
    if (grid->width != 0) {
        box.left = grid->box.left;
        box.right = grid->box.right;
    }
    if (grid->height != 0) {
        box.top = grid->box.top;
        box.bottom = grid->box.bottom;
    }
    return load(run, trial_soup(run->trial, box, run->rule->states), generation);
}

static XgStatus compare(Run *run)
{
    Trial *trial = run->trial;
    Call call;
    call_begin(&call, trial->host, trial->plugin, trial->task);
    XgStatus status = call_end(&call, run->engine->store(&call.api, run->self, trial->builder));
    if (status != XG_OK)
        return trial_explain(trial, status, "store failed");
    status = trial_compare(trial, builder_take_root(trial->builder), run->expected);
    return trial_explain(trial, status,
                         "it disagrees with the reference at generation %" PRIu64 " of %s",
                         run->generation, run->rule->name);
}

/* Asks for `count` generations under `task`, by leaps or in one step, and sets `*done`. */
static XgStatus move(Run *run, uint64_t count, bool by_leaps, Task *task, uint64_t *done)
{
    Call call;
    call_begin(&call, run->trial->host, run->trial->plugin, task);
    *done = 0;
    if (run->engine->step && !(by_leaps && run->engine->leap))
        return call_end(&call, run->engine->step(&call.api, run->self, count, done));
    XgStatus status = XG_OK;
    for (unsigned exponent = 0; exponent < 64 && status == XG_OK; exponent++)
        if (count >> exponent & 1) {
            status = run->engine->leap(&call.api, run->self, exponent);
            *done += (uint64_t)(status == XG_OK) << exponent;
        }
    return call_end(&call, status);
}

/* Compares after the engine has gone on by `count` generations. */
static XgStatus follow(Run *run, unsigned count)
{
    XgStatus status = reference_run(run->trial, run->rule, run->generation, count, &run->expected);
    run->generation += count;
    return status == XG_OK ? compare(run) : status;
}

static XgStatus advance(Run *run, unsigned count, bool by_leaps)
{
    uint64_t done = 0;
    XgStatus status = move(run, count, by_leaps, run->trial->task, &done);
    if (status != XG_OK)
        return trial_explain(run->trial, status, "a step of %s failed", run->rule->name);
    if (done != count)
        return task_fail(run->trial->task,
                         "asked for %u generations, step succeeds but sets *done to %" PRIu64,
                         count, done);
    return follow(run, count);
}

static XgStatus finish(Run *run, XgStatus status)
{
    if (status == XG_OK && run->engine->destroy)
        run->engine->destroy(run->self);
    return status;
}

/* Loads twice, which shows whether the first cells linger, and at two generations. */
static XgStatus compare_rule(Trial *trial, const char *rule, XgBox box)
{
    static const unsigned counts[] = {1, 1, 2, 7, 16};
    Run run;
    XgStatus status = begin(trial, rule, 1 + trial_random(trial, 3), ROOMY, &run);
    for (unsigned round = 0; round < 2 && status == XG_OK; round++) {
        status = load_soup(&run, box, round);
        for (size_t i = 0; i < sizeof counts / sizeof *counts && status == XG_OK; i++)
            status = advance(&run, counts[i], round == 1);
    }
    return finish(&run, status);
}

/* XG_DECLINED only if the engine takes none of them. */
static XgStatus compare_each_rule(Trial *trial, const char *const *rules)
{
    XgStatus result = XG_DECLINED;
    for (; *rules && (result == XG_OK || result == XG_DECLINED); rules++) {
        XgStatus status = compare_rule(trial, *rules, near_origin);
        if (status != XG_DECLINED)
            result = status;
    }
    return result;
}

static const char *const two_state_rules[] = {
    RULE_OF_LIFE, "B36/S125", "B2-a/S12", "B2/S34H", "W110", "B013/S02", "B0123478/S34678", NULL};
static const char *const multi_state_rules[] = {"345/2/4", "23/3/37", "Sample-s7", NULL};
static const char *const bounded_rules[] = {"B3/S23:P37,21",  "B3/S23:T64,32",
                                            "B3/S23:T1,5",    "B36/S125:T33+5,18",
                                            "B3/S23:T0,19",   "B3/S23:K20*+1,15",
                                            "B3/S23:K9,14*",  "B3/S23:C21,16",
                                            "B3/S23:S17",     "B013/S02:T25,12",
                                            "345/2/4:T30,17", "B3/S23:P22,0",
                                            "Sample-s5:T9,8", NULL};

static const char *const rules_with_needs[] = {"Sample-r2",
                                               "Sample-s4r3:T21+3,17",
                                               "Sample-s3r2:S9",
                                               "Sample-s3t3",
                                               "Sample-t2x2y2",
                                               "Sample-s3x3y2:K15*,14",
                                               "Sample-s3c1~7",
                                               "Sample-c1f1~8:P20,11",
                                               "Sample-s4f1t2x2:C12,9",
                                               NULL};

/* One of each kind, for the checks that need room. */
static const char *const unbounded_rules[] = {RULE_OF_LIFE, "345/2/4", "Sample-s7", "Sample-r2",
                                              NULL};

/* Begins with the first rule that the engine takes, from those above. */
static XgStatus begin_any(Trial *trial, uint64_t memory, Run *run)
{
    const char *const *lists[] = {two_state_rules, multi_state_rules, bounded_rules,
                                  rules_with_needs};
    XgStatus status = XG_DECLINED;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const char *const *rule = lists[i]; *rule && status == XG_DECLINED; rule++)
            status = begin(trial, *rule, 2, memory, run);
    return status;
}

static XgStatus check_storing(Trial *trial)
{
    Run run;
    XgStatus status = begin_any(trial, ROOMY, &run);
    if (status == XG_DECLINED)
        return task_fail(trial->task, "it supports none of the rules that it was offered");
    if (status == XG_OK)
        status = load_soup(&run, near_origin, 0);
    if (status == XG_OK)
        status = compare(&run);
    if (status == XG_OK)
        status = load(&run, NULL, 0);
    if (status == XG_OK)
        status =
            trial_explain(trial, advance(&run, 3, false), "after loading no cells over others");
    return finish(&run, status);
}

static XgStatus check_two_states(Trial *trial)
{
    return compare_each_rule(trial, two_state_rules);
}

static XgStatus check_many_states(Trial *trial)
{
    return compare_each_rule(trial, multi_state_rules);
}

static XgStatus check_grids(Trial *trial)
{
    return compare_each_rule(trial, bounded_rules);
}

static XgStatus check_needs(Trial *trial)
{
    return compare_each_rule(trial, rules_with_needs);
}

static XgStatus check_far_cells(Trial *trial)
{
    int64_t far = XG_REACH - 1000;
    XgStatus status = XG_DECLINED;
    for (const char *const *rule = unbounded_rules; *rule && status == XG_DECLINED; rule++)
        status = compare_rule(trial, *rule, (XgBox){far, -far, far + 20, -far + 20});
    return status == XG_FULL ? XG_OK : status;
}

static XgStatus check_instances(Trial *trial)
{
    Run runs[2];
    XgStatus status = XG_OK;
    for (unsigned i = 0; i < 2 && status == XG_OK; i++) {
        status = begin_any(trial, ROOMY, &runs[i]);
        if (status == XG_OK)
            status = load_soup(&runs[i], near_origin, 0);
    }
    for (unsigned i = 0; i < 4 && status == XG_OK; i++)
        status = advance(&runs[i % 2], 3, false);
    return finish(&runs[0], finish(&runs[1], status));
}

static XgStatus check_cancelling(Trial *trial)
{
    enum { COUNT = 1 << 14, TOLERATED = 128 };
    Run run;
    XgStatus status = begin_any(trial, ROOMY, &run);
    if (status == XG_OK)
        status = load_soup(&run, (XgBox){-64, -64, 63, 63}, 0);
    if (status != XG_OK)
        return status;
    Task cancelled = {0};
    task_cancel(&cancelled);
    uint64_t done = 0;
    status = move(&run, COUNT, false, &cancelled, &done);
    if (status != XG_CANCELLED)
        return task_fail(trial->task, "a long step did not return XG_CANCELLED when "
                                      "host->cancelled said to stop, so Pause would not work");
    if (done > TOLERATED)
        return finish(&run, XG_OK); /* too far for the reference to follow */
    status = follow(&run, (unsigned)done);
    if (status == XG_OK)
        status = advance(&run, 2, false);
    return finish(&run, trial_explain(trial, status, "after a cancelled step"));
}

static XgStatus check_memory_cap(Trial *trial)
{
    /* These random cells take 32 KiB at the very least. */
    XgBox box = soup_field(512, 512);
    Run run;
    XgStatus status = XG_DECLINED;
    for (const char *const *rule = unbounded_rules; *rule && status == XG_DECLINED; rule++)
        status = begin(trial, *rule, 1, CRAMPED, &run);
    if (status == XG_OK)
        status = load(&run, soup_make(trial->builder, box, 0.5, 1), 0);
    uint64_t done = 0;
    if (status == XG_OK)
        status = move(&run, 1, false, trial->task, &done);
    if (status == XG_OK)
        return task_fail(trial->task, "it ran a 512x512 soup under a memory_limit of 16 KiB; it "
                                      "should return XG_FULL rather than hold more");
    return status == XG_FULL ? XG_OK : status;
}

static XgStatus draw_rule(Trial *trial, const char *rule)
{
    Run run;
    XgStatus status = begin(trial, rule, 2, ROOMY, &run);
    for (unsigned round = 0; round < 3 && status == XG_OK; round++) {
        if (round != 1)
            status = round == 0 ? load_soup(&run, near_origin, 0) : load(&run, NULL, 0);
        if (status == XG_OK)
            status = advance(&run, 1 + 7 * round, false);
        if (status == XG_OK)
            status = trial_explain(trial,
                                   compare_drawing(trial, run.self, run.rule->states, run.expected),
                                   "under %s", rule);
    }
    return finish(&run, status);
}

static XgStatus check_drawing(Trial *trial)
{
    static const char *const rules[] = {
        RULE_OF_LIFE, "B013/S02", "B3/S23:T64,32", "345/2/4", "Sample-s7", "Sample-r2", NULL};
    const XgEnginePlugin *engine = &trial->plugin->engine;
    if (!engine->measure != !engine->draw)
        return task_fail(trial->task, "measure and draw are used only if it has both");
    XgStatus result = XG_DECLINED;
    for (const char *const *rule = rules; engine->draw && *rule; rule++) {
        const XgStatus status = draw_rule(trial, *rule);
        if (status != XG_OK && status != XG_DECLINED)
            return status;
        result = status == XG_OK ? XG_OK : result;
    }
    return result;
}

const Check *engine_checks(void)
{
    static const Check checks[] = {
        {"it gives back the cells that it was given", check_storing},
        {"it runs two-state rules as the reference does", check_two_states},
        {"it runs rules with more states as the reference does", check_many_states},
        {"it runs bounded grids as the reference does", check_grids},
        {"it runs ranges, periods and chance as the reference does", check_needs},
        {"it is right far from the origin, or says that it cannot go there", check_far_cells},
        {"it measures and draws the cells that it holds", check_drawing},
        {"two instances do not disturb each other", check_instances},
        {"a cancelled step stops at a whole generation", check_cancelling},
        {"it keeps to the memory cap", check_memory_cap},
        {NULL, NULL},
    };
    return checks;
}
