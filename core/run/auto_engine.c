/* The "auto" engine knows no engine by name: it measures them.
 *
 * The leader is the engine that holds the pattern. A small share of the time it takes is credited
 * to the others, and spent on trials: one challenger gets a copy of the cells and runs in turns
 * with the leader for a while. If it turns out faster it becomes the leader. If not, its next trial
 * will be twice as long, and so come twice as late.
 *
 * Speed alone would be unfair to an engine that leaps (advances by powers of two), since it starts
 * slowly and then gains. So when the leader steps one generation at a time and has a known distance
 * to go, a leaping challenger also gets a share of the time that distance would take, in advance.
 * For a job that stepping could never finish, that is all the time it wants. */
#include "run/auto_engine.h"

#include <math.h>
#include <stdlib.h>

static const double TRIAL_SHARE = 0.06; /* of the leader's time */
/* A small job is over before that share adds up to a trial. So until this many seconds have been
 * credited, the leader's time is credited in full. */
static const double STARTING_CREDIT = 0.03;
static const double HOPELESS_COST =
    3; /* A far slower engine's trials use credit this many times as fast. */
static const double HOPELESS_RATIO = 20;  /* Far slower means by this factor. */
static const double ADVANCE_SHARE = 0.01; /* of the time that stepping would still take */
static const double WINNING_MARGIN = 1.25;
static const double FIRST_TRIAL = 0.002, LONGEST_TRIAL = 2; /* seconds */
static const double SHORTEST_TURN = 0.001;
/* Until it is measured, a stepping engine is assumed to need this many seconds to advance one leaf
 * by one generation. */
static const double LEAF_SECONDS = 1e-8;
/* A trial needs this many seconds for each distinct leaf before its speed means anything. */
static const double TRIAL_LEAF_SECONDS = 5e-6;
/* A leaping engine that leads a run to a target first tries 1/2^LEADING_LEAP_SHIFT of its longest
 * leap. Shorter ones would each cost a pass over the whole pattern, and a wrong leader loses only
 * about that share of the run. A challenger starts at 1/2^TRIAL_LEAP_SHIFT when it is given more
 * than this many seconds in advance. */
static const double ENDLESS_ADVANCE = 1e5;
enum { LEADING_LEAP_SHIFT = 4, TRIAL_LEAP_SHIFT = 10 };
/* A pattern starts on a leaping engine if it has more than MANY_LEAVES leaves, and each distinct
 * leaf occurs more than MANY_REPEATS times on average. */
static const double MANY_LEAVES = 20000, MANY_REPEATS = 8;

typedef struct Candidate {
    const Plugin *plugin;
    Engine *engine; /* NULL until it is needed */
    bool loaded;
    bool failed;         /* it failed on this pattern */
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
    Candidate candidates[];
};

static bool leaps(const Candidate *candidate)
{
    return candidate->plugin->engine.leap != NULL;
}

static bool is_reference(const Candidate *candidate)
{
    return candidate->plugin->engine.flags & XG_ENGINE_REFERENCE;
}

/* The best candidate that has not failed. The reference engine comes last, and otherwise one that
 * leaps or steps as asked comes first. A tie goes to the later plugin, so to a shipped one. */
static Candidate *best_candidate(AutoEngine *self, bool leaping)
{
    Candidate *best = NULL;
    int best_score = -1;
    for (Candidate *candidate = self->candidates; candidate < self->candidates + self->count;
         candidate++) {
        const int score = 2 * !is_reference(candidate) + (leaps(candidate) == leaping);
        if (!candidate->failed && score >= best_score) {
            best = candidate;
            best_score = score;
        }
    }
    return best;
}

/* Challengers take turns. NULL if there is none. */
static Candidate *next_challenger(AutoEngine *self, const Candidate *after)
{
    for (size_t i = 1; i <= self->count; i++) {
        Candidate *candidate =
            &self->candidates[((size_t)(after - self->candidates) + i) % self->count];
        if (candidate != self->leader && !candidate->failed && !is_reference(candidate))
            return candidate;
    }
    return NULL;
}

static void set_leader(AutoEngine *self, Candidate *leader)
{
    self->leader = leader;
    for (size_t i = 0; i < self->count; i++)
        self->candidates[i].loaded &= &self->candidates[i] == leader;
    self->challenger = next_challenger(self, leader);
}

static void close_engine(Candidate *candidate)
{
    engine_close(candidate->engine);
    candidate->engine = NULL;
    candidate->loaded = false;
}

