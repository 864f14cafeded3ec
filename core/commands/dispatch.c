/* Running a command: whether it may run, when, and with what. */
#include "commands/handlers.h"

#include <stdio.h>
#include <stdlib.h>

const char *needs_selection(const Session *session)
{
    return session->state.has_selection ? NULL : "Select some cells first";
}

static const Command *find(const Session *session, const char *name)
{
    return registry_find(session->state.commands, name);
}

/* Why a command is disabled, or NULL. */
static const char *obstacle(const Session *session, const Command *command)
{
    return command->needs ? command->needs(session) : NULL;
}

bool session_enabled(const Session *session, const char *name)
{
    const Command *command = find(session, name);
    return command && !obstacle(session, command);
}

bool session_checked(const Session *session, const char *name)
{
    const Command *command = find(session, name);
    if (command && command->is_on)
        return command->is_on(session, command->variant);
    return command && command->toggle && *((const bool *)&session->state + command->toggle);
}

const char *session_label(const Session *session, const char *name)
{
    const Command *command = find(session, name);
    if (!command)
        return "";
    return command->label_now ? command->label_now(session) : command->label;
}

Request session_take_request(Session *session)
{
    Request request = session->request;
    session->request = (Request){.kind = REQUEST_NONE};
    return request;
}

bool raise_request(Session *session, RequestKind kind, const char *command)
{
    session->request.kind = kind;
    snprintf(session->request.command, sizeof session->request.command, "%s", command);
    return true;
}

static bool execute(Session *session, const Command *command, const char *argument)
{
    const char *why_not = obstacle(session, command);
    if (why_not)
        return refuse(session, "%s", why_not);
    if (command->toggle)
        *((bool *)&session->state + command->toggle) = !session_checked(session, command->name);
    if (command->plain)
        return command->plain(session);
    if (command->varied)
        return command->varied(session, command->variant);
    bool ready =
        argument || command->request == REQUEST_NONE || (command->flags & COMMAND_ASKS_ITSELF);
    if (ready && command->with_text)
        return command->with_text(session, argument);
    if (ready && command->with_command)
        return command->with_command(session, command, argument);
    return command->toggle || raise_request(session, command->request, command->name);
}

static bool waits_for_preview(const Session *session, const Command *command)
{
    return session->state.previewing && command->waits == WAITS_FOR_CHANGES &&
           (!(command->flags & COMMAND_NO_CELLS) || session->state.floating ||
            session->waiting.count > 0);
}

/* The command may be NULL. */
static bool must_wait(const Session *session, const Command *command)
{
    if (!command || command->waits == WAITS_FOR_NOTHING)
        return false;
    return waits_for_preview(session, command) ||
           work_find(&session->work,
                     command->waits == WAITS_FOR_WRITES ? WORK_WRITES : WORK_CHANGES, 0);
}

static bool run_now(Session *session, const char *name, const char *argument)
{
    const Command *command = find(session, name);
    if (!command)
        return refresh(session, refuse(session, "There is no command \"%s\"", name));
    const bool keeps_frame = (command->flags & COMMAND_NO_CELLS) &&
                             (session->state.running || session->state.previewing);
    if (command->waits == WAITS_FOR_CHANGES && !(command->flags & COMMAND_STEPS) && !keeps_frame)
        session_catch_up(session);
    refresh(session, true);
    return refresh(session, execute(session, command, argument));
}

bool session_run(Session *session, const char *name, const char *argument)
{
    const Command *command = find(session, name);
    /* A result stays on show while the user only looks around. */
    if (session->state.message_is_error || (command && command->waits == WAITS_FOR_CHANGES))
        say(session, "%s", "");
    if (!must_wait(session, command))
        return run_now(session, name, argument);
    session_seek_shown(session);
    return refresh(session, command_queue_add(&session->waiting, name, argument) ||
                                refuse(session, "Still busy: wait, or cancel that first"));
}

void run_waiting_commands(Session *session)
{
    CommandQueue *queue = &session->waiting;
    while (queue->count > 0 && !must_wait(session, find(session, queue->items[0].name))) {
        QueuedCommand first = command_queue_take(queue);
        run_now(session, first.name, first.argument);
        free(first.argument);
    }
    if (queue->count > 0)
        session_seek_shown(session);
}
