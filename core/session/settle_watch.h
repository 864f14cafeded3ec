/* For Pause When Settled: a search ahead of the run for the generation at which it settles. Each
 * look is a piece of background work that covers some generations. */
#ifndef CORE_SESSION_SETTLE_WATCH_H
#define CORE_SESSION_SETTLE_WATCH_H

#include "session/work.h"

typedef struct SettleWatch {
    Work *work;      /* the look under way, or NULL */
    Pattern *onward; /* where the next look begins; NULL: at the present */
    unsigned looks;
    bool found;
    bool done;        /* it has paused the run or failed, and does nothing until it is reset */
    mpz_t generation; /* where the pattern settles if found, or else where the last look began */
    unsigned period;
} SettleWatch;

void settle_watch_reset(SettleWatch *watch);
/* Returns true, once, when the run has reached the generation that was found. Otherwise it starts
 * another look if one is due. */
bool settle_watch_check(SettleWatch *watch, WorkQueue *queue, const WorkInput *input);
/* Takes the result of `watch->work`, which has ended. False if that failed. */
bool settle_watch_finish(SettleWatch *watch);
void settle_watch_describe(const SettleWatch *watch, const Pattern *present,
                           char text[MESSAGE_SIZE]);

#endif
