/* A piece of work in progress: how to stop it, how far it is, and what went wrong.
 *
 * Every function that can fail or take long takes a Task and returns an XgStatus. Messages have
 * their control characters replaced, so they are safe to show on a terminal. */
#ifndef CORE_BASE_TASK_H
#define CORE_BASE_TASK_H

#include "base/utf8.h"
#include <stdarg.h>
#include <stdatomic.h>
#include <xglider/plugin.h>

enum { MESSAGE_SIZE = 1024 };

typedef void (*MessageSink)(void *user, const char *message);

/* All zero is a valid task. `stop` and `progress` may be used from any thread. */
typedef struct Task {
    atomic_bool stop;
    _Atomic float progress;    /* 0..1 */
    double deadline;           /* by clock_now(): counts as cancelled from then on; 0: never */
    const struct Task *parent; /* cancelling the parent cancels this one */
    MessageSink warn;          /* NULL: the parent's, if any */
    void *warn_user;
    char message[MESSAGE_SIZE];
} Task;

/* Seconds on the monotonic clock. */
double clock_now(void);

/* Safe in a signal handler. */
void task_cancel(Task *task);
bool task_cancelled(const Task *task);
void task_set_progress(Task *task, double fraction);

/* These record a message and return XG_FAILED. The second prefixes "FILE:LINE: ", leaving out
 * a line of 0 or a NULL file. The arguments may include the task's present message. */
XgStatus task_fail(Task *task, const char *format, ...) XG_PRINTF(2, 3);
XgStatus task_fail_at(Task *task, const char *file, uint64_t line, const char *format, ...)
    XG_PRINTF(4, 5);
XgStatus task_vfail_at(Task *task, const char *file, uint64_t line, const char *format,
                       va_list arguments) XG_PRINTF(4, 0);
/* Records "out of memory" and returns XG_FULL. */
XgStatus task_out_of_memory(Task *task);
void task_warn(const Task *task, const char *format, ...) XG_PRINTF(2, 3);
void task_vwarn_at(const Task *task, const char *file, uint64_t line, const char *format,
                   va_list arguments) XG_PRINTF(4, 0);

/* What to tell the user about a status other than XG_OK. */
const char *task_message(const Task *task, XgStatus status);

#endif
