/* A background thread with the lock and condition that it shares with its owner, and a way to
 * wake the owner's poll loop. */
#ifndef CORE_BASE_MONITOR_H
#define CORE_BASE_MONITOR_H

#include "base/task.h"
#include <pthread.h>

typedef struct Monitor {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int wakeup; /* an eventfd of the owner's */
} Monitor;

/* Starts the thread with signals blocked, so that other threads receive them. */
XgStatus monitor_start(Monitor *monitor, int wakeup, void *(*run)(void *), void *user, Task *task);
/* Waits for the thread to return. */
void monitor_join(Monitor *monitor);

void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
/* Unlocks the monitor, and wakes any thread in monitor_wait. */
void monitor_leave_changed(Monitor *monitor);
/* Inside the monitor: sleeps until a change, or until a time by clock_now() unless that is 0.
 * False once the time has come. */
bool monitor_wait(Monitor *monitor, double until);
/* Makes the eventfd readable. */
void monitor_wake_owner(const Monitor *monitor);

#endif
