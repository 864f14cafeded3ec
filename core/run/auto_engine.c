/* The "auto" engine knows no engine by name: it measures them.
 *
 * The leader holds the pattern. A small share of the time it takes is credited to the others,
 * and spent on trials: one challenger gets a copy of the cells and runs beside the leader for a
 * while. If it turns out faster it becomes the leader. If not, its next trial will be twice as
 * long, and so come twice as late.
 *
 * Speed alone would be unfair to an engine that leaps, since it starts slowly and then gains.
 * So when a stepping leader has a known distance to go, a leaper also gets a share of the time
 * that distance would take, in advance. For a job that stepping could never finish, that is all
 * the time it wants. */
#include "run/auto_engine.h"

#include <math.h>
#include <stdlib.h>

static const double TRIAL_SHARE = 0.06; /* of the leader's time */
/* Small jobs are over before that share adds up to a trial. So the first so many seconds of
 * credit, which nobody notices, come as fast as the leader's own. */
static const double STARTING_CREDIT = 0.03;
static const double HOPELESS_COST = 3;    /* times the usual, for the trials of a far slower one */
static const double HOPELESS_RATIO = 20;  /* what counts as far slower */
static const double ADVANCE_SHARE = 0.01; /* of the time that stepping would still take */
static const double WINNING_MARGIN = 1.25;
static const double FIRST_TRIAL = 0.002, LONGEST_TRIAL = 2; /* seconds */
static const double SHORTEST_SPELL = 0.001;
/* Until it is measured, a stepping engine is taken to need this long for a leaf's generation. */
static const double LEAF_SECONDS = 1e-8;
/* A trial needs this long for each distinct leaf, merely to get going. */
static const double TRIAL_LEAF_SECONDS = 5e-6;
/* A leaper that leads, or has these seconds in advance, begins with 1/2^SHIFT of the job. */
static const double ENDLESS_ADVANCE = 1e5;
enum { FIRST_LEAP_SHIFT = 10 };
/* A pattern of this many leaves, most of them repeats, starts on an engine that leaps. */
static const double MANY_LEAVES = 20000, MANY_REPEATS = 8;

typedef struct Candidate {
    const Plugin *plugin;
    Engine *engine; /* NULL until it is needed */
    bool loaded;
    bool out;            /* it failed on this pattern */
    double trial_length; /* seconds */
    double cost;         /* what a second of its trials takes from the credit */
} Candidate;

struct AutoEngine {
    Host *host;
    Pattern *start; /* the cells while the leader is not loaded */
    Candidate *leader;
    Candidate *challenger; /* on trial, or next to be */
    double trial_seconds;
    double credit, starting_credit;
    double advanced; /* seconds given in advance during this job */
    double leaves;   /* in the pattern at the start; negative until counted */
    size_t count;
    Candidate runners[];
};

static bool leaps(const Candidate *runner)
{
    return runner->plugin->engine.leap != NULL;
}

static bool is_reference(const Candidate *runner)
{
    return runner->plugin->engine.flags & XG_ENGINE_REFERENCE;
}

/* The best one left of the kind wanted. Shipped engines come last in the list, and win a tie. */
static Candidate *pick(AutoEngine *race, bool leaping)
{
    Candidate *best = NULL;
    int best_score = -1;
    for (Candidate *runner = race->runners; runner < race->runners + race->count; runner++) {
        const int score = 2 * !is_reference(runner) + (leaps(runner) == leaping);
        if (!runner->out && score >= best_score) {
            best = runner;
            best_score = score;
        }
    }
    return best;
}

/* Challengers take turns. NULL if there is none. */
static Candidate *next_challenger(AutoEngine *race, const Candidate *after)
{
    for (size_t i = 1; i <= race->count; i++) {
        Candidate *runner = &race->runners[((size_t)(after - race->runners) + i) % race->count];
        if (runner != race->leader && !runner->out && !is_reference(runner))
            return runner;
    }
    return NULL;
}

static void set_leader(AutoEngine *race, Candidate *leader)
{
    race->leader = leader;
    for (size_t i = 0; i < race->count; i++)
        race->runners[i].loaded &= &race->runners[i] == leader;
    race->challenger = next_challenger(race, leader);
}

static void close_engine(Candidate *runner)
{
    engine_close(runner->engine);
    runner->engine = NULL;
    runner->loaded = false;
}

