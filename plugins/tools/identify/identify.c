/* The Identify tool: says what a pattern is. */
#include "tools/common/apgcode.h"
#include "tools/common/cells.h"
#include "tools/identify/cycle.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_LIMIT = 10000 };

static XgStatus find_apgcode(XgJob *job, const Cycle *cycle, char code[APGCODE_SIZE])
{
    const unsigned symmetries = rule_symmetries(job->pattern->rule);
    char best[WECHSLER_SIZE] = "";
    CellList list = {0};
    XgRun *run = job->start(job, job->pattern);
    XgStatus status = XG_OK;
    for (uint64_t done = 0; status == XG_OK && done < cycle->velocity.period; done++) {
        const XgPattern *phase = job->step(job, run, done ? 1 : cycle->after);
        const XgPattern *shape = job->move_to(job, phase, (XgPoint){0, 0});
        status = job->status(job);
        /* A code opens at generation 0, so under a rule of two phases it needs an even one. */
        if (shape && shape->phase == 0 && shape->within_reach &&
            job->host->population(shape->root) <= WECHSLER_MAX_CELLS)
            status = cell_list_read(&list, job->host, shape->root);
        if (status == XG_OK && !wechsler_improve(list.cells, list.count, symmetries, best))
            status = XG_FULL;
        job->release(job, shape);
        job->release(job, phase);
    }
    apgcode_spell(code, cycle->velocity.period, is_moving(cycle->velocity), list.count, best);
    cell_list_free(&list);
    return status;
}

static const char *type_name(const Cycle *cycle)
{
    if (cycle->fate != FATE_REPEATS)
        return cycle->fate == FATE_DIES ? "dies" : "unknown";
    if (is_moving(cycle->velocity))
        return "spaceship";
    return cycle->velocity.period == 1 ? "still-life" : "oscillator";
}

static void describe(XgJob *job, const Cycle *cycle, const char *speed, const char *code)
{
    const Velocity velocity = cycle->velocity;
    char span[48];
    char what[256] = "Still life";
    snprintf(span, sizeof span, "%" PRIu64 " generation%s", cycle->after,
             cycle->after == 1 ? "" : "s");
    if (is_moving(velocity))
        snprintf(what, sizeof what,
                 "Spaceship, %s %s, period %" PRIu64 ", moves (%" PRId64 ", %" PRId64 ")", speed,
                 speed_direction(velocity), velocity.period, velocity.dx, velocity.dy);
    else if (velocity.period > 1)
        snprintf(what, sizeof what, "Oscillator, period %" PRIu64, velocity.period);
    if (cycle->fate == FATE_UNKNOWN)
        job->say(job, "Not periodic within %s", span);
    else if (cycle->fate == FATE_DIES)
        job->say(job, cycle->after ? "Dies out after %s" : "No live cells", span);
    else
        job->say(job, "%s%s%s%s%s", what, cycle->after ? ", after " : "", cycle->after ? span : "",
                 code[0] ? ", " : "", code);
}

static XgStatus identify(XgJob *job)
{
    const char *given = job->option(job, "identify-limit", 0);
    Cycle cycle;
    char code[APGCODE_SIZE] = "";
    XgStatus status = cycle_find(job, job->pattern, NULL,
                                 given ? strtoull(given, NULL, 10) : DEFAULT_LIMIT, &cycle);
    if (status == XG_OK && cycle.fate == FATE_REPEATS && rule_has_apgcodes(job->pattern->rule))
        status = find_apgcode(job, &cycle, code);
    if (status != XG_OK)
        return status;
    char speed[SPEED_TEXT_SIZE];
    speed_spell(cycle.velocity, speed);
    job->field(job, "type", NULL, XG_VALUE_TEXT, "%s", type_name(&cycle));
    job->field(job, "period", NULL, XG_VALUE_NUMBER, "%" PRIu64, cycle.velocity.period);
    job->field(job, "displacement", NULL, XG_VALUE_NUMBERS, "%" PRId64 ",%" PRId64,
               cycle.velocity.dx, cycle.velocity.dy);
    job->field(job, "apgcode", NULL, XG_VALUE_TEXT, "%s", code);
    job->field(job, "speed", NULL, XG_VALUE_TEXT, "%s", speed);
    job->field(job, "after", NULL, XG_VALUE_NUMBER, "%" PRIu64, cycle.after);
    job->field(job, "live", NULL, XG_VALUE_NUMBER, "0");
    describe(job, &cycle, speed, code);
    if (cycle.fate == FATE_UNKNOWN && !job->in_window)
        job->host->warn(job->host, "not periodic within %" PRIu64 " generations", cycle.after);
    return XG_OK;
}

static const XgCommand commands[] = {
    {"identify", "Identify", "Say what the selection or the pattern is", identify, .keys = "i",
     .menu = XG_MENU_RUN, .order = 305, .activity = "Identifying"},
    {0},
};

static const XgToolPlugin tool = {
    .name = "identify",
    .description = "Names objects, and finds periods, speeds and lifespans",
    .commands = commands,
};

XG_REGISTER_TOOL(tool);
