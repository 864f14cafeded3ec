/* Identifying a pattern, and pausing a run when it settles. */
#include "commands/rewrite.h"

#include "run/identify.h"

typedef struct Identifying {
    Work work;
    bool partial;
    XgBox box;
    Identity identity;
} Identifying;

static XgStatus perform_identify(Work *work, Task *task)
{
    Identifying *identifying = (Identifying *)work;
    XgStatus status = XG_OK;
    if (identifying->partial)
        status = pattern_cut_out(work->pattern, identifying->box, task, &work->result);
    if (status != XG_OK)
        return status;
    return identify(work->host, work->engine, work->result ? work->result : work->pattern,
                    IDENTIFY_DEFAULT_LIMIT, task, &identifying->identity);
}

static bool finish_identify(Session *session, Work *work)
{
    const Identifying *identifying = (Identifying *)work;
    char text[MESSAGE_SIZE];
    identity_describe(&identifying->identity, text, sizeof text);
    say(session, "%s%s", identifying->partial ? "Selection: " : "", text);
    session->state.message_is_result = true;
    return true;
}

static const WorkType IDENTIFY = {sizeof(Identifying), 0, perform_identify, finish_identify, NULL};

static bool do_identify(Session *session)
{
    for (Work *work = session->work.newest; work; work = work->next)
        if (work->type == &IDENTIFY)
            work_abandon(work);
    Identifying *identifying = session_new_work(session, &IDENTIFY, "Identifying", NULL);
    if (!identifying)
        return false;
    identifying->partial = session->state.has_selection;
    identifying->box = session->state.selection;
    return session_start_work(session, &identifying->work);
}

static bool do_watch_settling(Session *session)
{
    settle_watch_reset(&session->settle_watch);
    session_check_settling(session);
    return true;
}

// clang-format off
const Command ANALYSIS_COMMANDS[] = {
    {"pause-when-settled", "Pause When Settled",
     "Pause when the pattern dies or its population repeats",
     "", MENU_RUN, 300, .toggle = offsetof(SessionState, pause_when_settled),
     .plain = do_watch_settling},
    {"identify", "Identify", "Find the period and speed of the selection or the pattern",
     "i", MENU_RUN, 305, .plain = do_identify},
    {0},
};
// clang-format on
