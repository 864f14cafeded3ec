/* The session's slow work: done on a job's thread from copies of the state, and applied on the
 * session's thread only if it succeeds. */
#ifndef CORE_COMMANDS_WORK_H
#define CORE_COMMANDS_WORK_H

#include "base/input.h"
#include "base/job.h"
#include "commands/session.h"
#include "run/simulation.h"

enum { WORK_TITLE_SIZE = 128 };

enum {
    WORK_CHANGES = 1, /* it will change the pattern, so the run and other commands wait for it */
    WORK_WRITES = 2,  /* quitting waits for it */
    WORK_UNSEEN = 4   /* the user did not ask for it, and cannot cancel it */
};

typedef struct Work Work;

typedef struct WorkType {
    size_t size; /* of a struct that begins with a Work */
    unsigned flags;
    XgStatus (*perform)(Work *work, Task *task);
    /* After a success; for unseen work, after a failure too. Never after work_abandon. */
    bool (*finish)(Session *session, Work *work);
    void (*dispose)(Work *work); /* may be NULL */
} WorkType;

struct Work {
    const WorkType *type;
    Work *next;
    Job job;
    char title[WORK_TITLE_SIZE];
    char warning[MESSAGE_SIZE];
    double began;
    bool abandoned;

    /* As they were at work_new. */
    Host *host;
    Store *store;
    char engine[ENGINE_NAME_SIZE];
    Pattern *pattern;

    /* Any type may use these, which are freed with the work. */
    Pattern *result;
    char *path;
    Bytes text;
};

/* Zeroed work of a type, with a copy of the path unless that is NULL. The title is the verb and
 * the path's last part. NULL, with a message, if memory ran out. */
void *work_new(Session *session, const WorkType *type, const char *verb, const char *path);
void work_free(Work *work);

/* These take over the work, and return false if it is already known to have failed. Work that
 * ends within a moment is applied before the first returns, unless it is unseen. */
bool work_start(Session *session, Work *work);
bool work_run_here(Session *session, Work *work);
/* Waits for started work, and applies it if it ends in time. */
bool work_await(Session *session, Work *work, double seconds);

/* Stops work without waiting. Its result is never applied. NULL is ignored. */
void work_abandon(Work *work);
/* The newest work that has all of `wanted` and none of `unwanted`, and is not abandoned. */
Work *work_find(const Session *session, unsigned wanted, unsigned unwanted);
/* Applies whatever has ended, and returns whether anything had. */
bool work_reap(Session *session);
/* Abandons everything and waits for it. */
void work_stop_all(Session *session);

#endif
