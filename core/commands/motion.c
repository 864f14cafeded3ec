/* Orders to the simulation, and what its reports mean for the session. */
#include "commands/controller.h"

#include "run/universe.h"
#include <stdio.h>
#include <string.h>

/* A step usually lands within this, and the command after it then applies to its result. */
#define STEP_GRACE 0.1
/* Replaying this much of a run is not noticed, so checkpoints need be no closer. */
#define CHECKPOINT_SECONDS 0.1
#define MEASURE_SECONDS 1.0

/* A replay that steps back leaves a checkpoint with this share of its way still to go, again and
 * again until it is this near, so that the steps back after it are short. */
enum { LEG_SHARE = 16, LEG_NEAR = 64 };

/* The nearest known pattern that leads to a generation. */
static Pattern *source_for(const Session *session, const mpz_t generation)
{
    Pattern *present = session->state.pattern;
    Pattern *checkpoint = timeline_before(&session->document.timeline, generation);
    bool present_is_nearer = mpz_cmp(present->generation, generation) <= 0 &&
                             mpz_cmp(present->generation, checkpoint->generation) >= 0;
    return present_is_nearer ? present : checkpoint;
}

static void plan_leg(const Motion *motion, const Pattern *from, mpz_t leg)
{
    mpz_sub(leg, motion->target, from->generation);
    if (motion->seek == SEEK_BACK && mpz_cmp_ui(leg, LEG_NEAR) > 0)
        mpz_fdiv_q_ui(leg, leg, LEG_SHARE);
    else
        mpz_set_ui(leg, 0);
    mpz_sub(leg, motion->target, leg);
}

void motion_drive(Session *session)
{
    Motion *motion = &session->motion;
    mpz_t leg;
    mpz_init(leg);
    Order order = {.host = session->state.host,
                   .engine = motion->engine,
                   .from = session->state.pattern,
                   .target = leg,
                   .try_engine = motion->fallback_engine[0]};
    if (motion->seek != SEEK_NONE && !timeline_before(&session->document.timeline, motion->target))
        motion->seek = SEEK_NONE; /* the timeline has had to give that part up */
    if (motion->seek != SEEK_NONE) {
        order.goal = GOAL_REACH;
        order.from = source_for(session, motion->target);
        plan_leg(motion, order.from, leg);
    } else if (session->state.running && !work_find(session, WORK_CHANGES, 0)) {
        order.goal = GOAL_RUN;
    }
    if (!session->state.running)
        session->state.measured_speed = motion->measured_at = 0;
    simulation_order(motion->simulation, &order);
    mpz_clear(leg);
}

void motion_halt(Session *session)
{
    session->state.running = false;
    session->motion.seek = SEEK_NONE;
    timeline_add(&session->document.timeline, session->state.pattern);
    motion_drive(session);
}

static void arrive(Session *session, Pattern *pattern)
{
    Motion *motion = &session->motion;
    if (mpz_cmp(pattern->generation, session->state.pattern->generation) == 0)
        return;
    if (!motion->recorded)
        document_record(session, motion->seek == SEEK_SCRUB ? CHANGE_SCRUB : CHANGE_SINGLE);
    motion->recorded = true;
    document_show(session, pattern);
}

void motion_seek(Session *session, SeekKind kind, const mpz_t generation)
{
    Motion *motion = &session->motion;
    Timeline *timeline = &session->document.timeline;
    bool stepping_on = kind == SEEK_STEP && motion->seek == SEEK_STEP;
    mpz_set(motion->target, generation);
    if (stepping_on)
        return; /* the step under way is not thrown away, and its report orders the rest */
    session->state.running = false;
    motion->seek = kind;
    motion->seek_began = clock_now();
    timeline_add(timeline, session->state.pattern);
    if (kind == SEEK_STEP || kind == SEEK_GO_TO)
        timeline_branch(timeline, session->state.pattern->generation);
    Pattern *known = timeline_before(timeline, motion->target);
    if (known && mpz_cmp(known->generation, motion->target) == 0) {
        arrive(session, known);
        motion->seek = SEEK_NONE;
    }
    motion_drive(session);
}