XgStatus auto_engine_open(Host *host, const Plugin *only, Pattern *start, Task *task,
                          AutoEngine **race)
{
    AutoEngine *opened = calloc(1, sizeof *opened + host->plugin_count * sizeof *opened->runners);
    if (!opened)
        return task_out_of_memory(task);
    opened->host = host_retain(host);
    opened->leaves = -1;
    opened->starting_credit = STARTING_CREDIT;
    for (const Plugin *plugin = host->plugins; plugin < host->plugins + host->plugin_count;
         plugin++)
        if (only ? plugin == only
                 : plugin->kind == XG_KIND_ENGINE && engine_supports(plugin, start->rule))
            opened->runners[opened->count++] =
                (Candidate){.plugin = plugin, .trial_length = FIRST_TRIAL, .cost = 1};
    opened->start = pattern_retain(start);
    set_leader(opened, pick(opened, false));
    *race = opened;
    return XG_OK;
}

void auto_engine_close(AutoEngine *race)
{
    if (!race)
        return;
    for (size_t i = 0; i < race->count; i++)
        close_engine(&race->runners[i]);
    pattern_release(race->start);
    host_release(race->host);
    free(race);
}

static void set_start(AutoEngine *race, Pattern *pattern)
{
    pattern_release(race->start);
    race->start = pattern;
}

void auto_engine_set(AutoEngine *race, Pattern *pattern)
{
    set_start(race, pattern_retain(pattern));
    for (size_t i = 0; i < race->count; i++)
        race->runners[i].loaded = race->runners[i].out = false;
    set_leader(race, is_reference(race->leader) ? pick(race, false) : race->leader);
    race->leaves = -1;
}

XgStatus auto_engine_snapshot(AutoEngine *race, Task *task, Pattern **pattern)
{
    if (race->leader->loaded)
        return engine_snapshot(race->leader->engine, task, pattern);
    *pattern = pattern_retain(race->start);
    return XG_OK;
}

static XgStatus load(AutoEngine *race, Candidate *runner, Pattern *pattern, Task *task)
{
    XgStatus status = XG_OK;
    if (!runner->engine)
        status = engine_open(race->host, runner->plugin, pattern->rule, task, &runner->engine);
    if (status == XG_OK)
        status = engine_load(runner->engine, pattern, task);
    runner->loaded = status == XG_OK;
    return status;
}

/* Hands the pattern from a leader that failed to the next best, or else returns the failure. */
static XgStatus replace_leader(AutoEngine *race, XgStatus failure, Task *task)
{
    Candidate *failed = race->leader;
    failed->out = true;
    Candidate *next = failure == XG_CANCELLED ? NULL : pick(race, true);
    /* What a fast engine cannot hold, one that keeps every cell by itself hardly will. */
    if (next && is_reference(next) && failure == XG_FULL)
        next = NULL;
    Task storing = {.parent = task};
    Pattern *pattern = NULL;
    if (!next || auto_engine_snapshot(race, &storing, &pattern) != XG_OK) {
        failed->out = false;
        return failure;
    }
    if (failure != XG_FULL)
        task_warn(task, "%s; going on with %s", task_message(task, failure), next->plugin->name);
    set_start(race, pattern);
    close_engine(failed);
    set_leader(race, next);
    return XG_OK;
}

/* A first guess from the tree alone, so that a vast pattern is never spelt out tile by tile. */
static XgStatus size_up(AutoEngine *race, Task *task)
{
    if (race->leaves >= 0 || race->leader->loaded || !race->challenger)
        return XG_OK;
    TreeSize size;
    const XgStatus status = tree_size(race->start->root, task, &size);
    race->leaves = size.leaves;
    for (size_t i = 0; i < race->count; i++)
        race->runners[i].trial_length = fmin(
            fmax(FIRST_TRIAL, TRIAL_LEAF_SECONDS * (double)size.distinct_leaves), LONGEST_TRIAL);
    if (size.leaves > MANY_LEAVES && size.leaves > MANY_REPEATS * (double)size.distinct_leaves) {
        set_leader(race, pick(race, true));
        race->starting_credit = 0;
    }
    return status;
}

XgStatus auto_engine_prepare(AutoEngine *race, Task *task)
{
    XgStatus status = size_up(race, task);
    while (status == XG_OK && !race->leader->loaded) {
        status = load(race, race->leader, race->start, task);
        if (status != XG_OK)
            status = replace_leader(race, status, task);
    }
    return status;
}

/* ---- Trials ---- */

static double generations_between(mpz_srcptr from, mpz_srcptr to)
{
    mpz_t difference;
    mpz_init(difference);
    mpz_sub(difference, to, from);
    long exponent = 0;
    const double fraction = mpz_get_d_2exp(&exponent, difference);
    mpz_clear(difference);
    return scalbln(fraction, exponent < 1000 ? exponent : 1000);
}

