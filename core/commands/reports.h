/* The report of a tool, for the panel that shows it. */
#ifndef CORE_COMMANDS_REPORTS_H
#define CORE_COMMANDS_REPORTS_H

#include "commands/session.h"
#include "session/shown_report.h"

/* NULL if there is none. It lasts as the pointers in the state do. */
const ShownReport *session_shown_report(const Session *session);
/* Whether the cells that it is about have been edited or replaced. */
bool session_report_is_stale(const Session *session);
/* Also stops a job that is still adding to it. */
void session_close_report(Session *session);
/* Opens the pattern of a row as a new document. */
bool session_open_row(Session *session, size_t row);

#endif
