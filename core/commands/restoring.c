/* The commands that bring work back: from a recovery file that another instance left, or from a
 * future that the timeline has dropped. */
#include "commands/handlers.h"

#include "base/number.h"
#include "session/later_edits.h"
#include "tree/soup.h"

typedef struct Restoring {
    Work work;
    int64_t saved_view[SAVED_VALUES];
    uint64_t offer_serial;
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
    /* If newer work has come on offer meanwhile, that offer stands. */
    if (((Restoring *)work)->offer_serial == session->autosave.offer.serial)
        autosave_adopt_offer(&session->autosave, &input);
    say(session, "Restored. Save it to keep it");
    return true;
}

static const WorkType RESTORE = {sizeof(Restoring), WORK_CHANGES, perform_restore, finish_restore,
                                 NULL};

static bool do_restore(Session *session)
{
    const RecoveryOffer *offer = &session->autosave.offer;
    Restoring *restoring = session_new_work(session, &RESTORE, "Restoring", offer->slot->file);
    if (!restoring)
        return false;
    restoring->offer_serial = offer->serial;
    return session_start_work(session, &restoring->work);
}

static bool do_dismiss_recovery(Session *session)
{
    if (session->autosave.offer.slot->in_use)
        say(session, "That work is left to the xglider that is still running");
    autosave_delete_offer(&session->autosave);
    return true;
}

static const char *needs_recovery(const Session *session)
{
    return session->autosave.offer.slot ? NULL : "There is no unsaved work to restore";
}

static bool do_undo_to_edit(Session *session, const char *argument)
{
    Task task = {0};
    mpz_t generation;
    mpz_init(generation);
    const XgStatus status = number_parse(argument, &task, generation);
    size_t steps = steps_back_to_edit(&session->document, generation);
    mpz_clear(generation);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    if (steps == 0)
        return refuse(session, "The undo history has no edit at generation %s", argument);
    session_drop_floating(session);
    while (steps > 0 && session_travel(session, false))
        steps--;
    return steps == 0;
}

// clang-format off
const Command RECOVERY_COMMANDS[] = {
    {"restore", "Restore Unsaved Work", "Bring back the work that was left unsaved",
     "Ctrl+Shift+r", MENU_FILE, 400, .needs = needs_recovery, .plain = do_restore},
    {"dismiss-recovery", "Discard Unsaved Work", "Delete the recovery file on offer",
     "", MENU_FILE, 405, .needs = needs_recovery, .plain = do_dismiss_recovery},
    {"undo-to-edit", "Undo to an Edit...", "Undo as far as the edit that was made at a generation",
     "", MENU_EDIT, 110, .argument = "GENERATION", .request = REQUEST_TEXT,
     .flags = COMMAND_UNLISTED, .with_text = do_undo_to_edit},
    {0},
};
// clang-format on
