/* Worker threads that share out a range of numbers. They start when first needed. */
#ifndef COMMON_WORKERS_H
#define COMMON_WORKERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Workers Workers;

enum { WORKERS_MAX_THREADS = 256 };
enum { WORKERS_BATCH = 128 }; /* the most items in one call of a WorkFunction */

/* Does the items from `first` up to `end`. Returning false ends this thread's part in the work. */
typedef bool (*WorkFunction)(void *user, uint32_t first, uint32_t end);

/* `threads` counts the caller. NULL without memory. */
Workers *workers_new(unsigned threads);
void workers_free(Workers *workers);

/* Does `count` items on up to `threads` threads, and returns when all have stopped. If threads
 * cannot be started, fewer do the work. */
void workers_run(Workers *workers, unsigned threads, uint32_t count, WorkFunction work, void *user);

#endif
