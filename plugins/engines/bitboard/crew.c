/* Each thread starts on its own share of the range, so that the same tiles stay in the same cache
 * from pass to pass, and then helps with the others' shares. The caller waits only for workers
 * that have joined the round, so one that is slow to wake holds nobody up. */
#include "crew.h"

#include "common/placement.h"
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_BATCH = 8,
    SPINS = 256, /* a few microseconds */
    YIELDS = 64, /* after spinning, before sleeping */
    DOOR_OPEN = 1,
    ONE_INSIDE = 2
};

typedef struct Member {
    _Alignas(64) atomic_uint next; /* of its share */
    uint32_t end;
    pthread_t thread;
    Crew *crew;
} Member;

struct Crew {
    unsigned size, started; /* both count the caller, who is member 0 */
    unsigned sharing;       /* members in this round */
    CrewWork work;
    void *user;
    atomic_uint door; /* DOOR_OPEN, plus ONE_INSIDE for each worker in the round */
    atomic_uint round;
    atomic_uint sleepers;
    atomic_bool dismissed;
    pthread_mutex_t lock;
    pthread_cond_t bell;
    Member members[];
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
static uint32_t batch_size(const Member *member)
{
    const uint32_t next = atomic_load_explicit(&member->next, memory_order_relaxed);
    if (next >= member->end)
        return 0;
    const uint32_t size = ((member->end - next) / 3 / SMALL_BATCH + 1) * SMALL_BATCH;
    return size < CREW_BATCH ? size : CREW_BATCH;
}

static void do_shares(Crew *crew, unsigned own)
{
    for (unsigned i = 0; i < crew->sharing; i++) {
        Member *member = &crew->members[(own + i) % crew->sharing];
        for (uint32_t size; (size = batch_size(member));) {
            const uint32_t first =
                atomic_fetch_add_explicit(&member->next, size, memory_order_relaxed);
            if (first >= member->end)
                break;
            const uint32_t end = member->end - first < size ? member->end : first + size;
            if (!crew->work(crew->user, first, end))
                return;
        }
    }
}

static unsigned await_round(Crew *crew, unsigned last)
{
    for (unsigned attempt = 0; attempt < SPINS + YIELDS; attempt++) {
        if (atomic_load(&crew->round) != last)
            return atomic_load(&crew->round);
        wait_briefly(attempt);
    }
    pthread_mutex_lock(&crew->lock);
    atomic_fetch_add(&crew->sleepers, 1);
    while (atomic_load(&crew->round) == last)
        pthread_cond_wait(&crew->bell, &crew->lock);
    atomic_fetch_sub(&crew->sleepers, 1);
    pthread_mutex_unlock(&crew->lock);
    return atomic_load(&crew->round);
}

static void announce_round(Crew *crew)
{
    atomic_fetch_add(&crew->round, 1);
    if (atomic_load(&crew->sleepers) == 0)
        return;
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->bell);
    pthread_mutex_unlock(&crew->lock);
}

static void *serve(void *user)
{
    const Member *member = user;
    Crew *crew = member->crew;
    const unsigned own = (unsigned)(member - crew->members);
    for (unsigned round = 0;;) {
        round = await_round(crew, round);
        if (atomic_load(&crew->dismissed))
            return NULL;
        if (atomic_fetch_add(&crew->door, ONE_INSIDE) & DOOR_OPEN && own < crew->sharing)
            do_shares(crew, own);
        atomic_fetch_sub(&crew->door, ONE_INSIDE);
    }
}

Crew *crew_new(unsigned threads)
{
    const unsigned size = threads < CREW_MAX_THREADS ? threads : CREW_MAX_THREADS;
    const size_t bytes = sizeof(Crew) + size * sizeof(Member);
    Crew *crew = aligned_alloc(_Alignof(Crew), bytes);
    if (!crew)
        return NULL;
    memset(crew, 0, bytes);
    crew->size = size;
    crew->started = 1;
    crew->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    crew->bell = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    return crew;
}

void crew_free(Crew *crew)
{
    if (!crew)
        return;
    atomic_store(&crew->dismissed, true);
    announce_round(crew);
    for (unsigned i = 1; i < crew->started; i++)
        pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->bell);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

/* Returns how many of the threads wanted there are. */
static unsigned hire(Crew *crew, unsigned wanted)
{
    while (crew->started < wanted && crew->started < crew->size) {
        Member *member = &crew->members[crew->started];
        member->crew = crew;
        if (pthread_create(&member->thread, NULL, serve, member) == 0)
            send_elsewhere(crew->members[crew->started++].thread);
        else
            crew->size = crew->started;
    }
    return crew->started < wanted ? crew->started : wanted;
}

void crew_run(Crew *crew, unsigned threads, uint32_t count, CrewWork work, void *user)
{
    const unsigned sharing = hire(crew, threads);
    if (sharing <= 1) {
        uint32_t first = 0;
        while (first < count &&
               work(user, first, count - first < CREW_BATCH ? count : first + CREW_BATCH))
            first += CREW_BATCH;
        return;
    }
    crew->sharing = sharing;
    crew->work = work;
    crew->user = user;
    for (unsigned i = 0; i < sharing; i++) {
        Member *member = &crew->members[i];
        atomic_store_explicit(&member->next, (uint32_t)((uint64_t)count * i / sharing),
                              memory_order_relaxed);
        member->end = (uint32_t)((uint64_t)count * (i + 1) / sharing);
    }
    atomic_fetch_add(&crew->door, DOOR_OPEN);
    announce_round(crew);
    do_shares(crew, 0);
    atomic_fetch_sub(&crew->door, DOOR_OPEN);
    for (unsigned attempt = 0; atomic_load(&crew->door) != 0; attempt++)
        wait_briefly(attempt);
}
