/* Each generation leaves only a fingerprint behind, so memory does not grow with the pattern.
 * A fingerprint seen before suggests a period, which is then run once more and compared exactly. */
#include "run/identify.h"

#include "base/number.h"
#include "run/universe.h"
#include "run/wechsler.h"
#include "tree/edit.h"
#include "tree/memo.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FINGERPRINT_WORDS = 3 };

typedef struct Search {
    Host *host;
    const char *engine;
    Task *task;
    Identity *identity;
    Memo seen; /* the generation of each fingerprint */
} Search;

/* Takes the place of `*pattern`. */
static XgStatus next_generation(Universe *universe, Task *task, Pattern **pattern)
{
    pattern_release(*pattern);
    *pattern = NULL;
    return universe_next(universe, NULL, task, pattern);
}

/* The cells moved to the origin. On a bounded grid their place matters, so they stay. */
static const XgNode *shape_of(XgBuilder *builder, const Pattern *pattern)
{
    if (pattern->rule->grid.topology != XG_UNBOUNDED)
        return pattern->root;
    return tree_rebase(builder, pattern->root, pattern->extent.left, pattern->extent.top);
}

/* Nothing moves faster than a cell a generation, so it fits. */
static int64_t distance_moved(mpz_srcptr from, mpz_srcptr to)
{
    int64_t distance = 0;
    mpz_t difference;
    mpz_init(difference);
    mpz_sub(difference, to, from);
    number_get_signed(difference, &distance);
    mpz_clear(difference);
    return distance;
}

/* Where the pattern is in the rule's periods of time and space. A cycle must come back to that. */
static unsigned phase_of(const Pattern *pattern)
{
    const XgRule *rule = &pattern->rule->run;
    const unsigned long x = mpz_fdiv_ui(pattern->extent.left, rule->period_x);
    const unsigned long y = mpz_fdiv_ui(pattern->extent.top, rule->period_y);
    return (unsigned)(mpz_fdiv_ui(pattern->generation, rule->phases) +
                      rule->phases * (x + rule->period_x * y));
}

static XgStatus fingerprint(const Pattern *pattern, Task *task, uintptr_t *words)
{
    XgBuilder *builder = builder_new(pattern->store, task);
    if (!builder)
        return XG_FULL;
    const XgNode *shape = shape_of(builder, pattern);
    words[0] = shape ? shape->hash : 0;
    words[1] = shape ? (uintptr_t)shape->population : 0;
    words[2] = 1U + phase_of(pattern);
    const XgStatus status = builder_status(builder);
    builder_free(builder);
    return status;
}

static XgStatus compare_ends(const Search *search, const Pattern *first, const Pattern *last,
                             uint64_t period)
{
    XgBuilder *builder = builder_new(first->store, search->task);
    if (!builder)
        return XG_FULL;
    const XgNode *shape = shape_of(builder, first);
    if (shape_of(builder, last) == shape && builder_status(builder) == XG_OK) {
        Identity *identity = search->identity;
        identity->period = period;
        identity->dx = distance_moved(first->extent.left, last->extent.left);
        identity->dy = distance_moved(first->extent.top, last->extent.top);
        identity->behaviour = identity->dx || identity->dy ? BEHAVIOUR_SPACESHIP
                              : period == 1                ? BEHAVIOUR_STILL_LIFE
                                                           : BEHAVIOUR_OSCILLATOR;
    }
    const XgStatus status = builder_status(builder);
    builder_free(builder);
    return status;
}

static void name_cycle(Identity *identity, const Pattern *pattern, const char *cells)
{
    if (identity->behaviour == BEHAVIOUR_UNKNOWN || !cells[0])
        return;
    const bool still = identity->behaviour == BEHAVIOUR_STILL_LIFE;
    const char *kind = still ? "xs" : identity->behaviour == BEHAVIOUR_SPACESHIP ? "xq" : "xp";
    snprintf(identity->apgcode, sizeof identity->apgcode, "%s%" PRIu64 "_%s", kind,
             still ? pattern->root->population : identity->period, cells);
}

/* Runs through a suspected cycle, and fills in the identity if it is one. */
static XgStatus confirm(const Search *search, Pattern *first, uint64_t period)
{
    const bool has_code = first->rule->run.states == 2 && !first->rule->run.needs &&
                          first->rule->grid.topology == XG_UNBOUNDED;
    char cells[WECHSLER_SIZE] = "";
    Universe *universe = NULL;
    Pattern *phase = NULL;
    XgStatus status = universe_open(search->host, search->engine, first, search->task, &universe);
    for (uint64_t done = 0; status == XG_OK && done < period; done++) {
        status = next_generation(universe, search->task, &phase);
        /* A code opens at generation 0, so under a rule of two phases it needs an even one. */
        if (status == XG_OK && has_code && phase_of(phase) == 0)
            status = wechsler_improve(phase, search->task, cells);
    }
    if (status == XG_OK && phase)
        status = compare_ends(search, first, phase, period);
    name_cycle(search->identity, first, cells);
    pattern_release(phase);
    universe_close(universe);
    return status;
}

