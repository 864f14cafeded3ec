#include "x11/signals.h"

#include <stddef.h>
#include <sys/socket.h>

/* Ends the thread. Nothing else has a use for it, and it is harmless if sent from outside. */
enum { WAKE_SIGNAL = SIGURG };

static void *wait_for_signals(void *user)
{
    Signals *signals = user;
    int number = 0;
    while (sigwait(&signals->watched, &number) == 0 && !signals->stopping) {
        if (number == WAKE_SIGNAL)
            continue;
        signals->caught = number;
        shutdown(signals->socket, SHUT_RDWR);
    }
    return NULL;
}

bool signals_watch(Signals *signals, int socket)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    signals->socket = socket;
    sigemptyset(&signals->watched);
    sigaddset(&signals->watched, WAKE_SIGNAL);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction inherited;
        /* What nohup ignores stays ignored. */
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaddset(&signals->watched, endings[i]);
    }
    signals->running = pthread_sigmask(SIG_BLOCK, &signals->watched, NULL) == 0 &&
                       pthread_create(&signals->thread, NULL, wait_for_signals, signals) == 0;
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
