#include "base/signals.h"

#include <errno.h>
#include <stddef.h>

/* Ends the thread. Nothing else has a use for it, and it is harmless if sent from outside. */
enum { WAKE_SIGNAL = SIGURG };

static void *wait_for_signals(void *user)
{
    Signals *signals = user;
    const struct timespec tick = {signals->tick_ms / 1000, signals->tick_ms % 1000 * 1000000};
    for (;;) {
        const int number = signals->tick_ms ? sigtimedwait(&signals->watched, NULL, &tick)
                                            : sigwaitinfo(&signals->watched, NULL);
        if (signals->stopping)
            return NULL;
        if (number > 0 && number != WAKE_SIGNAL)
            signals->notify(signals->user, number);
        else if (number < 0 && errno == EAGAIN)
            signals->notify(signals->user, 0);
    }
}

bool signals_watch(Signals *signals)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    sigemptyset(&signals->watched);
    sigaddset(&signals->watched, WAKE_SIGNAL);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction inherited;
        /* A signal that the caller had us ignore, as nohup does, stays ignored. */
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaddset(&signals->watched, endings[i]);
    }
    sigset_t before;
    if (pthread_sigmask(SIG_BLOCK, &signals->watched, &before) != 0)
        return false;
    signals->running = pthread_create(&signals->thread, NULL, wait_for_signals, signals) == 0;
    if (!signals->running)
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    return signals->running;
}

void signals_stop(Signals *signals)
{
    if (!signals->running)
        return;
    signals->stopping = true;
    pthread_kill(signals->thread, WAKE_SIGNAL);
    pthread_join(signals->thread, NULL);
    signals->running = false;
}