static double leader_rate(const AutoEngine *race)
{
    const Candidate *leader = race->leader;
    if (leader->loaded && engine_rate(leader->engine) > 0)
        return engine_rate(leader->engine);
    if (leaps(leader))
        return leader->loaded ? engine_rate_limit(leader->engine) : INFINITY;
    return 1 / (LEAF_SECONDS * fmax(race->leaves, 1));
}

/* The seconds that the challenger may have in advance. */
static double advance_left(const AutoEngine *race, const Stint *stint)
{
    if (isfinite(stint->until) || leaps(race->leader) || !leaps(race->challenger))
        return 0;
    const double distance = generations_between(auto_engine_generation(race), stint->target);
    return fmax(ADVANCE_SHARE * distance / leader_rate(race) - race->advanced, 0);
}

/* The seconds that the challenger may run now; negative while it has to save up. */
static double allowance(const AutoEngine *race, const Stint *stint)
{
    const Candidate *challenger = race->challenger;
    const double seconds = fmax(race->credit / challenger->cost, advance_left(race, stint));
    const double least = challenger->loaded ? SHORTEST_SPELL : challenger->trial_length;
    return seconds >= least ? seconds : race->credit / challenger->cost - least;
}

static double credit_share(const AutoEngine *race)
{
    return race->starting_credit > 0 ? 1 : TRIAL_SHARE;
}

static void earn(AutoEngine *race, double seconds)
{
    const double early = fmin(seconds, race->starting_credit);
    race->starting_credit -= early;
    race->credit =
        fmin(race->credit + early + TRIAL_SHARE * (seconds - early), HOPELESS_COST * LONGEST_TRIAL);
}

static void charge(AutoEngine *race, double seconds, double in_advance)
{
    race->advanced += fmin(seconds, in_advance);
    race->credit -= fmax(seconds - in_advance, 0) * race->challenger->cost;
}

static void lose_trial(AutoEngine *race, bool hopeless)
{
    Candidate *loser = race->challenger;
    loser->loaded = false;
    loser->trial_length = fmin(2 * loser->trial_length, LONGEST_TRIAL);
    loser->cost = hopeless ? HOPELESS_COST : 1;
    /* Between them the engines keep to one cap. */
    if (loser->out || auto_engine_memory(race) > (uint64_t)race->host->config.memory << 19)
        close_engine(loser);
    race->challenger = next_challenger(race, loser);
}

/* A winner that is behind starts again from the leader's cells. */
static XgStatus win_trial(AutoEngine *race, Task *task)
{
    Candidate *winner = race->challenger;
    if (mpz_cmp(engine_generation(winner->engine), auto_engine_generation(race)) < 0) {
        Pattern *pattern = NULL;
        const XgStatus status = auto_engine_snapshot(race, task, &pattern);
        if (status != XG_OK)
            return status;
        set_start(race, pattern);
        winner->loaded = false;
    }
    Candidate *loser = race->leader;
    loser->trial_length = fmax(loser->trial_length, fmin(race->trial_seconds, LONGEST_TRIAL));
    loser->cost = 1;
    close_engine(loser);
    race->leaves = fmax(race->leaves, 0);
    race->credit = fmin(race->credit, 0);
    race->starting_credit = leaps(winner) ? 0 : race->starting_credit;
    set_leader(race, winner);
    return XG_OK;
}

static XgStatus judge_trial(AutoEngine *race, const Stint *stint, Task *task)
{
    const Candidate *challenger = race->challenger;
    mpz_srcptr reached = engine_generation(challenger->engine);
    const double rate = engine_rate(challenger->engine);
    const double lead = generations_between(auto_engine_generation(race), reached);
    const bool arrived = mpz_cmp(reached, stint->target) >= 0;
    const bool measured = race->trial_seconds >= SHORTEST_SPELL;
    if ((measured && rate > WINNING_MARGIN * leader_rate(race)) ||
        (arrived && lead > leader_rate(race) * fmax(race->trial_seconds, SHORTEST_SPELL)))
        return win_trial(race, task);
    const bool over_cap = auto_engine_memory(race) > (uint64_t)race->host->config.memory << 20;
    if (over_cap || (arrived && lead <= 0 && measured) ||
        (race->trial_seconds >= challenger->trial_length &&
         advance_left(race, stint) < SHORTEST_SPELL))
        lose_trial(race, rate * HOPELESS_RATIO < leader_rate(race));
    return XG_OK;
}

