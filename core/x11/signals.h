/* SIGHUP, SIGINT and SIGTERM. A thread waits for them and shuts the X socket, which wakes the
 * event loop even from a write to a dead link. They then end the program as a lost display does. */
#ifndef CORE_X11_SIGNALS_H
#define CORE_X11_SIGNALS_H

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Signals {
    sigset_t watched;
    int socket;
    pthread_t thread;
    bool running;
    atomic_bool stopping;
    atomic_int caught; /* 0: none */
} Signals;

/* Call before any other thread is started, so that all inherit the mask. */
bool signals_watch(Signals *signals, int socket);
/* The signals stay blocked, so that a second one cannot interrupt the saving of work. */
void signals_stop(Signals *signals);

#endif
