/* The commands that move through time. */
#include "commands/floating.h"

#include "base/number.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool do_run(Session *session)
{
    SessionState *state = &session->state;
    Motion *motion = &session->motion;
    if (motion->seek == SEEK_GO_TO) {
        simulation_interrupt(motion->simulation);
    } else if (state->floating) {
        return floating_place(session, NULL);
    } else if (state->running) {
        session_halt(session);
    } else {
        session_start_run(session);
    }
    return true;
}

static bool do_pause(Session *session)
{
    session_halt(session);
    return true;
}

static void begin_seek(Session *session, SeekKind kind, const mpz_t generation)
{
    if (session->motion.seek != kind)
        session->motion.recorded = false;
    settle_watch_reset(&session->settle_watch);
    session_seek(session, kind, generation);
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
static bool step_by(Session *session, SeekKind kind, int direction)
{
    const Motion *motion = &session->motion;
    bool under_way = motion->seek == SEEK_STEP || motion->seek == SEEK_BACK;
    mpz_t target;
    mpz_init(target);
    number_set_signed(target, direction * motion->step_size);
    mpz_srcptr from = under_way ? motion->target : session->state.pattern->generation;
    mpz_srcptr start = session->state.timeline_start;
    mpz_add(target, target, from);
    if (mpz_cmp(target, start) < 0 && mpz_cmp(from, start) > 0)
        mpz_set(target, start);
    bool begun = seek_within_history(session, kind, target);
    mpz_clear(target);
    return begun;
}

static bool do_step(Session *session)
{
    return step_by(session, SEEK_STEP, 1);
}

static bool do_step_back(Session *session)
{
    return step_by(session, SEEK_BACK, -1);
}

/* The argument is "1000", "1e6" or "2^100". With a sign, it counts from the present. */
static bool do_go_to(Session *session, const char *argument)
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

bool read_generations(Session *session, const char *text, int64_t *count)
{
    Task task = {0};
    mpz_t number;
    mpz_init(number);
    const XgStatus status = number_parse(text, &task, number);
    const bool fits = number_get_signed(number, count) && *count >= 1 && *count <= XG_REACH;
    mpz_clear(number);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    return fits || refuse(session, "That takes 1 to 2^62 generations");
}

static bool do_step_size(Session *session, const char *argument)
{
    int64_t size = 0;
    if (!read_generations(session, argument, &size))
        return false;
    session->motion.step_size = size;
    if (session->motion.running)
        session_start_run(session);
    return true;
}

static void step_size_value(const Session *session, char *text, size_t size)
{
    snprintf(text, size, "%" PRId64, session->motion.step_size);
}

static bool do_make_start(Session *session)
{
    return session_make_start(session, session->state.pattern);
}

static bool start_at(Session *session, mpz_srcptr generation)
{
    Draft draft = pattern_draft(session->state.pattern);
    const unsigned phases = draft.rule->run.phases;
    if (mpz_fdiv_ui(generation, phases) != mpz_fdiv_ui(draft.generation, phases))
        return refuse(session,
                      "This rule repeats every %u generations, so the generation can "
                      "change only by a multiple of that",
                      phases);
    draft.generation = generation;
    Task task = {0};
    Pattern *renumbered = NULL;
    const XgStatus status = pattern_new(&draft, &task, &renumbered);
    const bool done = status == XG_OK ? session_make_start(session, renumbered)
                                      : refuse_for(session, &task, status);
    pattern_release(renumbered);
    return done;
}

static bool do_set_generation(Session *session, const char *argument)
{
    Task task = {0};
    mpz_t generation;
    mpz_init(generation);
    const XgStatus status = number_parse(argument, &task, generation);
    const bool done =
        status == XG_OK ? start_at(session, generation) : refuse_for(session, &task, status);
    mpz_clear(generation);
    return done;
}

void session_scrub(Session *session, double position)
{
    enum { PRECISION = 30 };
    const SessionState *state = &session->state;
    if (session_is_free(session)) {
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

static bool do_hyperspeed(Session *session)
{
    motion_set_speed(&session->motion, session->state.speed, session->state.hyperspeed);
    return true;
}

void session_set_speed(Session *session, Speed speed)
{
    session->state.speed = speed;
    session->state.hyperspeed = false;
    refresh(session, do_hyperspeed(session));
}

static bool do_change_speed(Session *session, int faster)
{
    Speed speed = session->state.speed;
    session_set_speed(session, faster ? speed_faster(speed) : speed_slower(speed));
    return true;
}

static bool do_speed(Session *session, const char *argument)
{
    Task task = {0};
    Speed speed;
    XgStatus status = speed_parse(argument, &task, &speed);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    session_set_speed(session, speed);
    return true;
}

static void speed_value(const Session *session, char *text, size_t size)
{
    char speed[SPEED_TEXT_SIZE];
    speed_format(session->state.speed, speed);
    snprintf(text, size, "%s", speed);
}

static const char *run_label(const Session *session)
{
    const SessionState *state = &session->state;
    if (state->advancing)
        return "Pause";
    return mpz_cmp(state->pattern->generation, session->document.start->generation) ? "Resume"
                                                                                    : "Start";
}

static const char *needs_past(const Session *session)
{
    return mpz_cmp(session->state.pattern->generation, session->state.timeline_start) > 0 ||
                   session->motion.seek == SEEK_STEP
               ? NULL
               : "There is no earlier generation to go back to";
}

// clang-format off
const Command RUNNING_COMMANDS[] = {
    {"run", "Start", "Start, pause or resume; or place a floating paste",
     "Return", MENU_RUN, 100, .plain = do_run, .label_now = run_label,
     .flags = COMMAND_NO_CELLS},
    {"pause", "Pause", "Pause if the pattern is running, and otherwise do nothing",
     "", MENU_RUN, 102, .flags = COMMAND_UNLISTED, .plain = do_pause},
    {"step", "Step", "Go forward one generation, or the step size",
     "space", MENU_RUN, 105, .plain = do_step, .flags = COMMAND_STEPS},
    {"step-back", "Step Back", "Go back one generation, or the step size",
     "BackSpace", MENU_RUN, 110, .needs = needs_past, .plain = do_step_back,
     .flags = COMMAND_STEPS},
    {"go-to", "Go to Generation...", "Run or go back to any generation",
     "Ctrl+g", MENU_RUN, 120, .argument = "GENERATION", .request = REQUEST_TEXT,
     .prompt = "Generation, such as 1000, 1e6, 2^100 or +50", .with_text = do_go_to},
    {"step-size", "Step Size...", "Set the generations in a step, also when running",
     "n", MENU_RUN, 125, .argument = "N", .request = REQUEST_TEXT,
     .prompt = "Generations in a step, such as 1 or 30", .with_text = do_step_size,
     .value = step_size_value},
    {"make-start", "Make This the Start", "Let Restart return to the pattern as it is now",
     "", MENU_RUN, 160, .plain = do_make_start},
    {"set-generation", "Set Generation...", "Renumber the present generation, and make it the start",
     "", MENU_RUN, 165, .argument = "N", .request = REQUEST_TEXT,
     .prompt = "The number that this generation is to have", .with_text = do_set_generation},
    {"faster", "Faster", "Run faster",
     "plus equal", MENU_RUN, 200, .varied = do_change_speed, .variant = true,
     .flags = COMMAND_NO_CELLS},
    {"slower", "Slower", "Run slower",
     "minus", MENU_RUN, 205, .varied = do_change_speed, .variant = false,
     .flags = COMMAND_NO_CELLS},
    {"speed", "Speed...", "Set the speed exactly",
     "", MENU_RUN, 210, .argument = "SPEED", .request = REQUEST_TEXT,
     .prompt = "Generations a second, or 5 s, max or 2^10", .with_text = do_speed,
     .value = speed_value, .flags = COMMAND_NO_CELLS},
    {"hyperspeed", "Hyperspeed", "Take ever longer steps while the engine keeps up",
     "h", MENU_RUN, 215, .toggle = offsetof(SessionState, hyperspeed), .plain = do_hyperspeed,
     .flags = COMMAND_NO_CELLS},
    {0},
};
// clang-format on
