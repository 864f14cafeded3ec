#include "session/work.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void keep_first_message(void *buffer, const char *message)
{
    char *text = buffer;
    if (!text[0])
        snprintf(text, MESSAGE_SIZE, "%s", message);
}

static XgStatus perform(void *user, Task *task)
{
    Work *work = user;
    return work->type->perform(work, task);
}

void *work_create(const WorkType *type, const WorkInput *input, const char *verb, const char *path)
{
    Work *work = calloc(1, type->size);
    char *copy = path ? strdup(path) : NULL;
    if (!work || (path && !copy)) {
        free(work);
        free(copy);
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
    work->host = host_retain(input->host);
    work->store = input->pattern->store;
    snprintf(work->engine, sizeof work->engine, "%s", input->engine);
    work->pattern = pattern_retain(input->pattern);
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

void work_abandon(Work *work)
{
    if (!work)
        return;
    work->abandoned = true;
    task_cancel(&work->job.task);
}

/* One folder has many paths, so only the last parts are compared. */
static bool may_write_same_file(const Work *one, const Work *other)
{
    return (one->type->flags & other->type->flags & WORK_WRITES) && one->path && other->path &&
           strcmp(basename(one->path), basename(other->path)) == 0;
}

void work_start(WorkQueue *queue, Work *work)
{
    work->earlier = work->next = queue->newest;
    queue->newest = work;
    while (work->earlier && !may_write_same_file(work, work->earlier))
        work->earlier = work->earlier->next;
    if (!work->earlier)
        job_start(&work->job, queue->wakeup);
}

Work *work_find(const WorkQueue *queue, unsigned wanted, unsigned unwanted)
{
    for (Work *work = queue->newest; work; work = work->next)
        if (!work->abandoned && (work->type->flags & (wanted | unwanted)) == wanted)
            return work;
    return NULL;
}

Work *work_ended(const WorkQueue *queue)
{
    Work *ended = NULL;
    for (Work *work = queue->newest; work; work = work->next)
        if (!work->earlier && job_wait(&work->job, 0))
            ended = work;
    return ended;
}

bool work_remove(WorkQueue *queue, const Work *work)
{
    Work **link = &queue->newest;
    while (*link && *link != work)
        link = &(*link)->next;
    if (!*link)
        return false;
    *link = work->next;
    for (Work *later = queue->newest; later; later = later->next) {
        if (later->earlier == work) {
            later->earlier = NULL;
            job_start(&later->job, queue->wakeup);
        }
    }
    return true;
}

void work_stop_all(WorkQueue *queue)
{
    for (Work *work = queue->newest; work; work = work->next)
        work_abandon(work);
    while (queue->newest) {
        Work *work = queue->newest;
        queue->newest = work->next;
        job_wait(&work->job, INFINITY);
        work_free(work);
    }
}