XgStatus auto_engine_open(Host *host, const Plugin *only, Pattern *start, Task *task,
                          AutoEngine **self)
{
    AutoEngine *opened =
        calloc(1, sizeof *opened + host->plugin_count * sizeof *opened->candidates);
    if (!opened)
        return task_out_of_memory(task);
    opened->host = host_retain(host);
    opened->leaves = -1;
    opened->starting_credit = STARTING_CREDIT;
    for (const Plugin *plugin = host->plugins; plugin < host->plugins + host->plugin_count;
         plugin++)
        if (only ? plugin == only
                 : plugin->kind == XG_KIND_ENGINE && engine_supports(plugin, start->rule))
            opened->candidates[opened->count++] =
                (Candidate){.plugin = plugin, .trial_length = FIRST_TRIAL, .cost = 1};
    opened->start = pattern_retain(start);
    set_leader(opened, best_candidate(opened, false));
    *self = opened;
    return XG_OK;
}

void auto_engine_close(AutoEngine *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < self->count; i++)
        close_engine(&self->candidates[i]);
    pattern_release(self->start);
    host_release(self->host);
    free(self);
}

static void set_start(AutoEngine *self, Pattern *pattern)
{
    pattern_release(self->start);
    self->start = pattern;
}

void auto_engine_set(AutoEngine *self, Pattern *pattern)
{
    set_start(self, pattern_retain(pattern));
    for (size_t i = 0; i < self->count; i++)
        self->candidates[i].loaded = self->candidates[i].failed = false;
    set_leader(self, is_reference(self->leader) ? best_candidate(self, false) : self->leader);
    self->leaves = -1;
}

XgStatus auto_engine_snapshot(AutoEngine *self, Task *task, Pattern **pattern)
{
    if (self->leader->loaded)
        return engine_snapshot(self->leader->engine, task, pattern);
    *pattern = pattern_retain(self->start);
    return XG_OK;
}

XgStatus auto_engine_preview(AutoEngine *self, BlockRegion region, Task *task,
                             EnginePreview **preview)
{
    return self->leader->loaded ? engine_preview(self->leader->engine, region, task, preview)
                                : XG_DECLINED;
}

static XgStatus load(AutoEngine *self, Candidate *candidate, Pattern *pattern, Task *task)
{
    XgStatus status = XG_OK;
    if (!candidate->engine)
        status =
            engine_open(self->host, candidate->plugin, pattern->rule, task, &candidate->engine);
    if (status == XG_OK)
        status = engine_load(candidate->engine, pattern, task);
    candidate->loaded = status == XG_OK;
    return status;
}

/* Hands the pattern from a leader that failed to the next best, or else returns the failure. */
static XgStatus replace_leader(AutoEngine *self, XgStatus failure, Task *task)
{
    Candidate *failed = self->leader;
    failed->failed = true;
    Candidate *next = failure == XG_CANCELLED ? NULL : best_candidate(self, true);
    /* The reference engine is not tried after another has run out of memory: it would need more. */
    if (next && is_reference(next) && failure == XG_FULL)
        next = NULL;
    Task storing = {.parent = task};
    Pattern *pattern = NULL;
    if (!next || auto_engine_snapshot(self, &storing, &pattern) != XG_OK) {
        failed->failed = false;
        return failure;
    }
    if (failure != XG_FULL)
        task_warn(task, "%s; going on with %s", task_message(task, failure), next->plugin->name);
    set_start(self, pattern);
    close_engine(failed);
    set_leader(self, next);
    return XG_OK;
}

/* Chooses the first leader and the length of trials from the tree's size alone, so that a vast,
 * repetitive pattern is never loaded into an engine that stores every tile. */
static XgStatus choose_by_size(AutoEngine *self, Task *task)
{
    if (self->leaves >= 0 || self->leader->loaded || !self->challenger)
        return XG_OK;
    TreeSize size;
    const XgStatus status = tree_size(self->start->root, task, &size);
    self->leaves = size.leaves;
    for (size_t i = 0; i < self->count; i++)
        self->candidates[i].trial_length = fmin(
            fmax(FIRST_TRIAL, TRIAL_LEAF_SECONDS * (double)size.distinct_leaves), LONGEST_TRIAL);
    if (size.leaves > MANY_LEAVES && size.leaves > MANY_REPEATS * (double)size.distinct_leaves) {
        set_leader(self, best_candidate(self, true));
        self->starting_credit = 0;
    }
    return status;
}

