/* Running a command: whether it may run, when, and with what. */
#include "commands/handlers.h"

#include <stdlib.h>
#include <string.h>

/* Why a command is disabled, or NULL. */
static const char *obstacle(const Session *session, Need need)
{
    const SessionState *state = &session->state;
    const History *history = &session->document.history;
    switch (need) {
    case NEED_SELECTION:
        return state->has_selection ? NULL : "Select some cells first";
    case NEED_CELLS_IN_HAND:
        return state->has_selection || state->floating ? NULL : "Select or paste some cells first";
    case NEED_FLOATING:
        return state->floating ? NULL : "There is no paste to place";
    case NEED_UNDO:
        return history->past > 0 || state->floating ? NULL : "There is nothing to undo";
    case NEED_REDO:
        return history->past < history->count ? NULL : "There is nothing to redo";
    case NEED_PAST:
        return mpz_cmp(state->pattern->generation, state->timeline_start) > 0 ||
                       session->motion.seek == SEEK_STEP
                   ? NULL
                   : "There is no earlier generation to go back to";
    case NEED_RECOVERY:
        return session->autosave.offer ? NULL : "There is no unsaved work to restore";
    case NEED_STATES:
        return state->pattern->rule->run.states > 2 ? NULL : "This rule has only one live state";
    case NEED_NOTHING:
        break;
    }
    return NULL;
}

bool session_enabled(const Session *session, CommandId id)
{
    return !obstacle(session, entry_get(id)->need);
}

bool session_checked(const Session *session, CommandId id)
{
    const Entry *entry = entry_get(id);
    if (entry->varied == do_tool)
        return session->state.tool == (Tool)entry->variant;
    return entry->toggle && *((const bool *)&session->state + entry->toggle);
}

const char *session_label(const Session *session, CommandId id)
{
    const SessionState *state = &session->state;
    if (id != COMMAND_RUN)
        return command_get(id)->label;
    if (state->advancing)
        return "Pause";
    return mpz_cmp(state->pattern->generation, session->document.start->generation) ? "Resume"
                                                                                    : "Start";
}

Request session_take_request(Session *session)
{
    Request request = session->request;
    session->request = (Request){REQUEST_NONE, COMMAND_NONE};
    return request;
}

static bool raise_request(Session *session, CommandId id)
{
    session->request = (Request){command_get(id)->request, id};
    return true;
}

static bool quit(Session *session, const char *argument)
{
    if (session->state.unsaved && !(argument && strcmp(argument, "discard") == 0))
        return raise_request(session, COMMAND_QUIT);
    session->state.finished = true;
    return true;
}

static bool execute(Session *session, CommandId id, const char *argument)
{
    const Entry *entry = entry_get(id);
    const Document *document = &session->document;
    const char *why_not = obstacle(session, entry->need);
    if (why_not)
        return refuse(session, "%s", why_not);
    if (id == COMMAND_QUIT)
        return quit(session, argument);
    if (id == COMMAND_SAVE && !argument && session->state.path && document->format)
        return session_save(session, id, document->path, document->format);
    if (entry->toggle)
        *((bool *)&session->state + entry->toggle) = !session_checked(session, id);
    if (entry->plain)
        return entry->plain(session);
    if (entry->varied)
        return entry->varied(session, entry->variant);
    if (entry->with_text && (argument || entry->command.request == REQUEST_NONE))
        return entry->with_text(session, argument);
    return entry->toggle || raise_request(session, id);
}

/* Whether a command means something different after a change of the pattern than before it. */
static bool keeps_its_turn(CommandId id)
{
    Menu menu = command_get(id)->menu;
    return menu != MENU_VIEW && menu != MENU_HELP && id != COMMAND_CANCEL && id != COMMAND_QUIT;
}

static bool must_wait(const Session *session, CommandId id)
{
    if (id == COMMAND_QUIT)
        return work_find(session, WORK_WRITES, 0);
    return keeps_its_turn(id) && work_find(session, WORK_CHANGES, 0);
}

static bool defer(Session *session, CommandId id, const char *argument)
{
    char *copy = argument ? strdup(argument) : NULL;
    if (session->deferred_count == MAX_DEFERRED || (argument && !copy)) {
        free(copy);
        return refuse(session, "Still busy: wait, or cancel that first");
    }
    session->deferred[session->deferred_count++] = (Deferred){id, copy};
    return true;
}

static bool run_now(Session *session, CommandId id, const char *argument)
{
    if (keeps_its_turn(id) && id != COMMAND_STEP && id != COMMAND_STEP_BACK)
        motion_catch_up(session);
    refresh(session, true);
    return refresh(session, execute(session, id, argument));
}

bool session_run(Session *session, CommandId id, const char *argument)
{
    if (keeps_its_turn(id) || id == COMMAND_CANCEL || session->state.message_is_error)
        say(session, "%s", "");
    if (must_wait(session, id))
        return refresh(session, defer(session, id, argument));
    return run_now(session, id, argument);
}

void dispatch_deferred(Session *session)
{
    Deferred *queue = session->deferred;
    while (session->deferred_count > 0 && !must_wait(session, queue->id)) {
        Deferred first = *queue;
        memmove(queue, queue + 1, --session->deferred_count * sizeof *queue);
        run_now(session, first.id, first.argument);
        free(first.argument);
    }
}

void dispatch_forget_deferred(Session *session)
{
    while (session->deferred_count > 0)
        free(session->deferred[--session->deferred_count].argument);
}

bool dispatch_is_free(Session *session)
{
    const Work *work = work_find(session, WORK_CHANGES, 0);
    return !work || refuse(session, "%s: wait, or cancel that first", work->title);
}
