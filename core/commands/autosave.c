/* Keeping a recovery file up to date, and offering one that another instance left. */
#include "commands/handlers.h"

#include "tree/soup.h"
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Autosave rests so many times as long as it works. */
#define REST_SHARE 20.0
/* How long a rescue waits for the engine's last complete generation. */
#define RESCUE_SECONDS 2.0

typedef struct Recovering {
    Work work;
    const Slot *slot;
    View view;
    int64_t scenery[SCENERY_VALUES];
} Recovering;

/* ---- Saving ---- */

static bool is_out_of_date(const Session *session)
{
    const Autosave *autosave = &session->autosave;
    if (!document_has_work_to_lose(session))
        return autosave->slot;
    return autosave->pattern != session->state.pattern ||
           memcmp(&autosave->view, &session->state.view, sizeof(View)) != 0;
}

void autosave_plan(Session *session)
{
    Autosave *autosave = &session->autosave;
    double interval = (double)session->state.host->config.autosave;
    if (interval <= 0 || autosave->work || autosave->rescued || !is_out_of_date(session)) {
        autosave->due = 0;
        return;
    }
    double due =
        clock_now() + (document_has_work_to_lose(session) ? fmax(interval, autosave->rest) : 0);
    if (autosave->due == 0 || due < autosave->due)
        autosave->due = due;
}

static void describe_scenery(const SessionState *state, int64_t scenery[SCENERY_VALUES])
{
    const View *view = &state->view;
    const int64_t values[SCENERY_VALUES] = {
        view->level,        view->scale,        view->x,     view->y,
        view->offset_x,     view->offset_y,     view->width, view->height,
        state->field_width, state->field_height};
    memcpy(scenery, values, sizeof values);
}

static XgStatus perform_save(Work *work, Task *task)
{
    const Recovering *saving = (Recovering *)work;
    return recovery_write(saving->slot, work->host, work->pattern, saving->scenery, task);
}

static bool finish_save(Session *session, Work *work)
{
    Autosave *autosave = &session->autosave;
    autosave->work = NULL;
    autosave->rest = (clock_now() - work->began) * REST_SHARE;
    if (work->job.status != XG_OK)
        return refuse(session, "Autosave failed: %s",
                      task_message(&work->job.task, work->job.status));
    hold(&autosave->pattern, work->pattern);
    autosave->view = ((Recovering *)work)->view;
    return true;
}

static const WorkType SAVE = {sizeof(Recovering), WORK_UNSEEN, perform_save, finish_save, NULL};

static void delete_own_file(Autosave *autosave)
{
    slot_delete(autosave->slot);
    autosave->slot = NULL;
    hold(&autosave->pattern, NULL);
}

static void stop_saving(Session *session, Work **saving)
{
    Work *work = *saving;
    *saving = NULL;
    work_abandon(work);
    if (work)
        work_await(session, work, INFINITY);
}

/* Makes the slot if there is none. NULL, with a message, on failure. */
static Work *start_saving(Session *session, const WorkType *type, Slot **slot)
{
    Task task = {0};
    XgStatus status = *slot ? XG_OK : slot_create(&task, slot);
    if (status != XG_OK) {
        refresh(session, refuse(session, "Autosave failed: %s", task_message(&task, status)));
        return NULL;
    }
    Recovering *saving = work_new(session, type, "Autosaving", NULL);
    if (!saving)
        return NULL;
    saving->slot = *slot;
    saving->view = session->state.view;
    describe_scenery(&session->state, saving->scenery);
    work_start(session, &saving->work);
    return &saving->work;
}

void autosave_update(Session *session)
{
    Autosave *autosave = &session->autosave;
    if (autosave->due == 0 || clock_now() < autosave->due)
        return;
    autosave->due = 0;
    if (document_has_work_to_lose(session))
        autosave->work = start_saving(session, &SAVE, &autosave->slot);
    else
        delete_own_file(autosave);
}

/* ---- Edits that another pattern replaces ---- */

static bool finish_aside(Session *session, Work *work)
{
    session->autosave.aside.work = NULL;
    return work->job.status == XG_OK ||
           refuse(session, "Autosave failed: %s", task_message(&work->job.task, work->job.status));
}

static const WorkType SET_ASIDE = {sizeof(Recovering), WORK_UNSEEN, perform_save, finish_aside,
                                   NULL};

void autosave_set_aside(Session *session, uint64_t next_edit)
{
    Aside *aside = &session->autosave.aside;
    uint64_t edit = session->document.lineage.edit;
    if (!session->state.unsaved || edit == next_edit)
        return;
    stop_saving(session, &aside->work);
    aside->edit = edit;
    aside->work = start_saving(session, &SET_ASIDE, &aside->slot);
}

void autosave_flush(Session *session)
{
    if (session->autosave.aside.work)
        work_await(session, session->autosave.aside.work, INFINITY);
}

void autosave_take_back(Session *session, uint64_t next_edit)
{
    Autosave *autosave = &session->autosave;
    if (!autosave->aside.slot || autosave->aside.edit != next_edit)
        return;
    autosave_flush(session);
    stop_saving(session, &autosave->work);
    delete_own_file(autosave);
    autosave->slot = autosave->aside.slot;
    autosave->aside = (Aside){0};
    autosave->due = 0;
}

/* ---- Rescuing ---- */

static void stop_where_it_is(Session *session)
{
    double until = clock_now() + RESCUE_SECONDS;
    session->state.pause_when_settled = false;
    motion_collect(session, 0);
    simulation_interrupt(session->motion.simulation);
    while ((session->state.running || session->motion.seek != SEEK_NONE) && clock_now() < until)
        motion_collect(session, until - clock_now());
    motion_halt(session);
}

