#include "run/stopwatch.h"

#include "base/task.h"
#include <math.h>
#include <time.h>

/* A spell this short was not interrupted, which saves two system calls. */
static const double UNBROKEN_SECONDS = 1e-4;

static double read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Stopwatch stopwatch_start(unsigned threads)
{
    Stopwatch watch = {.thread = read_clock(CLOCK_THREAD_CPUTIME_ID), .threads = threads};
    watch.process = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    watch.wall = clock_now();
    return watch;
}

double stopwatch_read(const Stopwatch *watch)
{
    const double wall = clock_now() - watch->wall;
    if (wall < UNBROKEN_SECONDS)
        return wall;
    const double own = read_clock(CLOCK_THREAD_CPUTIME_ID) - watch->thread;
    /* This counts when the caller only waits for its workers. */
    const double shared = (read_clock(CLOCK_PROCESS_CPUTIME_ID) - watch->process) / watch->threads;
    return fmin(wall, fmax(fmax(own, shared), UNBROKEN_SECONDS));
}
