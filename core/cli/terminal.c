#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SIGNAL_FINISHED SIGUSR2

enum { TICK_NANOSECONDS = 250000000, TICKS_BEFORE_PROGRESS = 2 };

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

/* A signal that the caller had us ignore, as nohup does, stays ignored. */
static void watched_signals(sigset_t *signals)
{
    static const int stoppers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(signals);
    sigaddset(signals, SIGNAL_FINISHED);
    for (size_t i = 0; i < sizeof stoppers / sizeof *stoppers; i++) {
        struct sigaction action;
        if (sigaction(stoppers[i], NULL, &action) != 0 || action.sa_handler != SIG_IGN)
            sigaddset(signals, stoppers[i]);
    }
}

/* What has not heeded a cancel after two seconds is stuck, say on a pipe, or in a plugin. */
static void give_up(Terminal *terminal)
{
    erase_progress(terminal);
    terminal_complain("cancelled");
    _exit(EXIT_FAILURE);
}

static void *watch(void *user)
{
    enum { TICKS_TO_HEED = 8 };
    Terminal *terminal = user;
    const bool interactive = isatty(STDERR_FILENO);
    sigset_t signals;
    watched_signals(&signals);
    for (unsigned ticks = 1, unheeded = 0;; ticks++) {
        const int caught = sigtimedwait(&signals, NULL, &(struct timespec){0, TICK_NANOSECONDS});
        pthread_mutex_lock(&terminal->lock);
        const bool finished = terminal->finished;
        if (caught > 0 && caught != SIGNAL_FINISHED)
            task_cancel(terminal->task);
        /* Not task_cancelled: the deadline belongs to the thread that does the work. */
        if (!finished && atomic_load(&terminal->task->stop) && ++unheeded > TICKS_TO_HEED)
            give_up(terminal);
        if (!finished && interactive && terminal->activity && ticks >= TICKS_BEFORE_PROGRESS) {
            fprintf(stderr, "\rxglider: %s %.0f%%\033[K", terminal->activity,
                    100 * (double)terminal->task->progress);
            terminal->progress_shown = true;
        }
        pthread_mutex_unlock(&terminal->lock);
        if (finished)
            return NULL;
    }
}

void terminal_begin(Terminal *terminal, Task *task)
{
    *terminal = (Terminal){.task = task, .lock = PTHREAD_MUTEX_INITIALIZER};
    task->warn = print_warning;
    task->warn_user = terminal;
    sigset_t signals;
    watched_signals(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    terminal->watching = pthread_create(&terminal->watcher, NULL, watch, terminal) == 0;
    if (!terminal->watching)
        pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void terminal_activity(Terminal *terminal, const char *activity)
{
    pthread_mutex_lock(&terminal->lock);
    erase_progress(terminal);
    terminal->activity = activity;
    task_set_progress(terminal->task, 0);
    pthread_mutex_unlock(&terminal->lock);
}

void terminal_end(Terminal *terminal)
{
    pthread_mutex_lock(&terminal->lock);
    erase_progress(terminal);
    terminal->finished = true;
    pthread_mutex_unlock(&terminal->lock);
    if (terminal->watching) {
        pthread_kill(terminal->watcher, SIGNAL_FINISHED);
        pthread_join(terminal->watcher, NULL);
    }
}
