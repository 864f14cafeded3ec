/* The commands for work that another instance left in a recovery file. */
#include "commands/handlers.h"

#include "tree/soup.h"

typedef struct Restoring {
    Work work;
    int64_t saved_view[SAVED_VALUES];
} Restoring;

static bool within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

static bool restore_view(View *view, const int64_t saved_view[SAVED_VALUES])
{
    int64_t level = saved_view[SAVED_LEVEL];
    int64_t scale = saved_view[SAVED_SCALE];
    if (!within(level, 0, XG_MAX_LEVEL) ||
        !within(scale, 1, level ? VIEW_HALF_STEP_SCALE : VIEW_MAX_SCALE))
        return false;
    for (int axis = 0; axis < 2; axis++)
        if (!within(saved_view[SAVED_X + axis], -XG_REACH, XG_REACH) ||
            !within(saved_view[SAVED_OFFSET_X + axis], 0, scale - 1) ||
            !within(saved_view[SAVED_WIDTH + axis], 1, INT16_MAX))
            return false;
    View restored = {.level = (unsigned)level,
                     .scale = (int)scale,
                     .x = saved_view[SAVED_X],
                     .y = saved_view[SAVED_Y],
                     .offset_x = (int)saved_view[SAVED_OFFSET_X],
                     .offset_y = (int)saved_view[SAVED_OFFSET_Y],
                     .width = (int)saved_view[SAVED_WIDTH],
                     .height = (int)saved_view[SAVED_HEIGHT]};
    view_resize(&restored, view->width, view->height);
    *view = restored;
    return true;
}

static void restore_view_and_field(Session *session, const int64_t saved_view[SAVED_VALUES])
{
    SessionState *state = &session->state;
    if (within(saved_view[SAVED_FIELD_WIDTH], 1, SOUP_MAX_SIDE) &&
        within(saved_view[SAVED_FIELD_HEIGHT], 1, SOUP_MAX_SIDE)) {
        state->field_width = saved_view[SAVED_FIELD_WIDTH];
        state->field_height = saved_view[SAVED_FIELD_HEIGHT];
    }
    if (restore_view(&state->view, saved_view))
        session->viewport.fitted = false;
    else
        viewport_fit(session, false);
}

static XgStatus perform_restore(Work *work, Task *task)
{
    Restoring *restoring = (Restoring *)work;
    return recovery_read(work->path, work->host, work->store, task, &work->result,
                         restoring->saved_view);
}

static bool finish_restore(Session *session, Work *work)
{
    if (!session_replace(session, work->result, CHANGE_SINGLE))
        return false;
    document_mark_unsaved(&session->document);
    restore_view_and_field(session, ((Restoring *)work)->saved_view);
    const AutosaveInput input = session_autosave_input(session);
    autosave_adopt_offer(&session->autosave, &input);
    say(session, "Restored. Save it to keep it");
    return true;
}

static const WorkType RESTORE = {sizeof(Restoring), WORK_CHANGES, perform_restore, finish_restore,
                                 NULL};

static bool do_restore(Session *session)
{
    Work *work = session_new_work(session, &RESTORE, "Restoring", session->autosave.offer->file);
    return work && session_start_work(session, work);
}

static bool do_dismiss_recovery(Session *session)
{
    autosave_delete_offer(&session->autosave);
    return true;
}

static const char *needs_recovery(const Session *session)
{
    return session->autosave.offer ? NULL : "There is no unsaved work to restore";
}

// clang-format off
const Command RECOVERY_COMMANDS[] = {
    {"restore", "Restore Unsaved Work", "Bring back the work that was left unsaved",
     "Ctrl+Shift+r", MENU_FILE, 400, .needs = needs_recovery, .plain = do_restore},
    {"dismiss-recovery", "Discard Unsaved Work", "Delete the recovery file on offer",
     "", MENU_FILE, 405, .needs = needs_recovery, .plain = do_dismiss_recovery},
    {0},
};
// clang-format on
