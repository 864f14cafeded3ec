/* Messages, progress and Ctrl+C for a task that runs without the window. */
#ifndef CORE_CLI_TERMINAL_H
#define CORE_CLI_TERMINAL_H

#include "base/signals.h"
#include "base/task.h"

typedef struct Terminal {
    Task *task;
    Signals signals;
    pthread_mutex_t lock; /* guards the rest */
    const char *activity;
    bool progress_shown;
    unsigned ticks, ticks_since_cancel;
} Terminal;

/* Prints "xglider: MESSAGE" on standard error. */
void terminal_complain(const char *message);

/* From now on the task's warnings are printed, its progress is shown if standard error is a
 * terminal, and SIGINT, SIGTERM or SIGHUP cancels it. Call it before any thread is started. */
void terminal_begin(Terminal *terminal, Task *task);
/* Names what the progress is of, such as "running". */
void terminal_activity(Terminal *terminal, const char *activity);
void terminal_end(Terminal *terminal);

#endif
