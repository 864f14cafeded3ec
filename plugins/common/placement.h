/* Linux often starts a thread on the processor of the one that made it, and takes milliseconds to
 * move it. That is a large part of a short run. */
#ifndef COMMON_PLACEMENT_H
#define COMMON_PLACEMENT_H

#include <pthread.h>

/* Moves a new thread off the caller's processor. Afterwards it is free to run anywhere. */
void send_elsewhere(pthread_t helper);

#endif
