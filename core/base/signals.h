/* A thread that waits for SIGHUP, SIGINT and SIGTERM, so that no work is done in a handler. */
#ifndef CORE_BASE_SIGNALS_H
#define CORE_BASE_SIGNALS_H

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Signals {
    /* The owner sets these. The thread calls `notify` with each signal, and with 0 whenever
     * `tick_ms` pass without one. With a `tick_ms` of 0 it sleeps until a signal comes. */
    void (*notify)(void *user, int number);
    void *user;
    long tick_ms;

    sigset_t watched;
    pthread_t thread;
    bool running;
    atomic_bool stopping;
} Signals;

/* Call this before any other thread is started, so that all inherit the mask. If it fails, the
 * signals keep their usual effect. */
bool signals_watch(Signals *signals);
/* The signals stay blocked, so that a second one cannot interrupt the saving of work. */
void signals_stop(Signals *signals);

#endif