static XgStatus examine(Search *search, Pattern *pattern, uint64_t age)
{
    Identity *identity = search->identity;
    identity->after = age;
    const unsigned needs = pattern->rule->run.needs;
    if (!pattern->root && !(needs & XG_NEEDS_EVERY_CELL)) {
        identity->behaviour = BEHAVIOUR_DIES;
        return XG_OK;
    }
    if (needs & XG_NEEDS_RANDOM)
        return XG_OK; /* under chance, a repeat proves nothing */
    uintptr_t words[FINGERPRINT_WORDS];
    XgStatus status = fingerprint(pattern, search->task, words);
    if (status != XG_OK)
        return status;
    const MemoValue *earlier = memo_find(&search->seen, words);
    if (!earlier)
        return memo_add(&search->seen, words, (MemoValue){.index = (size_t)age})
                   ? XG_OK
                   : task_out_of_memory(search->task);
    status = confirm(search, pattern, age - earlier->index);
    identity->after = age - identity->period;
    return status;
}

XgStatus identify(Host *host, const char *engine, Pattern *pattern, uint64_t limit, Task *task,
                  Identity *identity)
{
    *identity = (Identity){.behaviour = BEHAVIOUR_UNKNOWN};
    Search search = {host, engine, task, identity, {.width = FINGERPRINT_WORDS}};
    Universe *universe = NULL;
    Pattern *current = pattern_retain(pattern);
    XgStatus status = universe_open(host, engine, pattern, task, &universe);
    for (uint64_t age = 0; status == XG_OK; age++) {
        status = examine(&search, current, age);
        if (status != XG_OK || identity->behaviour != BEHAVIOUR_UNKNOWN || age == limit)
            break;
        task_set_progress(task, (double)age / (double)limit);
        status = next_generation(universe, task, &current);
    }
    pattern_release(current);
    universe_close(universe);
    memo_free(&search.seen);
    return status;
}

const char *behaviour_name(Behaviour behaviour)
{
    static const char *const names[] = {"unknown", "dies", "still-life", "oscillator", "spaceship"};
    return names[behaviour];
}

static uint64_t common_divisor(uint64_t one, uint64_t other)
{
    while (other) {
        const uint64_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

void identity_speed(const Identity *identity, char text[VELOCITY_TEXT_SIZE])
{
    const uint64_t across = (uint64_t)llabs(identity->dx);
    const uint64_t down = (uint64_t)llabs(identity->dy);
    const uint64_t major = across > down ? across : down;
    const uint64_t minor = across + down - major;
    if (major == 0) {
        snprintf(text, VELOCITY_TEXT_SIZE, "0");
        return;
    }
    const uint64_t divisor = common_divisor(common_divisor(major, minor), identity->period);
    int size = 0;
    if (minor != 0 && minor != major)
        size = snprintf(text, VELOCITY_TEXT_SIZE, "(%" PRIu64 ",%" PRIu64 ")", major / divisor,
                        minor / divisor);
    else if (major != divisor)
        size = snprintf(text, VELOCITY_TEXT_SIZE, "%" PRIu64, major / divisor);
    snprintf(text + size, VELOCITY_TEXT_SIZE - (size_t)size,
             identity->period == divisor ? "c" : "c/%" PRIu64, identity->period / divisor);
}

static void describe_cycle(const Identity *identity, char *text, size_t size)
{
    char speed[VELOCITY_TEXT_SIZE];
    identity_speed(identity, speed);
    const char *direction = !identity->dx || !identity->dy               ? "orthogonal"
                            : llabs(identity->dx) == llabs(identity->dy) ? "diagonal"
                                                                         : "oblique";
    if (identity->behaviour == BEHAVIOUR_STILL_LIFE)
        snprintf(text, size, "Still life");
    else if (identity->behaviour == BEHAVIOUR_OSCILLATOR)
        snprintf(text, size, "Oscillator, period %" PRIu64, identity->period);
    else
        snprintf(text, size,
                 "Spaceship, %s %s, period %" PRIu64 ", moves (%" PRId64 ", %" PRId64 ")", speed,
                 direction, identity->period, identity->dx, identity->dy);
}

void identity_describe(const Identity *identity, char *text, size_t size)
{
    char span[48];
    snprintf(span, sizeof span, "%" PRIu64 " generation%s", identity->after,
             identity->after == 1 ? "" : "s");
    if (identity->behaviour == BEHAVIOUR_UNKNOWN) {
        snprintf(text, size, "Not periodic within %s", span);
    } else if (identity->behaviour == BEHAVIOUR_DIES) {
        snprintf(text, size, identity->after ? "Dies out after %s" : "No live cells", span);
    } else {
        char cycle[256];
        describe_cycle(identity, cycle, sizeof cycle);
        snprintf(text, size, "%s%s%s%s%s", cycle, identity->after ? ", after " : "",
                 identity->after ? span : "", identity->apgcode[0] ? ", " : "", identity->apgcode);
    }
}