XgStatus session_rescue(Session *session, Task *task, const char **path)
{
    Autosave *autosave = &session->autosave;
    *path = NULL;
    if (work_find(session, WORK_CHANGES, 0))
        session->state.running = false; /* the engine is waiting for that, and has nothing newer */
    stop_where_it_is(session);
    session_close_library(session);
    lookout_reset(session);
    autosave_flush(session);
    work_stop_all(session);
    autosave->work = NULL;
    if (!document_has_work_to_lose(session)) {
        const Slot *aside = autosave->aside.slot;
        *path = aside && access(aside->file, F_OK) == 0 ? aside->file : NULL;
        return XG_OK;
    }
    /* If this save fails, the last autosave is still better than nothing. */
    autosave->rescued = true;
    int64_t scenery[SCENERY_VALUES];
    describe_scenery(&session->state, scenery);
    XgStatus status = autosave->slot ? XG_OK : slot_create(task, &autosave->slot);
    if (status == XG_OK)
        status = recovery_write(autosave->slot, session->state.host, session->state.pattern,
                                scenery, task);
    if (status == XG_OK)
        *path = autosave->slot->file;
    return status;
}

/* ---- Restoring ---- */

void autosave_open(Session *session)
{
    Autosave *autosave = &session->autosave;
    autosave->offer = slot_take_abandoned();
    struct tm local;
    if (autosave->offer && localtime_r(&autosave->offer->written.tv_sec, &local))
        strftime(autosave->offer_text, sizeof autosave->offer_text,
                 "Unsaved work from %d %b, %H:%M", &local);
}

static bool within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

static bool restore_view(View *view, const int64_t scenery[SCENERY_VALUES])
{
    int64_t level = scenery[SCENERY_LEVEL];
    int64_t scale = scenery[SCENERY_SCALE];
    if (!within(level, 0, XG_MAX_LEVEL) || !within(scale, 1, level ? 1 : VIEW_MAX_SCALE))
        return false;
    for (int axis = 0; axis < 2; axis++)
        if (!within(scenery[SCENERY_X + axis], -XG_REACH, XG_REACH) ||
            !within(scenery[SCENERY_OFFSET_X + axis], 0, scale - 1) ||
            !within(scenery[SCENERY_WIDTH + axis], 1, INT16_MAX))
            return false;
    View restored = {.level = (unsigned)level,
                     .scale = (int)scale,
                     .x = scenery[SCENERY_X],
                     .y = scenery[SCENERY_Y],
                     .offset_x = (int)scenery[SCENERY_OFFSET_X],
                     .offset_y = (int)scenery[SCENERY_OFFSET_Y],
                     .width = (int)scenery[SCENERY_WIDTH],
                     .height = (int)scenery[SCENERY_HEIGHT]};
    view_resize(&restored, view->width, view->height);
    *view = restored;
    return true;
}

static void restore_scenery(Session *session, const int64_t scenery[SCENERY_VALUES])
{
    SessionState *state = &session->state;
    if (within(scenery[SCENERY_FIELD_WIDTH], 1, SOUP_MAX_SIDE) &&
        within(scenery[SCENERY_FIELD_HEIGHT], 1, SOUP_MAX_SIDE)) {
        state->field_width = scenery[SCENERY_FIELD_WIDTH];
        state->field_height = scenery[SCENERY_FIELD_HEIGHT];
    }
    if (restore_view(&state->view, scenery))
        session->picture.fitted = false;
    else
        viewing_fit(session, false);
}

static XgStatus perform_restore(Work *work, Task *task)
{
    Recovering *restoring = (Recovering *)work;
    return recovery_read(work->path, work->host, work->store, task, &work->result,
                         restoring->scenery);
}

/* The offered file becomes this instance's own, so the work is never without one. */
static bool finish_restore(Session *session, Work *work)
{
    Autosave *autosave = &session->autosave;
    Document *document = &session->document;
    stop_saving(session, &autosave->work);
    if (!document_replace(session, work->result, CHANGE_SINGLE))
        return false;
    hold(&document->kept, NULL);
    document->lineage.edit = document->lineage.start_edit = ++document->last_number;
    restore_scenery(session, ((Recovering *)work)->scenery);
    delete_own_file(autosave);
    autosave->slot = autosave->offer;
    autosave->offer = NULL;
    hold(&autosave->pattern, work->result);
    autosave->view = session->state.view;
    autosave->due = 0;
    say(session, "Restored. Save it to keep it");
    return true;
}

static const WorkType RESTORE = {sizeof(Recovering), WORK_CHANGES, perform_restore, finish_restore,
                                 NULL};

bool do_restore(Session *session)
{
    Work *work = work_new(session, &RESTORE, "Restoring", session->autosave.offer->file);
    return work && work_start(session, work);
}

bool do_dismiss_recovery(Session *session)
{
    slot_delete(session->autosave.offer);
    session->autosave.offer = NULL;
    return true;
}

/* Only a quit, at which the user was asked, or a rescue that found nothing gives the file up. */
void autosave_close(Session *session)
{
    Autosave *autosave = &session->autosave;
    if (autosave->slot && (session->state.finished || !document_has_work_to_lose(session)))
        slot_delete(autosave->slot);
    else
        slot_release(autosave->slot);
    /* Of edits that were set aside, only an answer of "discard" is the user's word. */
    if (session->state.finished && session->state.unsaved)
        slot_delete(autosave->aside.slot);
    else
        slot_release(autosave->aside.slot);
    slot_release(autosave->offer);
    pattern_release(autosave->pattern);
}
