/* The threads that share a quest. The caller's starts alone, and calls in the others once the
 * quest has shown itself long enough to be worth waking them. */
#ifndef HASHLIFE_CREW_H
#define HASHLIFE_CREW_H

#include "future.h"

typedef struct Crew Crew;

/* `physics` lacks its transitions. NULL without memory. */
Crew *crew_new(Space *space, const Physics *physics, unsigned threads);
void crew_free(Crew *crew);
/* For the calling thread to make squares with. */
Maker *crew_maker(Crew *crew);
/* All makers give up their allowances, as upkeep needs. */
void crew_surrender(Crew *crew);

/* Finds the result of a node above those of leaves, and returns with all threads at rest. XG_FULL
 * means that a table is. `*progress` is the share of the leap that is done, and only rises. */
XgStatus crew_pursue(Crew *crew, XgHost *host, Tree goal, unsigned exponent, double *progress,
                     Ref *result);

#endif
