/* Messages, progress and Ctrl+C for a task that runs without the window. */
#ifndef CORE_CLI_TERMINAL_H
#define CORE_CLI_TERMINAL_H

#include "base/signals.h"
#include "base/task.h"

typedef struct Terminal {
    Task *task;
    Signals signals;
    atomic_bool counts; /* the progress is shown as `done`, not as a share */
    _Atomic uint64_t done;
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
/* Prints on standard error and standard output, clear of the progress. False, with errno set, if
 * the output could not be written. */
bool terminal_print(Terminal *terminal, const char *messages, const char *output);
void terminal_end(Terminal *terminal);

#endif