static void measure_speed(Session *session, const SimulationReport *report)
{
    Motion *motion = &session->motion;
    double seconds = report->time - motion->measured_at;
    double enough = session->state.measured_speed > 0 ? MEASURE_SECONDS : MEASURE_SECONDS / 4;
    if (motion->measured_at > 0) {
        if (seconds < enough)
            return;
        mpz_sub(motion->measured_from, report->pattern->generation, motion->measured_from);
        session->state.measured_speed = rough_count(motion->measured_from) / seconds;
    }
    motion->measured_at = report->time;
    mpz_set(motion->measured_from, report->pattern->generation);
}

static void take_run_report(Session *session, const SimulationReport *report)
{
    Motion *motion = &session->motion;
    if (report->pattern) {
        arrive(session, report->pattern);
        measure_speed(session, report);
        if (report->time - motion->last_checkpoint >= CHECKPOINT_SECONDS) {
            motion->last_checkpoint = report->time;
            timeline_add(&session->document.timeline, report->pattern);
            document_trim(session);
        }
    }
    if (report->finished)
        motion_halt(session);
    else
        lookout_check(session);
}

static void take_seek_report(Session *session, const SimulationReport *report)
{
    Motion *motion = &session->motion;
    if (!report->finished)
        return;
    bool there = false;
    if (report->pattern) {
        mpz_srcptr reached = report->pattern->generation;
        there = mpz_cmp(reached, motion->target) == 0;
        /* A replay that stops short is further from the user's aim than where they were. */
        if (there || mpz_cmp(reached, session->state.pattern->generation) > 0)
            arrive(session, report->pattern);
        timeline_add(&session->document.timeline, report->pattern);
    }
    if (there || report->status != XG_OK) {
        motion->seek = SEEK_NONE;
        document_trim(session);
    }
    motion_drive(session);
}

static void take_engine_verdict(Session *session, const SimulationReport *report)
{
    Motion *motion = &session->motion;
    if (report->engine_refused) {
        refuse(session, "Staying with %s, as %s cannot hold this pattern: %s",
               motion->fallback_engine, motion->engine, report->message);
        memcpy(motion->engine, motion->fallback_engine, sizeof motion->engine);
    } else if (report->engine[0]) {
        memcpy(motion->engine_in_use, report->engine, sizeof motion->engine_in_use);
        motion->engine_memory = report->memory;
    }
    if (report->engine_accepted || report->engine_refused)
        motion->fallback_engine[0] = '\0';
}

bool motion_collect(Session *session, double seconds)
{
    SimulationReport report;
    if (!simulation_collect(session->motion.simulation, seconds, &report))
        return false;
    take_engine_verdict(session, &report);
    if (report.engine_refused) {
        motion_drive(session);
        return true;
    }
    if (report.finished && report.status == XG_CANCELLED)
        say(session, "Stopped");
    else if (report.finished && report.status != XG_OK)
        refuse(session, "%s", report.message);
    if (session->motion.seek != SEEK_NONE)
        take_seek_report(session, &report);
    else if (session->state.running)
        take_run_report(session, &report);
    pattern_release(report.pattern);
    return true;
}

void motion_catch_up(Session *session)
{
    const Motion *motion = &session->motion;
    motion_collect(session, 0);
    while (motion->seek != SEEK_NONE && clock_now() < motion->seek_began + STEP_GRACE)
        motion_collect(session, motion->seek_began + STEP_GRACE - clock_now());
}

bool motion_check_engine(Session *session)
{
    Motion *motion = &session->motion;
    Task task = {0};
    Universe *universe = NULL;
    XgStatus status = universe_open(session->state.host, motion->engine, session->state.pattern,
                                    &task, &universe);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    snprintf(motion->engine_in_use, sizeof motion->engine_in_use, "%s", universe_engine(universe));
    universe_close(universe);
    return true;
}

bool motion_set_engine(Session *session, const char *engine)
{
    Motion *motion = &session->motion;
    Task task = {0};
    XgStatus status =
        universe_check(session->state.host, engine, session->state.pattern->rule, &task);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    if (strcmp(engine, motion->engine) == 0)
        return true;
    if (!motion->fallback_engine[0])
        memcpy(motion->fallback_engine, motion->engine, sizeof motion->engine);
    snprintf(motion->engine, sizeof motion->engine, "%s", engine);
    motion_drive(session);
    return true;
}
