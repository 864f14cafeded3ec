#include "base/job.h"

#include <math.h>

static void *job_thread(void *user)
{
    Job *job = user;
    job->status = job->run(job->user, &job->task);
    monitor_enter(&job->monitor);
    job->done = true;
    monitor_leave_changed(&job->monitor);
    monitor_wake_owner(&job->monitor);
    return NULL;
}

void job_start(Job *job, int wakeup)
{
    XgStatus status = monitor_start(&job->monitor, wakeup, job_thread, job, &job->task);
    job->threaded = status == XG_OK;
    if (!job->threaded) {
        job->status = status;
        monitor_wake_owner(&job->monitor);
    }
}

void job_run_here(Job *job)
{
    job->status = job->run(job->user, &job->task);
}

bool job_wait(Job *job, double seconds)
{
    if (!job->threaded)
        return true;
    double until = isinf(seconds) ? 0 : clock_now() + seconds;
    monitor_enter(&job->monitor);
    while (!job->done && seconds > 0 && monitor_wait(&job->monitor, until))
        continue;
    bool done = job->done;
    monitor_leave(&job->monitor);
    if (done) {
        monitor_join(&job->monitor);
        job->threaded = false;
    }
    return done;
}
