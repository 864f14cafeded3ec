#include "script/window_scripts.h"

#include "script/playback.h"
#include <stdlib.h>
#include <string.h>

/* Commands run for this long before the window handles its events and draws again. */
#define TURN_SECONDS 0.005

struct WindowScripts {
    Session *session;
    Control *control; /* may be NULL */
    bool is_opening;  /* the first pattern has not arrived yet */
    bool is_first;    /* the playback is of the command line's script */
    bool is_playing;
    Playback playback;
    Script keys_script; /* the one line that a key or the menu gave */
};

XgStatus window_scripts_open(const ScriptOptions *options, Session *session, Task *task,
                             WindowScripts **scripts)
{
    WindowScripts *self = *scripts = calloc(1, sizeof *self);
    if (!self)
        return task_out_of_memory(task);
    self->session = session;
    self->is_opening = self->is_first = self->is_playing = options->script.count > 0;
    playback_begin(&self->playback, session, &options->script);
    self->playback.answers = stdout;
    const XgStatus status = script_check(&options->script, session_state(session)->commands, task);
    if (status != XG_OK)
        return status;
    /* An archive of several patterns asks the user to choose. */
    if (self->is_first && session_take_request(session).kind != REQUEST_NONE)
        return task_fail(task, "%s", session_state(session)->message);
    return options->control ? control_open(options->control, session, task, &self->control) : XG_OK;
}

void window_scripts_close(WindowScripts *scripts)
{
    if (!scripts)
        return;
    control_close(scripts->control);
    playback_end(&scripts->playback);
    script_free(&scripts->keys_script);
    free(scripts);
}

static void start_wanted_script(WindowScripts *self)
{
    char *path = session_take_script(self->session);
    if (!path)
        return;
    Task task = {0};
    char *line = NULL;
    XgStatus status = XG_OK;
    if (self->is_playing) {
        status = task_fail(&task, "A script is running: wait, or cancel that first");
    } else if (strchr(path, '\n')) {
        status = task_fail(&task, "A script's name cannot hold a line end");
    } else if (asprintf(&line, "script %s", path) < 0) {
        status = task_out_of_memory(&task);
    } else {
        script_free(&self->keys_script);
        status = script_add_text(&self->keys_script, NULL, 0, line, &task);
        free(line);
    }
    free(path);
    if (status != XG_OK) {
        session_report(self->session, task_message(&task, status));
        return;
    }
    playback_end(&self->playback);
    playback_begin(&self->playback, self->session, &self->keys_script);
    self->playback.answers = stdout;
    self->is_playing = true;
}

/* A first pattern that is slow may still fail, and the script must not then run on a blank. */
static XgStatus await_first_pattern(WindowScripts *self, Task *task)
{
    const SessionState *state = session_state(self->session);
    self->is_opening = session_busy(self->session);
    if (!self->is_opening && state->message_is_error && !state->message_is_warning)
        return task_fail(task, "%s", state->message);
    return XG_OK;
}

static XgStatus play(WindowScripts *self, Task *task, bool *went_on)
{
    const PlaybackState state = playback_step(&self->playback, task);
    *went_on = state != PLAYBACK_WAITS;
    if (state != PLAYBACK_ENDED)
        return XG_OK;
    const XgStatus status = self->playback.outcome.status;
    const bool was_first = self->is_first;
    self->is_playing = self->is_first = false;
    /* A user who presses Escape wants to stop the script, and not to lose the window. */
    if (was_first && !playback_was_cancelled(&self->playback))
        return status;
    if (status != XG_OK) {
        session_report(self->session, task_message(task, status));
        task->message[0] = '\0';
    }
    return XG_OK;
}

XgStatus window_scripts_update(WindowScripts *scripts, Task *task, bool *has_more)
{
    const double until = clock_now() + TURN_SECONDS;
    XgStatus status = scripts->is_opening ? await_first_pattern(scripts, task) : XG_OK;
    start_wanted_script(scripts);
    bool went_on = false;
    *has_more = false;
    do {
        went_on = false;
        if (status == XG_OK && scripts->is_playing && !scripts->is_opening)
            status = play(scripts, task, &went_on);
        /* Clients see the pattern only as the command line's script has left it. */
        if (scripts->control && !scripts->is_first)
            went_on |= control_update(scripts->control, until);
        *has_more |= went_on;
    } while (status == XG_OK && went_on && clock_now() < until &&
             !session_state(scripts->session)->finished);
    return status;
}

size_t window_scripts_sources(const WindowScripts *scripts,
                              struct pollfd sources[CONTROL_MAX_SOURCES])
{
    return scripts->control && !scripts->is_first ? control_sources(scripts->control, sources) : 0;
}
