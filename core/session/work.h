/* Slow work, and the queue of what is under way. Work is done on a thread of its own, from copies
 * of the state. The queue only tells what has ended; the coordinator applies the result. */
#ifndef CORE_SESSION_WORK_H
#define CORE_SESSION_WORK_H

#include "base/input.h"
#include "base/job.h"
#include "run/simulation.h"

enum { WORK_TITLE_SIZE = 128 };

enum {
    WORK_CHANGES = 1,   /* it will change the pattern, so the run and other commands wait for it */
    WORK_WRITES = 2,    /* quitting waits for it */
    WORK_BACKGROUND = 4 /* the user did not ask for it, and cannot cancel it */
};

typedef struct Session Session;
typedef struct Work Work;

typedef struct WorkType {
    size_t size; /* of a struct that begins with a Work */
    unsigned flags;
    XgStatus (*perform)(Work *work, Task *task);
    /* The coordinator calls this after a success, and for background work after a failure too.
     * It is never called after work_abandon. */
    bool (*finish)(Session *session, Work *work);
    void (*dispose)(Work *work); /* may be NULL */
} WorkType;

struct Work {
    const WorkType *type;
    Work *next;
    const Work *earlier; /* writes the same file, and must end before this starts; or NULL */
    Job job;
    char title[WORK_TITLE_SIZE];
    char warning[MESSAGE_SIZE];
    double began;
    bool abandoned;
    /* Applies what the work has to show so far, and returns whether that is new. May be NULL. */
    bool (*take_news)(Session *session, Work *work);

    /* As they were at work_create. */
    Host *host;
    Store *store;
    char engine[ENGINE_NAME_SIZE];
    Pattern *pattern;

    /* Any type may use these, which are freed with the work. */
    Pattern *result;
    char *path;
    Bytes text;
};

/* What work is done from. */
typedef struct WorkInput {
    Host *host;
    const char *engine;
    Pattern *pattern;
} WorkInput;

typedef struct WorkQueue {
    Work *newest;
    int wakeup; /* an eventfd that becomes readable when any work ends */
} WorkQueue;

/* Zeroed work of a type, with a copy of the path unless that is NULL. The title is the verb and
 * the path's last part. NULL if memory ran out. */
void *work_create(const WorkType *type, const WorkInput *input, const char *verb, const char *path);
void work_free(Work *work);
/* Stops work without waiting. Its result is never applied. NULL is ignored. */
void work_abandon(Work *work);

/* Writes to one file take turns, so that the last one asked for is the one that stays. */
void work_start(WorkQueue *queue, Work *work);
/* The newest work that has all of `wanted` and none of `unwanted`, and is not abandoned. */
Work *work_find(const WorkQueue *queue, unsigned wanted, unsigned unwanted);
/* The oldest work that has ended, or NULL. */
Work *work_ended(const WorkQueue *queue);
/* Takes ended work out of the queue. False if it was not in it. */
bool work_remove(WorkQueue *queue, const Work *work);
/* Abandons everything and waits for it. */
void work_stop_all(WorkQueue *queue);

/* A MessageSink that keeps the first message in a buffer of MESSAGE_SIZE. */
void keep_first_message(void *buffer, const char *message);

#endif
