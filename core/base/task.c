#include "base/task.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

double clock_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void task_cancel(Task *task)
{
    atomic_store(&task->stop, true);
}

bool task_cancelled(const Task *task)
{
    for (; task; task = task->parent) {
        if (atomic_load_explicit(&task->stop, memory_order_relaxed))
            return true;
        if (task->deadline > 0 && clock_now() >= task->deadline)
            return true;
    }
    return false;
}

void task_set_progress(Task *task, double fraction)
{
    const double bounded = fraction > 1 ? 1 : fraction > 0 ? fraction : 0;
    atomic_store_explicit(&task->progress, (float)bounded, memory_order_relaxed);
}

XgStatus task_vfail_at(Task *task, const char *file, uint64_t line, const char *format,
                       va_list arguments)
{
    char text[MESSAGE_SIZE] = "";
    /* A long path must leave room for the cause. */
    if (file && line)
        snprintf(text, sizeof text, "%.600s:%" PRIu64 ": ", file, line);
    else if (file)
        snprintf(text, sizeof text, "%.600s: ", file);
    const size_t used = strlen(text);
    vsnprintf(text + used, sizeof text - used, format, arguments);
    make_printable(text);
    memcpy(task->message, text, strlen(text) + 1);
    return XG_FAILED;
}

XgStatus task_fail(Task *task, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    task_vfail_at(task, NULL, 0, format, arguments);
    va_end(arguments);
    return XG_FAILED;
}

XgStatus task_fail_at(Task *task, const char *file, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    task_vfail_at(task, file, line, format, arguments);
    va_end(arguments);
    return XG_FAILED;
}

XgStatus task_out_of_memory(Task *task)
{
    task_fail(task, "out of memory");
    return XG_FULL;
}

void task_vwarn_at(const Task *task, const char *file, uint64_t line, const char *format,
                   va_list arguments)
{
    while (task && !task->warn)
        task = task->parent;
    if (!task)
        return;
    Task note = {0};
    task_vfail_at(&note, file, line, format, arguments);
    task->warn(task->warn_user, note.message);
}

void task_warn(const Task *task, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    task_vwarn_at(task, NULL, 0, format, arguments);
    va_end(arguments);
}

const char *task_message(const Task *task, XgStatus status)
{
    if (status == XG_CANCELLED)
        return "cancelled";
    if (task->message[0])
        return task->message;
    return status == XG_FULL ? "out of memory" : "failed for an unknown reason";
}
