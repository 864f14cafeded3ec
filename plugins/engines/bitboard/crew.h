/* Worker threads that share out a range of numbers. They start when first needed. */
#ifndef BITBOARD_CREW_H
#define BITBOARD_CREW_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Crew Crew;

enum { CREW_MAX_THREADS = 256 };
enum { CREW_BATCH = 128 }; /* the most items in one call of a CrewWork */

/* Does the items from `first` up to `end`. Returning false ends this thread's part in the work. */
typedef bool (*CrewWork)(void *user, uint32_t first, uint32_t end);

/* `threads` counts the caller. NULL without memory. */
Crew *crew_new(unsigned threads);
void crew_free(Crew *crew);

/* Does `count` items on up to `threads` threads, and returns when all have stopped. If threads
 * cannot be started, fewer do the work. */
void crew_run(Crew *crew, unsigned threads, uint32_t count, CrewWork work, void *user);

#endif
