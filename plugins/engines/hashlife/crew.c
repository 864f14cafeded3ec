#include "crew.h"

#include "common/placement.h"
#include <stdlib.h>

enum {
    MAX_THREADS = 8, /* the recursion seldom has work for more */
    POLLS_ALONE = 8, /* a few tenths of a millisecond */
    POLLS_PER_REPORT = 64,
    STACK_BYTES = 16 << 20 /* for XG_MAX_LEVEL frames, even as sanitizers swell them */
};

typedef struct Member {
    Worker worker; /* first, so that a poll can find the rest */
    Crew *crew;
    pthread_t thread;
} Member;

struct Crew {
    Member members[MAX_THREADS]; /* the first is the caller */
    alignas(CACHE_LINE) Quest quest;

    /* The caller's alone. */
    alignas(CACHE_LINE) XgHost *host;
    unsigned wanted, started; /* threads */
    uint64_t polls;
    double progress_before, progress;

    pthread_mutex_t lock; /* for all below */
    pthread_cond_t called, rested;
    uint64_t calls;
    bool open; /* helpers may join the quest */
    bool closing;
    unsigned working; /* helpers */
};

static void *help(void *argument)
{
    Member *member = argument;
    Crew *crew = member->crew;
    uint64_t answered = 0;
    pthread_mutex_lock(&crew->lock);
    while (!crew->closing) {
        if (!crew->open || answered == crew->calls) {
            pthread_cond_wait(&crew->called, &crew->lock);
            continue;
        }
        answered = crew->calls;
        crew->working++;
        pthread_mutex_unlock(&crew->lock);
        future_pursue(&member->worker);
        pthread_mutex_lock(&crew->lock);
        if (--crew->working == 0)
            pthread_cond_signal(&crew->rested);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static bool equip(Crew *crew, unsigned index, Space *space, Physics physics)
{
    if (space->leaves == &byte_leaves) {
        physics.transitions = calloc(TRANSITIONS, sizeof *physics.transitions);
        if (!physics.transitions)
            return false;
    }
    Member *member = &crew->members[index];
    member->crew = crew;
    member->worker = (Worker){
        .maker.space = space, .physics = physics, .quest = &crew->quest, .backwards = index % 2};
    return true;
}

static bool start_helper(Crew *crew)
{
    const Worker *first = &crew->members[0].worker;
    Member *member = &crew->members[crew->started];
    pthread_attr_t attributes;
    if (!equip(crew, crew->started, first->maker.space, first->physics) ||
        pthread_attr_init(&attributes) != 0)
        return false;
    const bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                         pthread_create(&member->thread, &attributes, help, member) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void call_helpers(Crew *crew)
{
    while (crew->started < crew->wanted) {
        if (start_helper(crew))
            send_elsewhere(crew->members[crew->started++].thread);
        else
            crew->wanted = crew->started; /* the result is the same with fewer */
    }
    pthread_mutex_lock(&crew->lock);
    crew->open = true;
    crew->calls++;
    pthread_cond_broadcast(&crew->called);
    pthread_mutex_unlock(&crew->lock);
}

static void dismiss_helpers(Crew *crew)
{
    quest_end(&crew->quest, QUEST_CALLED_OFF);
    pthread_mutex_lock(&crew->lock);
    crew->open = false;
    while (crew->working)
        pthread_cond_wait(&crew->rested, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

static void poll_host(Worker *worker, unsigned level)
{
    Crew *crew = ((Member *)worker)->crew;
    if (crew->host->cancelled(crew->host)) {
        quest_end(&crew->quest, QUEST_CALLED_OFF);
        return;
    }
    if (++crew->polls == POLLS_ALONE)
        call_helpers(crew);
    if (crew->polls % POLLS_PER_REPORT == 0) {
        /* The quest covers only what earlier attempts left. */
        const double progress =
            crew->progress_before + (1 - crew->progress_before) * future_progress(worker, level);
        crew->progress = progress > crew->progress ? progress : crew->progress;
        crew->host->progress(crew->host, crew->progress);
    }
}

Crew *crew_new(Space *space, const Physics *physics, unsigned threads)
{
    Crew *crew = aligned_alloc(alignof(Crew), sizeof *crew);
    if (!crew)
        return NULL;
    *crew = (Crew){.wanted = threads < MAX_THREADS ? threads : MAX_THREADS,
                   .started = 1,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .called = PTHREAD_COND_INITIALIZER,
                   .rested = PTHREAD_COND_INITIALIZER};
    if (!equip(crew, 0, space, *physics)) {
        free(crew);
        return NULL;
    }
    crew->members[0].worker.poll = poll_host;
    return crew;
}

void crew_free(Crew *crew)
{
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->called);
    pthread_mutex_unlock(&crew->lock);
    for (unsigned i = 1; i < crew->started; i++)
        pthread_join(crew->members[i].thread, NULL);
    for (unsigned i = 0; i < MAX_THREADS; i++)
        free(crew->members[i].worker.physics.transitions);
    pthread_cond_destroy(&crew->called);
    pthread_cond_destroy(&crew->rested);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

Maker *crew_maker(Crew *crew)
{
    return &crew->members[0].worker.maker;
}

void crew_surrender(Crew *crew)
{
    for (unsigned i = 0; i < crew->started; i++)
        maker_surrender(&crew->members[i].worker.maker);
}

XgStatus crew_pursue(Crew *crew, XgHost *host, Tree goal, unsigned exponent, double *progress,
                     Ref *result)
{
    crew->quest.goal = goal;
    crew->quest.exponent = exponent;
    atomic_store(&crew->quest.state, QUEST_ON);
    crew->host = host;
    crew->polls = 0;
    crew->progress_before = crew->progress = *progress;

    *result = future_pursue(&crew->members[0].worker);
    dismiss_helpers(crew);
    *progress = crew->progress;
    if (*result != NO_REF)
        return XG_OK;
    return atomic_load(&crew->quest.state) == QUEST_CALLED_OFF ? XG_CANCELLED : XG_FULL;
}
