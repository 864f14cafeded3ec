/* The commands that move through time. */
#include "commands/handlers.h"

#include "base/number.h"
#include <math.h>
#include <string.h>

bool do_run(Session *session)
{
    SessionState *state = &session->state;
    Motion *motion = &session->motion;
    if (motion->seek == SEEK_GO_TO) {
        simulation_interrupt(motion->simulation);
    } else if (state->floating) {
        return do_place(session, NULL);
    } else if (state->running) {
        motion_halt(session);
    } else {
        timeline_branch(&session->document.timeline, state->pattern->generation);
        state->running = true;
        motion->seek = SEEK_NONE;
        motion->recorded = false;
        motion_drive(session);
        lookout_check(session);
    }
    return true;
}

static void begin_seek(Session *session, SeekKind kind, const mpz_t generation)
{
    if (session->motion.seek != kind)
        session->motion.recorded = false;
    lookout_reset(session);
    motion_seek(session, kind, generation);
}

static bool seek_within_history(Session *session, SeekKind kind, const mpz_t generation)
{
    if (mpz_cmp(generation, session->state.timeline_start) >= 0) {
        begin_seek(session, kind, generation);
        return true;
    }
    char number[NUMBER_SHORT_SIZE];
    number_abbreviate(session->state.timeline_start, number);
    return refuse(session, "The history begins at generation %s", number);
}

/* Steps count from where the last one is heading, so none of a quick series is lost. */
static bool step_by(Session *session, SeekKind kind, int generations)
{
    const Motion *motion = &session->motion;
    bool under_way = motion->seek == SEEK_STEP || motion->seek == SEEK_BACK;
    mpz_t target;
    mpz_init_set_si(target, generations);
    mpz_add(target, target, under_way ? motion->target : session->state.pattern->generation);
    bool begun = seek_within_history(session, kind, target);
    mpz_clear(target);
    return begun;
}

bool do_step(Session *session)
{
    return step_by(session, SEEK_STEP, 1);
}

bool do_step_back(Session *session)
{
    return step_by(session, SEEK_BACK, -1);
}

bool do_go_to(Session *session, const char *argument)
{
    argument += strspn(argument, " ");
    int sign = (*argument == '+') - (*argument == '-');
    mpz_srcptr now = session->state.pattern->generation;
    Task task = {0};
    mpz_t target;
    mpz_init(target);
    XgStatus status = number_parse(argument + (sign != 0), &task, target);
    if (sign != 0) {
        mpz_mul_si(target, target, sign);
        mpz_add(target, target, now);
    }
    bool begun = status == XG_OK ? seek_within_history(session, SEEK_GO_TO, target)
                                 : refuse_for(session, &task, status);
    mpz_clear(target);
    return begun;
}

void session_scrub(Session *session, double position)
{
    enum { PRECISION = 30 };
    const SessionState *state = &session->state;
    if (dispatch_is_free(session)) {
        mpz_t target;
        mpz_init(target);
        mpz_sub(target, state->timeline_end, state->timeline_start);
        mpz_mul_ui(target, target, (unsigned long)ldexp(fmin(1, fmax(0, position)), PRECISION));
        mpz_add_ui(target, target, 1UL << (PRECISION - 1));
        mpz_fdiv_q_2exp(target, target, PRECISION);
        mpz_add(target, target, state->timeline_start);
        begin_seek(session, SEEK_SCRUB, target);
        mpz_clear(target);
    }
    refresh(session, true);
}

bool do_hyperspeed(Session *session)
{
    session->motion.measured_at = session->state.measured_speed = 0;
    simulation_set_speed(session->motion.simulation, session->state.speed,
                         session->state.hyperspeed);
    return true;
}

void session_set_speed(Session *session, Speed speed)
{
    session->state.speed = speed;
    session->state.hyperspeed = false;
    refresh(session, do_hyperspeed(session));
}

bool do_change_speed(Session *session, int faster)
{
    Speed speed = session->state.speed;
    session_set_speed(session, faster ? speed_faster(speed) : speed_slower(speed));
    return true;
}

bool do_speed(Session *session, const char *argument)
{
    Task task = {0};
    Speed speed;
    XgStatus status = speed_parse(argument, &task, &speed);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    session_set_speed(session, speed);
    return true;
}

static void cancel_work(Session *session)
{
    for (Work *work; (work = work_find(session, 0, WORK_UNSEEN));)
        work_abandon(work);
    dispatch_forget_deferred(session);
    session->document.opening = false;
    motion_drive(session);
    say(session, "Cancelled");
}

bool do_cancel(Session *session)
{
    SessionState *state = &session->state;
    if (work_find(session, 0, WORK_UNSEEN))
        cancel_work(session);
    else if (session->motion.seek == SEEK_GO_TO)
        simulation_interrupt(session->motion.simulation);
    else if (state->floating)
        floating_drop(session);
    else if (state->running || session->motion.seek != SEEK_NONE)
        motion_halt(session);
    else
        state->has_selection = false;
    return true;
}
