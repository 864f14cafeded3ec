/* The threads take chunks of soups in order, and a chunk's tally is collected only after all those
 * before it. So what has been collected is always one unbroken range, however the threads ran and
 * whenever they were stopped. Finished chunks wait in a ring, which bounds the memory. */
#include "tools/search/search.h"

#include "common/placement.h"
#include <pthread.h>
#include <time.h>

enum { CHUNK_SOUPS = 32, CHUNKS_PER_THREAD = 256, MAX_THREADS = 1024 };

typedef struct Chunk {
    Tally tally;
    bool finished;
} Chunk;

struct Search {
    SearchPlan plan;
    uint64_t chunk_count;
    atomic_bool stop;
    pthread_t threads[MAX_THREADS];
    unsigned started;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t ring_has_room, is_over;
    uint64_t taken, added; /* chunks */
    Tally found;           /* of the chunks added and not yet collected */
    bool failed;
    size_t ring_size;
    Chunk ring[];
};

static uint64_t chunk_start(const Search *search, uint64_t chunk)
{
    return chunk < search->chunk_count ? search->plan.soups.first + chunk * CHUNK_SOUPS
                                       : search->plan.soups.end;
}

static XgStatus search_soup(Search *search, Settler *settler, uint64_t soup, Tally *tally)
{
    uint32_t rows[SOUP_ROWS];
    soup_rows(search->plan.root, soup, search->plan.symmetry, rows);
    const XgStatus status = settle_soup(settler, rows, &search->stop);
    if (status == XG_DECLINED)
        return tally_add(tally, UNSETTLED_CODE, soup) ? XG_OK : XG_FULL;
    for (size_t i = 0; status == XG_OK && i < settler->census->objects.count; i++)
        if (!tally_add(tally, settler->census->objects.at[i].part->code, soup))
            return XG_FULL;
    return status;
}

/* This and the next two are called with the lock held. */
static void stop_all(Search *search, bool failed)
{
    search->failed |= failed;
    atomic_store(&search->stop, true);
    pthread_cond_broadcast(&search->ring_has_room);
    pthread_cond_signal(&search->is_over);
}

static bool take_chunk(Search *search, uint64_t *chunk)
{
    while (search->taken == search->added + search->ring_size && !atomic_load(&search->stop))
        pthread_cond_wait(&search->ring_has_room, &search->lock);
    if (search->taken == search->chunk_count || atomic_load(&search->stop))
        return false;
    *chunk = search->taken++;
    return true;
}

static XgStatus add_finished_chunks(Search *search)
{
    for (Chunk *chunk; (chunk = &search->ring[search->added % search->ring_size])->finished;) {
        if (!tally_merge(&search->found, &chunk->tally))
            return XG_FULL;
        tally_free(&chunk->tally);
        chunk->finished = false;
        search->added++;
    }
    pthread_cond_broadcast(&search->ring_has_room);
    if (search->added == search->chunk_count)
        stop_all(search, false);
    return XG_OK;
}

static void *work(void *user)
{
    Search *search = user;
    Settler settler;
    XgStatus status =
        settler_open(&settler, search->plan.rule, search->plan.simd) ? XG_OK : XG_FULL;
    pthread_mutex_lock(&search->lock);
    for (uint64_t index; status == XG_OK && take_chunk(search, &index);) {
        pthread_mutex_unlock(&search->lock);
        Tally tally = {0};
        const uint64_t end = chunk_start(search, index + 1);
        for (uint64_t soup = chunk_start(search, index); status == XG_OK && soup < end; soup++)
            status = search_soup(search, &settler, soup, &tally);
        pthread_mutex_lock(&search->lock);
        search->ring[index % search->ring_size] = (Chunk){tally, status == XG_OK};
        if (status == XG_OK)
            status = add_finished_chunks(search);
    }
    if (status == XG_FULL)
        stop_all(search, true);
    pthread_mutex_unlock(&search->lock);
    settler_close(&settler);
    return NULL;
}

Search *search_start(const SearchPlan *plan)
{
    const uint64_t chunks = (plan->soups.end - plan->soups.first + CHUNK_SOUPS - 1) / CHUNK_SOUPS;
    const unsigned threads = plan->threads < MAX_THREADS ? plan->threads : MAX_THREADS;
    const size_t ring_size = (size_t)threads * CHUNKS_PER_THREAD;
    Search *search = calloc(1, sizeof *search + ring_size * sizeof(Chunk));
    if (!search)
        return NULL;
    search->plan = *plan;
    search->chunk_count = chunks;
    search->ring_size = ring_size;
    search->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    search->ring_has_room = search->is_over = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    while (search->started < threads && search->started < chunks &&
           pthread_create(&search->threads[search->started], NULL, work, search) == 0)
        if (search->started++ > 0)
            send_elsewhere(search->threads[search->started - 1]);
    if (search->started > 0)
        return search;
    search_free(search);
    return NULL;
}

bool search_wait(Search *search, unsigned milliseconds)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(milliseconds % 1000) * 1000000;
    until.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_mutex_lock(&search->lock);
    while (!atomic_load(&search->stop) &&
           pthread_cond_timedwait(&search->is_over, &search->lock, &until) == 0)
        continue;
    pthread_mutex_unlock(&search->lock);
    return atomic_load(&search->stop);
}

XgStatus search_collect(Search *search, Tally *tally, uint64_t *end)
{
    pthread_mutex_lock(&search->lock);
    const bool merged = tally_merge(tally, &search->found);
    if (merged) {
        tally_free(&search->found);
        *end = chunk_start(search, search->added);
    }
    const bool failed = search->failed || !merged;
    pthread_mutex_unlock(&search->lock);
    return failed ? XG_FULL : XG_OK;
}

void search_free(Search *search)
{
    pthread_mutex_lock(&search->lock);
    stop_all(search, false);
    pthread_mutex_unlock(&search->lock);
    for (unsigned i = 0; i < search->started; i++)
        pthread_join(search->threads[i], NULL);
    for (size_t i = 0; i < search->ring_size; i++)
        tally_free(&search->ring[i].tally);
    tally_free(&search->found);
    pthread_cond_destroy(&search->ring_has_room);
    pthread_cond_destroy(&search->is_over);
    pthread_mutex_destroy(&search->lock);
    free(search);
}
