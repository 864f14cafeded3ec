/* The inside of an XgJob, for the files that provide its functions. */
#ifndef CORE_TOOL_TOOL_JOB_H
#define CORE_TOOL_TOOL_JOB_H

#include "pattern/services.h"
#include "tool/tool.h"
#include <string.h>

/* A pattern that a tool has not released yet. */
typedef struct HeldPattern {
    XgPattern view; /* first, so that a service can find the rest */
    Pattern *pattern;
    struct HeldPattern *next, **link; /* `link` is what points to this */
} HeldPattern;

typedef struct ToolJob {
    XgJob api; /* first, likewise */
    Call call;
    const ToolInput *input;
    const XgCommand *command;
    Task *task;
    XgStatus status; /* the first failure */
    char failure[MESSAGE_SIZE];
    HeldPattern *patterns;
    XgRun *runs;
    ToolFiles *files;
    ToolResult *result;
} ToolJob;

static inline ToolJob *job_of(XgJob *api)
{
    return (ToolJob *)(void *)api;
}

/* The pattern behind a view; NULL for NULL. */
static inline Pattern *pattern_of(const XgPattern *view)
{
    return view ? ((const HeldPattern *)(const void *)view)->pattern : NULL;
}

/* Keeps the first failure with the task's message. Returns whether there has been none. */
static inline bool job_note(ToolJob *job, XgStatus status)
{
    if (job->status == XG_OK && status != XG_OK) {
        job->status = status;
        memcpy(job->failure, job->task->message, MESSAGE_SIZE);
    }
    return job->status == XG_OK;
}

/* Likewise for a mistake in the tool itself. */
static inline void job_note_fault(ToolJob *job, XgStatus status)
{
    job->result->is_faulty |= status != XG_OK && job->status == XG_OK;
    job_note(job, status);
}

/* Each of these fills in its part of the job's functions. */
void job_offer_patterns(XgJob *api);
void job_offer_files(XgJob *api);
void job_offer_report(XgJob *api);

/* Takes over a reference, which may be NULL. */
const XgPattern *job_hold(ToolJob *job, Pattern *pattern);
/* Frees the patterns and runs that the tool has left. */
void job_release_all(ToolJob *job);

#endif
