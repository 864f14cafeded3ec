#include "commands/controller.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Shorter than a frame or two, so quick work seems immediate and slow work holds nothing up. */
#define MOMENT 0.02

static XgStatus perform(void *user, Task *task)
{
    Work *work = user;
    return work->type->perform(work, task);
}

void *work_new(Session *session, const WorkType *type, const char *verb, const char *path)
{
    Work *work = calloc(1, type->size);
    char *copy = path ? strdup(path) : NULL;
    if (!work || (path && !copy)) {
        free(work);
        free(copy);
        refuse(session, "out of memory");
        return NULL;
    }
    work->type = type;
    work->job.run = perform;
    work->job.user = work;
    work->job.task.warn = keep_first_message;
    work->job.task.warn_user = work->warning;
    snprintf(work->title, sizeof work->title, "%s%s%s", verb, path ? " " : "",
             path ? basename(path) : "");
    make_printable(work->title);
    work->began = clock_now();
    work->host = host_retain(session->state.host);
    work->store = session->store;
    memcpy(work->engine, session->motion.engine, sizeof work->engine);
    work->pattern = pattern_retain(session->state.pattern);
    work->path = copy;
    return work;
}

void work_free(Work *work)
{
    if (work->type->dispose)
        work->type->dispose(work);
    pattern_release(work->pattern);
    pattern_release(work->result);
    host_release(work->host);
    bytes_free(&work->text);
    free(work->path);
    free(work);
}

static bool apply(Session *session, Work *work)
{
    if (work->type->flags & WORK_UNSEEN)
        return work->type->finish(session, work);
    if (work->job.status != XG_OK) {
        /* What was typed meanwhile was meant for a result that never came. */
        dispatch_forget_deferred(session);
        return refuse_for(session, &work->job.task, work->job.status);
    }
    bool applied = work->type->finish(session, work);
    if (applied && work->warning[0])
        refuse(session, "%s", work->warning);
    return applied;
}

static bool conclude(Session *session, Work *work)
{
    Work **link = &session->works;
    while (*link && *link != work)
        link = &(*link)->next;
    bool held_the_run = *link && !work->abandoned && (work->type->flags & WORK_CHANGES);
    if (*link)
        *link = work->next;
    bool applied = work->abandoned || apply(session, work);
    work_free(work);
    if (held_the_run) {
        session->document.opening = false;
        motion_drive(session);
    }
    return applied;
}

bool work_await(Session *session, Work *work, double seconds)
{
    return !job_wait(&work->job, seconds) || conclude(session, work);
}

bool work_start(Session *session, Work *work)
{
    work->next = session->works;
    session->works = work;
    if (work->type->flags & WORK_CHANGES) {
        session->motion.seek = SEEK_NONE;
        motion_drive(session);
    }
    job_start(&work->job, session->wakeup);
    return (work->type->flags & WORK_UNSEEN) || work_await(session, work, MOMENT);
}

bool work_run_here(Session *session, Work *work)
{
    job_run_here(&work->job);
    return conclude(session, work);
}

void work_abandon(Work *work)
{
    if (!work)
        return;
    work->abandoned = true;
    task_cancel(&work->job.task);
}

Work *work_find(const Session *session, unsigned wanted, unsigned unwanted)
{
    for (Work *work = session->works; work; work = work->next)
        if (!work->abandoned && (work->type->flags & (wanted | unwanted)) == wanted)
            return work;
    return NULL;
}

static Work *oldest_ended(Session *session)
{
    Work *ended = NULL;
    for (Work *work = session->works; work; work = work->next)
        if (job_wait(&work->job, 0))
            ended = work;
    return ended;
}

bool work_reap(Session *session)
{
    bool any = false;
    for (Work *work; (work = oldest_ended(session)); any = true)
        conclude(session, work);
    return any;
}

void work_stop_all(Session *session)
{
    for (Work *work = session->works; work; work = work->next)
        work_abandon(work);
    while (session->works) {
        Work *work = session->works;
        session->works = work->next;
        job_wait(&work->job, INFINITY);
        work_free(work);
    }
}
