#include "commands/reports.h"

#include "commands/handlers.h"

const ShownReport *session_shown_report(const Session *session)
{
    return session->shown.job ? &session->shown : NULL;
}

bool session_report_is_stale(const Session *session)
{
    const Lineage *then = &session->shown.lineage;
    const Lineage *now = &session->document.lineage;
    return session->shown.of_cells && (then->file != now->file || then->edit != now->edit);
}

void session_close_report(Session *session)
{
    for (Work *work = session->work.newest; work; work = work->next)
        if (work->take_news && !(work->type->flags & WORK_CHANGES))
            work_abandon(work);
    report_clear(&session->shown.report);
    session->shown = (ShownReport){0};
    if (session->state.message_is_result)
        say(session, "%s", "");
    refresh(session, true);
}

/* The plugins may have been reloaded since the pattern was made. */
static XgStatus under_present_host(Host *host, const Pattern *pattern, Task *task, Pattern **made)
{
    Draft draft = pattern_draft(pattern);
    Rule *reopened = NULL;
    XgStatus status = XG_OK;
    if (pattern->rule->host != host) {
        status = rule_reopen(host, pattern->rule, task, &reopened);
        draft.rule = reopened;
    }
    if (status == XG_OK)
        status = pattern_new(&draft, task, made);
    rule_release(reopened);
    return status;
}

bool session_open_row(Session *session, size_t row)
{
    const ToolReport *report = &session->shown.report;
    if (row >= report->row_count || !report->rows[row].opens || !session_is_free(session))
        return refresh(session, false);
    Task task = {0};
    Pattern *pattern = NULL;
    const XgStatus status =
        under_present_host(session->state.host, report->rows[row].opens, &task, &pattern);
    const bool opened = status == XG_OK ? session_replace(session, pattern, CHANGE_SINGLE)
                                        : refuse_for(session, &task, status);
    pattern_release(pattern);
    if (opened)
        viewport_fit(session, false);
    return refresh(session, opened);
}
