#include "cli/terminal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TICK_MS = 250, TICKS_TO_STOP = 8, TICKS_BEFORE_PROGRESS = 2 };

void terminal_complain(const char *message)
{
    fprintf(stderr, "xglider: %s\n", message);
}

static void erase_progress(Terminal *terminal)
{
    if (terminal->progress_shown)
        fputs("\r\033[K", stderr);
    terminal->progress_shown = false;
}

static void print_warning(void *user, const char *message)
{
    Terminal *terminal = user;
    pthread_mutex_lock(&terminal->lock);
    erase_progress(terminal);
    terminal_complain(message);
    pthread_mutex_unlock(&terminal->lock);
}

/* Work that still runs two seconds after a cancel is stuck, say on a pipe or in a plugin. */
static void give_up(Terminal *terminal)
{
    erase_progress(terminal);
    terminal_complain("cancelled");
    _exit(EXIT_FAILURE);
}

static void on_signal_or_tick(void *user, int number)
{
    Terminal *terminal = user;
    pthread_mutex_lock(&terminal->lock);
    if (number != 0)
        task_cancel(terminal->task);
    /* This avoids task_cancelled, whose deadline belongs to the thread that does the work. */
    if (atomic_load(&terminal->task->stop) && ++terminal->ticks_since_cancel > TICKS_TO_STOP)
        give_up(terminal);
    if (++terminal->ticks >= TICKS_BEFORE_PROGRESS && terminal->activity && isatty(STDERR_FILENO)) {
        if (terminal->counts)
            fprintf(stderr, "\rxglider: %s %" PRIu64 "\033[K", terminal->activity,
                    (uint64_t)terminal->done);
        else
            fprintf(stderr, "\rxglider: %s %.0f%%\033[K", terminal->activity,
                    100 * (double)terminal->task->progress);
        terminal->progress_shown = true;
    }
    pthread_mutex_unlock(&terminal->lock);
}

void terminal_begin(Terminal *terminal, Task *task)
{
    *terminal = (Terminal){.task = task, .lock = PTHREAD_MUTEX_INITIALIZER};
    task->warn = print_warning;
    task->warn_user = terminal;
    terminal->signals =
        (Signals){.notify = on_signal_or_tick, .user = terminal, .tick_ms = TICK_MS};
    signals_watch(&terminal->signals);
}

void terminal_activity(Terminal *terminal, const char *activity)
{
    pthread_mutex_lock(&terminal->lock);
    erase_progress(terminal);
    terminal->activity = activity;
    task_set_progress(terminal->task, 0);
    pthread_mutex_unlock(&terminal->lock);
}

/* A write to a full pipe may block, and must not then keep the lock from Ctrl+C. */
bool terminal_print(Terminal *terminal, const char *messages, const char *output)
{
    pthread_mutex_lock(&terminal->lock);
    const bool shares_screen = isatty(STDOUT_FILENO);
    if (shares_screen || messages[0])
        erase_progress(terminal);
    fputs(messages, stderr);
    if (!shares_screen)
        pthread_mutex_unlock(&terminal->lock);
    const bool written = fputs(output, stdout) != EOF && fflush(stdout) == 0;
    if (shares_screen)
        pthread_mutex_unlock(&terminal->lock);
    return written;
}

void terminal_end(Terminal *terminal)
{
    signals_stop(&terminal->signals);
    erase_progress(terminal);
}