static XgStatus begin_trial(AutoEngine *race, double until, Task *task)
{
    Pattern *pattern = NULL;
    XgStatus status = auto_engine_snapshot(race, task, &pattern);
    Task loading = {.parent = task, .deadline = until};
    if (status == XG_OK)
        status = load(race, race->challenger, pattern, &loading);
    pattern_release(pattern);
    race->trial_seconds = 0;
    return status;
}

static unsigned first_leap(const Stint *stint)
{
    return stint->max_exponent > FIRST_LEAP_SHIFT ? stint->max_exponent - FIRST_LEAP_SHIFT : 0;
}

static XgStatus run_trial(AutoEngine *race, const Stint *stint, double seconds, Task *task)
{
    Candidate *challenger = race->challenger;
    const double in_advance = advance_left(race, stint);
    const double began = clock_now();
    XgStatus status = challenger->loaded ? XG_OK : begin_trial(race, began + seconds, task);
    Stint trial = *stint;
    trial.interrupt = true;
    /* Shorter leaps than the leader covers in a spell would prove nothing. */
    trial.min_exponent = (unsigned)ilogb(fmin(fmax(leader_rate(race) * SHORTEST_SPELL, 1), 1e9));
    if (in_advance > ENDLESS_ADVANCE)
        trial.min_exponent = first_leap(stint);
    const double running = clock_now();
    /* Short spells let a winner show early, and keep frames coming. */
    trial.until = running + fmin(seconds, fmax(race->trial_seconds / 2, SHORTEST_SPELL));
    trial.until = fmin(trial.until, fmax(stint->until, running + SHORTEST_SPELL));
    if (status == XG_OK)
        status = engine_run(challenger->engine, &trial, task);
    race->trial_seconds += clock_now() - running;
    charge(race, clock_now() - began, in_advance);
    if (task_cancelled(task))
        return XG_CANCELLED;
    if (status == XG_OK)
        return judge_trial(race, stint, task);
    challenger->out = status != XG_CANCELLED;
    lose_trial(race, true);
    return XG_OK;
}

/* `wait` is how far the challenger is from its next spell. */
static XgStatus run_leader(AutoEngine *race, const Stint *stint, double wait, Task *task)
{
    XgStatus status = auto_engine_prepare(race, task);
    if (status != XG_OK)
        return status;
    Stint own = *stint;
    const double began = clock_now();
    if (race->challenger) {
        /* A stepper's first estimate may be far out, so it is looked at again soon. */
        const double due = wait * race->challenger->cost / credit_share(race);
        const bool unmeasured = engine_rate(race->leader->engine) <= 0;
        own.until = fmin(own.until, began + (unmeasured ? 0 : due) + SHORTEST_SPELL);
        own.interrupt = leaps(race->leader) && !isfinite(stint->until);
        if (own.interrupt)
            own.min_exponent = first_leap(stint);
    }
    status = engine_run(race->leader->engine, &own, task);
    earn(race, clock_now() - began);
    return status == XG_OK ? XG_OK : replace_leader(race, status, task);
}

static bool can_try(const AutoEngine *race, const Stint *stint)
{
    const Candidate *challenger = race->challenger;
    return challenger && (!challenger->loaded ||
                          mpz_cmp(engine_generation(challenger->engine), stint->target) < 0);
}

XgStatus auto_engine_run(AutoEngine *race, const Stint *given, Task *task)
{
    XgStatus status = size_up(race, task);
    Stint stint = *given;
    stint.ramp |= race->challenger != NULL;
    race->advanced = 0;
    bool led = false;
    while (status == XG_OK && mpz_cmp(auto_engine_generation(race), stint.target) < 0 &&
           (!led || clock_now() < stint.until)) {
        const double seconds = can_try(race, &stint) ? allowance(race, &stint) : -LONGEST_TRIAL;
        if (race->challenger && seconds > 0 && clock_now() < stint.until) {
            status = run_trial(race, &stint, seconds, task);
        } else {
            status = run_leader(race, &stint, fmax(-seconds, 0), task);
            led = race->leader->loaded;
        }
    }
    return status;
}

mpz_srcptr auto_engine_generation(const AutoEngine *race)
{
    return race->leader->loaded ? engine_generation(race->leader->engine) : race->start->generation;
}

const Plugin *auto_engine_leader(const AutoEngine *race)
{
    return race->leader->plugin;
}

uint64_t auto_engine_memory(const AutoEngine *race)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < race->count; i++)
        bytes += race->runners[i].engine ? engine_memory(race->runners[i].engine) : 0;
    return bytes;
}
