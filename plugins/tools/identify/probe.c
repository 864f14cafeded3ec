#include "tools/identify/probe.h"

const XgPattern *probe_advance(Probe *probe, const XgPattern *pattern, uint64_t generations)
{
    XgJob *job = probe->job;
    if (!pattern || generations == 0)
        return job->make(job, pattern, pattern ? pattern->root : NULL);
    if (probe->run)
        job->restart(job, probe->run, pattern);
    else
        probe->run = job->start(job, pattern);
    return job->step(job, probe->run, generations);
}

void probe_close(Probe *probe)
{
    probe->job->stop(probe->job, probe->run);
    probe->run = NULL;
}

uint64_t probe_first_age(Probe *probe, const XgPattern *start, uint64_t known, AgeTest holds,
                         void *user)
{
    if (known == 0 || holds(user, start, 0))
        return 0;
    const XgPattern *early = probe_advance(probe, start, 0);
    for (uint64_t low = 0; known - low > 1;) {
        const uint64_t age = low + (known - low) / 2;
        const XgPattern *middle = probe_advance(probe, early, age - low);
        if (!middle)
            break;
        const bool late = holds(user, middle, age);
        probe->job->release(probe->job, late ? middle : early);
        early = late ? early : middle;
        low = late ? low : age;
        known = late ? age : known;
    }
    probe->job->release(probe->job, early);
    return known;
}
