/* The threads that share an attempt. The caller's starts alone, and calls in the others once the
 * attempt has shown itself long enough to be worth waking them. */
#ifndef HASHLIFE_THREAD_GROUP_H
#define HASHLIFE_THREAD_GROUP_H

#include "future.h"

typedef struct ThreadGroup ThreadGroup;

/* NULL without memory. */
ThreadGroup *thread_group_new(Space *space, unsigned threads, bool streams);
void thread_group_free(ThreadGroup *group);
/* For the calling thread to make squares with. */
Maker *thread_group_maker(ThreadGroup *group);
/* All makers give up their reservations, as upkeep needs. */
void thread_group_unreserve(ThreadGroup *group);

/* Finds the result of a node above those of leaves, and returns with all threads at rest. XG_FULL
 * means that a table is. `*progress` is the share of the leap that is done, and only rises. */
XgStatus thread_group_solve(ThreadGroup *group, XgHost *host, Tree goal, Pace pace,
                            double *progress, Ref *result);

#endif