XgStatus auto_engine_prepare(AutoEngine *self, Task *task)
{
    XgStatus status = choose_by_size(self, task);
    while (status == XG_OK && !self->leader->loaded) {
        status = load(self, self->leader, self->start, task);
        if (status != XG_OK)
            status = replace_leader(self, status, task);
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

static double leader_rate(const AutoEngine *self)
{
    const Candidate *leader = self->leader;
    if (leader->loaded && engine_rate(leader->engine) > 0)
        return engine_rate(leader->engine);
    if (leaps(leader))
        return leader->loaded ? engine_rate_limit(leader->engine) : INFINITY;
    return 1 / (LEAF_SECONDS * fmax(self->leaves, 1));
}

/* The seconds that the challenger may have in advance. */
static double advance_left(const AutoEngine *self, const Stint *stint)
{
    if (isfinite(stint->until) || leaps(self->leader) || !leaps(self->challenger))
        return 0;
    const double distance = generations_between(auto_engine_generation(self), stint->target);
    return fmax(ADVANCE_SHARE * distance / leader_rate(self) - self->advanced, 0);
}

/* The seconds that the challenger may run now. If there is too little credit, the result is
 * negative and says how many seconds are missing. */
static double trial_allowance(const AutoEngine *self, const Stint *stint)
{
    const Candidate *challenger = self->challenger;
    const double seconds = fmax(self->credit / challenger->cost, advance_left(self, stint));
    const double least = challenger->loaded ? SHORTEST_TURN : challenger->trial_length;
    return seconds >= least ? seconds : self->credit / challenger->cost - least;
}

static double credit_share(const AutoEngine *self)
{
    return self->starting_credit > 0 ? 1 : TRIAL_SHARE;
}

static void earn_credit(AutoEngine *self, double seconds)
{
    const double early = fmin(seconds, self->starting_credit);
    self->starting_credit -= early;
    self->credit =
        fmin(self->credit + early + TRIAL_SHARE * (seconds - early), HOPELESS_COST * LONGEST_TRIAL);
}

static void spend_credit(AutoEngine *self, double seconds, double in_advance)
{
    self->advanced += fmin(seconds, in_advance);
    self->credit -= fmax(seconds - in_advance, 0) * self->challenger->cost;
}

static void lose_trial(AutoEngine *self, bool hopeless)
{
    Candidate *loser = self->challenger;
    loser->loaded = false;
    loser->trial_length = fmin(2 * loser->trial_length, LONGEST_TRIAL);
    loser->cost = hopeless ? HOPELESS_COST : 1;
    /* All engines share one memory cap, so the loser is closed if they hold more than half of it.
     */
    if (loser->failed || auto_engine_memory(self) > (uint64_t)self->host->config.memory << 19)
        close_engine(loser);
    self->challenger = next_challenger(self, loser);
}

/* A winner that is behind starts again from the leader's cells. */
static XgStatus win_trial(AutoEngine *self, Task *task)
{
    Candidate *winner = self->challenger;
    if (mpz_cmp(engine_generation(winner->engine), auto_engine_generation(self)) < 0) {
        Pattern *pattern = NULL;
        const XgStatus status = auto_engine_snapshot(self, task, &pattern);
        if (status != XG_OK)
            return status;
        set_start(self, pattern);
        winner->loaded = false;
    }
    Candidate *loser = self->leader;
    loser->trial_length = fmax(loser->trial_length, fmin(self->trial_seconds, LONGEST_TRIAL));
    loser->cost = 1;
    close_engine(loser);
    self->leaves = fmax(self->leaves, 0);
    self->credit = fmin(self->credit, 0);
    self->starting_credit = leaps(winner) ? 0 : self->starting_credit;
    set_leader(self, winner);
    return XG_OK;
}

static XgStatus judge_trial(AutoEngine *self, const Stint *stint, Task *task)
{
    const Candidate *challenger = self->challenger;
    mpz_srcptr reached = engine_generation(challenger->engine);
    const double rate = engine_rate(challenger->engine);
    const double lead = generations_between(auto_engine_generation(self), reached);
    const bool arrived = mpz_cmp(reached, stint->target) >= 0;
    const bool measured = self->trial_seconds >= SHORTEST_TURN;
    if ((measured && rate > WINNING_MARGIN * leader_rate(self)) ||
        (arrived && lead > leader_rate(self) * fmax(self->trial_seconds, SHORTEST_TURN)))
        return win_trial(self, task);
    const bool over_cap = auto_engine_memory(self) > (uint64_t)self->host->config.memory << 20;
    if (over_cap || (arrived && lead <= 0 && measured) ||
        (self->trial_seconds >= challenger->trial_length &&
         advance_left(self, stint) < SHORTEST_TURN))
        lose_trial(self, rate * HOPELESS_RATIO < leader_rate(self));
    return XG_OK;
}

static XgStatus begin_trial(AutoEngine *self, double until, Task *task)
{
    Pattern *pattern = NULL;
    XgStatus status = auto_engine_snapshot(self, task, &pattern);
    Task loading = {.parent = task, .deadline = until};
    if (status == XG_OK)
        status = load(self, self->challenger, pattern, &loading);
    pattern_release(pattern);
    self->trial_seconds = 0;
    return status;
}

static unsigned first_leap(const Stint *stint, unsigned shift)
{
    return stint->max_exponent > shift ? stint->max_exponent - shift : 0;
}

static XgStatus run_trial(AutoEngine *self, const Stint *stint, double seconds, Task *task)
{
    Candidate *challenger = self->challenger;
    const double in_advance = advance_left(self, stint);
    const double began = clock_now();
    XgStatus status = challenger->loaded ? XG_OK : begin_trial(self, began + seconds, task);
    Stint trial = *stint;
    trial.interrupt = true;
    /* A leap shorter than the leader advances in one turn could not show a higher speed. */
    trial.min_exponent = (unsigned)ilogb(fmin(fmax(leader_rate(self) * SHORTEST_TURN, 1), 1e9));
    if (in_advance > ENDLESS_ADVANCE)
        trial.min_exponent = first_leap(stint, TRIAL_LEAP_SHIFT);
    const double running = clock_now();
    /* Short turns let a winner show early, and keep frames coming. */
    trial.until = running + fmin(seconds, fmax(self->trial_seconds / 2, SHORTEST_TURN));
    trial.until = fmin(trial.until, fmax(stint->until, running + SHORTEST_TURN));
    if (status == XG_OK)
        status = engine_run(challenger->engine, &trial, task);
    self->trial_seconds += clock_now() - running;
    spend_credit(self, clock_now() - began, in_advance);
    if (task_cancelled(task))
        return XG_CANCELLED;
    if (status == XG_OK)
        return judge_trial(self, stint, task);
    challenger->failed = status != XG_CANCELLED;
    lose_trial(self, true);
    return XG_OK;
}

/* `wait` is the trial time, in seconds, that the challenger still lacks for its next turn. */
static XgStatus run_leader(AutoEngine *self, const Stint *stint, double wait, Task *task)
{
    XgStatus status = auto_engine_prepare(self, task);
    if (status != XG_OK)
        return status;
    Stint own = *stint;
    const double began = clock_now();
    if (self->challenger) {
        /* The leader stops when the next trial is due, or after one short turn if its speed is
         * still only an estimate. */
        const double due = wait * self->challenger->cost / credit_share(self);
        const bool unmeasured = engine_rate(self->leader->engine) <= 0;
        own.until = fmin(own.until, began + (unmeasured ? 0 : due) + SHORTEST_TURN);
        own.interrupt = leaps(self->leader) && !isfinite(stint->until);
        if (own.interrupt)
            own.min_exponent = first_leap(stint, LEADING_LEAP_SHIFT);
    }
    status = engine_run(self->leader->engine, &own, task);
    earn_credit(self, clock_now() - began);
    return status == XG_OK ? XG_OK : replace_leader(self, status, task);
}

static bool can_run_trial(const AutoEngine *self, const Stint *stint)
{
    const Candidate *challenger = self->challenger;
    return challenger && (!challenger->loaded ||
                          mpz_cmp(engine_generation(challenger->engine), stint->target) < 0);
}

XgStatus auto_engine_run(AutoEngine *self, const Stint *given, Task *task)
{
    XgStatus status = choose_by_size(self, task);
    Stint stint = *given;
    stint.ramp |= self->challenger != NULL;
    self->advanced = 0;
    bool led = false;
    while (status == XG_OK && mpz_cmp(auto_engine_generation(self), stint.target) < 0 &&
           (!led || clock_now() < stint.until)) {
        const double seconds =
            can_run_trial(self, &stint) ? trial_allowance(self, &stint) : -LONGEST_TRIAL;
        if (self->challenger && seconds > 0 && clock_now() < stint.until) {
            status = run_trial(self, &stint, seconds, task);
        } else {
            status = run_leader(self, &stint, fmax(-seconds, 0), task);
            led = self->leader->loaded;
        }
    }
    return status;
}

mpz_srcptr auto_engine_generation(const AutoEngine *self)
{
    return self->leader->loaded ? engine_generation(self->leader->engine) : self->start->generation;
}

const Plugin *auto_engine_leader(const AutoEngine *self)
{
    return self->leader->plugin;
}

uint64_t auto_engine_memory(const AutoEngine *self)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < self->count; i++)
        bytes += self->candidates[i].engine ? engine_memory(self->candidates[i].engine) : 0;
    return bytes;
}
