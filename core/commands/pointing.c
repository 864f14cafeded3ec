#include "commands/pointing.h"

#include "tool/tool.h"
#include <stdio.h>

typedef struct PointingWork {
    Work work;
    ToolCommand tool; /* lasts as long as the work's host */
    XgPoint cell;
    ToolResult result;
} PointingWork;

static XgStatus perform(Work *work, Task *task)
{
    PointingWork *self = (PointingWork *)work;
    const ToolInput input = {work->host, work->engine, work->pattern, .pointer = &self->cell};
    return tool_run(self->tool, &input, task, &self->result);
}

/* Nobody asked aloud, so a failure only means that there is nothing to say. */
static bool finish(Session *session, Work *work)
{
    const char *answer = ((PointingWork *)work)->result.report.sentence;
    const bool holds =
        answer && work->job.status == XG_OK && work->pattern == session->state.pattern;
    snprintf(session->state.under_pointer, sizeof session->state.under_pointer, "%s",
             holds ? answer : "");
    session->pointing.is_asking = false;
    return true;
}

static void dispose(Work *work)
{
    tool_result_clear(&((PointingWork *)work)->result);
}

static const WorkType POINTING = {sizeof(PointingWork), WORK_BACKGROUND, perform, finish, dispose};

static bool find_tool(const Host *host, ToolCommand *found)
{
    for (const Plugin *plugin = host->plugins; plugin < host->plugins + host->plugin_count;
         plugin++) {
        if (!plugin_is(plugin, XG_KIND_TOOL))
            continue;
        for (const XgCommand *command = plugin->tool.commands; command->name; command++) {
            *found = (ToolCommand){plugin, command};
            if (command->flags & XG_COMMAND_ON_POINTING)
                return true;
        }
    }
    return false;
}

/* The pattern to ask about, or NULL if this is no time to ask. */
static Pattern *subject(const Session *session)
{
    const SessionState *state = &session->state;
    const bool at_rest =
        !state->advancing && !state->previewing && !state->floating && !session->stroking;
    return session->has_pointer && at_rest ? state->pattern : NULL;
}

bool pointing_is_due(const Session *session)
{
    const Pointing *asked = &session->pointing;
    const bool moved = asked->cell.x != session->pointer.x || asked->cell.y != session->pointer.y;
    return !asked->is_asking && (asked->pattern != subject(session) || (asked->pattern && moved));
}

bool pointing_update(Session *session)
{
    Pointing *asked = &session->pointing;
    if (!pointing_is_due(session))
        return false;
    const bool outdated = asked->pattern != subject(session) && session->state.under_pointer[0];
    if (outdated)
        session->state.under_pointer[0] = '\0';
    pattern_assign(&asked->pattern, subject(session));
    asked->cell = session->pointer;
    ToolCommand tool;
    PointingWork *self = asked->pattern && find_tool(session->state.host, &tool)
                             ? session_new_work(session, &POINTING, "Pointing", NULL)
                             : NULL;
    if (self) {
        self->tool = tool;
        self->cell = asked->cell;
        asked->is_asking = true;
        session_start_work(session, &self->work);
    }
    return outdated;
}
