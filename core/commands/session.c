/* A session's life, and its part in the event loop. */
#include "commands/controller.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* How long the window waits for its first pattern, and for that to be advanced. */
#define FIRST_PATTERN_SECONDS 0.25
#define PROGRESS_SECONDS 0.1

enum { FIRST_VIEW_SIDE = 512 };

static bool listen_to(const Session *session, int descriptor)
{
    struct epoll_event event = {.events = EPOLLIN};
    return epoll_ctl(session->poller, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static XgStatus open_descriptors(Session *session, Task *task)
{
    const Watcher *watcher = session->settings.watcher;
    session->wakeup = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    session->poller = epoll_create1(EPOLL_CLOEXEC);
    if (session->wakeup < 0 || session->poller < 0 || !listen_to(session, session->wakeup) ||
        (watcher && !listen_to(session, watcher_descriptor(watcher))))
        return task_fail(task, "cannot set up the event loop: %s", strerror(errno));
    return XG_OK;
}

/* There is always a pattern: a blank one stands in until the first arrives. */
static XgStatus begin_blank(Session *session, Rule *rule, Task *task)
{
    Pattern *blank = NULL;
    XgStatus status = pattern_new(&(Draft){.store = session->store, .rule = rule}, task, &blank);
    if (status != XG_OK)
        return status;
    session->document.opening = true;
    document_replace(session, blank, CHANGE_SINGLE);
    pattern_release(blank);
    viewing_fit(session, true);
    return XG_OK;
}

static XgStatus begin_first_pattern(Session *session, Task *task)
{
    const SessionOptions *options = session->options;
    bool begun = options->pattern ? files_open_first(session)
                                  : world_make_soup(session, session->state.seed);
    Work *work = work_find(session, WORK_CHANGES, 0);
    if (!begun || (work && !work_await(session, work, FIRST_PATTERN_SECONDS)))
        return task_fail(task, "%s", session->state.message);
    session->document.opening = work_find(session, WORK_CHANGES, 0);
    if (mpz_sgn(options->generations) > 0) {
        char *count = NULL;
        if (gmp_asprintf(&count, "+%Zd", options->generations) < 0)
            return task_out_of_memory(task);
        refresh(session, true);
        session_run(session, COMMAND_GO_TO, count);
        free(count);
        motion_catch_up(session);
        if (options->pattern)
            viewing_fit(session, session->picture.to_field);
    }
    return XG_OK;
}

static XgStatus begin(Session *session, Task *task)
{
    Rule *rule = NULL;
    session->store = store_new();
    XgStatus status =
        session->store ? settings_open(session, task, &rule) : task_out_of_memory(task);
    if (status == XG_OK)
        status = open_descriptors(session, task);
    if (status == XG_OK)
        status = simulation_open(session->wakeup, task, &session->motion.simulation);
    if (status == XG_OK)
        status = begin_blank(session, rule, task);
    rule_release(rule);
    if (status != XG_OK)
        return status;
    session_set_speed(session, session->state.speed);
    autosave_open(session);
    return begin_first_pattern(session, task);
}

XgStatus session_open(const SessionOptions *options, Task *task, Session **session)
{
    Session *self = calloc(1, sizeof *self);
    if (!self)
        return task_out_of_memory(task);
    self->options = options;
    self->wakeup = self->poller = -1;
    SessionState *state = &self->state;
    state->view = (View){.scale = 1, .width = FIRST_VIEW_SIDE, .height = FIRST_VIEW_SIDE};
    state->engine = self->motion.engine;
    state->engine_in_use = self->motion.engine_in_use;
    state->samples = self->samples;
    state->draw_state = 1;
    mpz_inits(state->timeline_start, state->timeline_end, self->motion.target,
              self->motion.measured_from, self->lookout.generation, NULL);
    XgStatus status = begin(self, task);
    if (status != XG_OK) {
        session_close(self);
        return status;
    }
    refresh(self, true);
    *session = self;
    return XG_OK;
}

void session_close(Session *session)
{
    if (!session)
        return;
    session_close_library(session);
    lookout_reset(session);
    autosave_flush(session);
    work_stop_all(session);
    simulation_close(session->motion.simulation);
    dispatch_forget_deferred(session);
    autosave_close(session);
    floating_drop(session);
    viewing_forget_ages(session);
    frame_free(&session->picture.frame);
    document_free(&session->document);
    pattern_release(session->state.pattern);
    settings_close(session);
    store_free(session->store);
    if (session->wakeup >= 0)
        close(session->wakeup);
    if (session->poller >= 0)
        close(session->poller);
    mpz_clears(session->state.timeline_start, session->state.timeline_end, session->motion.target,
               session->motion.measured_from, session->lookout.generation, NULL);
    bytes_free(&session->copy);
    free(session->summary);
    free(session);
}

const SessionState *session_state(const Session *session)
{
    return &session->state;
}

bool session_busy(const Session *session)
{
    return work_find(session, 0, WORK_UNSEEN) || session->deferred_count > 0 ||
           session->motion.seek != SEEK_NONE || session->motion.fallback_engine[0];
}

int session_descriptor(const Session *session)
{
    return session->poller;
}

static double sooner(double one, double other)
{
    return one == 0 || (other != 0 && other < one) ? other : one;
}

double session_deadline(const Session *session)
{
    const SessionState *state = &session->state;
    double deadline = session->autosave.due;
    if (session->settings.watcher)
        deadline = sooner(deadline, watcher_deadline(session->settings.watcher));
    if (session_busy(session) || (state->running && state->speed.pace == PACE_LEAPS))
        deadline = sooner(deadline, session->last_update + PROGRESS_SECONDS);
    return deadline;
}

void session_update(Session *session)
{
    eventfd_t wakeups = 0;
    eventfd_read(session->wakeup, &wakeups);
    session->last_update = clock_now();
    bool changed = motion_collect(session, 0);
    changed |= work_reap(session);
    if (changed)
        refresh(session, true);
    dispatch_deferred(session);
    if (settings_update(session) || refresh_work(session))
        refresh(session, true);
    autosave_update(session);
}
