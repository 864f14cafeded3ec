/* Each thread starts on its own share of the range, so that the same tiles stay in the same cache
 * from pass to pass, and then helps with the others' shares. The caller waits only for workers
 * that have joined the round, so one that is slow to wake holds nobody up. */
#include "workers.h"

#include "placement.h"
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_BATCH = 8,
    SPINS = 256, /* a few microseconds */
    YIELDS = 64, /* after spinning, before sleeping */
    ROUND_OPEN = 1,
    ONE_JOINED = 2
};

typedef struct Worker {
    _Alignas(64) atomic_uint next; /* of its share */
    uint32_t end;
    pthread_t thread;
    Workers *workers;
} Worker;

struct Workers {
    unsigned size, started; /* both count the caller, who is worker 0 */
    unsigned sharing;       /* how many take part in this round */
    WorkFunction work;
    void *user;
    atomic_uint attendance; /* ROUND_OPEN, plus ONE_JOINED for each worker in the round */
    atomic_uint round;
    atomic_uint sleepers;
    atomic_bool quitting;
    pthread_mutex_t lock;
    pthread_cond_t round_started;
    Worker list[];
};

static void wait_briefly(unsigned attempt)
{
    if (attempt >= SPINS)
        sched_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/* Batches shrink as a share runs out, so that all threads finish together. */
static uint32_t batch_size(const Worker *worker)
{
    const uint32_t next = atomic_load_explicit(&worker->next, memory_order_relaxed);
    if (next >= worker->end)
        return 0;
    const uint32_t size = ((worker->end - next) / 3 / SMALL_BATCH + 1) * SMALL_BATCH;
    return size < WORKERS_BATCH ? size : WORKERS_BATCH;
}

static void do_shares(Workers *workers, unsigned own)
{
    for (unsigned i = 0; i < workers->sharing; i++) {
        Worker *worker = &workers->list[(own + i) % workers->sharing];
        for (uint32_t size; (size = batch_size(worker));) {
            const uint32_t first =
                atomic_fetch_add_explicit(&worker->next, size, memory_order_relaxed);
            if (first >= worker->end)
                break;
            const uint32_t end = worker->end - first < size ? worker->end : first + size;
            if (!workers->work(workers->user, first, end))
                return;
        }
    }
}

static unsigned await_round(Workers *workers, unsigned last)
{
    for (unsigned attempt = 0; attempt < SPINS + YIELDS; attempt++) {
        if (atomic_load(&workers->round) != last)
            return atomic_load(&workers->round);
        wait_briefly(attempt);
    }
    pthread_mutex_lock(&workers->lock);
    atomic_fetch_add(&workers->sleepers, 1);
    while (atomic_load(&workers->round) == last)
        pthread_cond_wait(&workers->round_started, &workers->lock);
    atomic_fetch_sub(&workers->sleepers, 1);
    pthread_mutex_unlock(&workers->lock);
    return atomic_load(&workers->round);
}

static void announce_round(Workers *workers)
{
    atomic_fetch_add(&workers->round, 1);
    if (atomic_load(&workers->sleepers) == 0)
        return;
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(&workers->round_started);
    pthread_mutex_unlock(&workers->lock);
}

static void *worker_main(void *user)
{
    const Worker *worker = user;
    Workers *workers = worker->workers;
    const unsigned own = (unsigned)(worker - workers->list);
    for (unsigned round = 0;;) {
        round = await_round(workers, round);
        if (atomic_load(&workers->quitting))
            return NULL;
        if (atomic_fetch_add(&workers->attendance, ONE_JOINED) & ROUND_OPEN &&
            own < workers->sharing)
            do_shares(workers, own);
        atomic_fetch_sub(&workers->attendance, ONE_JOINED);
    }
}

Workers *workers_new(unsigned threads)
{
    const unsigned size = threads < WORKERS_MAX_THREADS ? threads : WORKERS_MAX_THREADS;
    const size_t bytes = sizeof(Workers) + size * sizeof(Worker);
    Workers *workers = aligned_alloc(_Alignof(Workers), bytes);
    if (!workers)
        return NULL;
    memset(workers, 0, bytes);
    workers->size = size;
    workers->started = 1;
    workers->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    workers->round_started = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    return workers;
}

void workers_free(Workers *workers)
{
    if (!workers)
        return;
    atomic_store(&workers->quitting, true);
    announce_round(workers);
    for (unsigned i = 1; i < workers->started; i++)
        pthread_join(workers->list[i].thread, NULL);
    pthread_cond_destroy(&workers->round_started);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

/* Returns how many of the threads wanted there are. */
static unsigned start_threads(Workers *workers, unsigned wanted)
{
    while (workers->started < wanted && workers->started < workers->size) {
        Worker *worker = &workers->list[workers->started];
        worker->workers = workers;
        if (pthread_create(&worker->thread, NULL, worker_main, worker) == 0)
            send_elsewhere(workers->list[workers->started++].thread);
        else
            workers->size = workers->started;
    }
    return workers->started < wanted ? workers->started : wanted;
}

void workers_run(Workers *workers, unsigned threads, uint32_t count, WorkFunction work, void *user)
{
    const unsigned sharing = start_threads(workers, threads);
    if (sharing <= 1) {
        uint32_t first = 0;
        while (first < count &&
               work(user, first, count - first < WORKERS_BATCH ? count : first + WORKERS_BATCH))
            first += WORKERS_BATCH;
        return;
    }
    workers->sharing = sharing;
    workers->work = work;
    workers->user = user;
    for (unsigned i = 0; i < sharing; i++) {
        Worker *worker = &workers->list[i];
        atomic_store_explicit(&worker->next, (uint32_t)((uint64_t)count * i / sharing),
                              memory_order_relaxed);
        worker->end = (uint32_t)((uint64_t)count * (i + 1) / sharing);
    }
    atomic_fetch_add(&workers->attendance, ROUND_OPEN);
    announce_round(workers);
    do_shares(workers, 0);
    atomic_fetch_sub(&workers->attendance, ROUND_OPEN);
    for (unsigned attempt = 0; atomic_load(&workers->attendance) != 0; attempt++)
        wait_briefly(attempt);
}
