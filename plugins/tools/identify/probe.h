/* A run for going back to generations that a search has passed. */
#ifndef TOOLS_IDENTIFY_PROBE_H
#define TOOLS_IDENTIFY_PROBE_H

#include <xglider/tool.h>

/* Set the job, and leave the rest zero. */
typedef struct Probe {
    XgJob *job;
    XgRun *run;
} Probe;

/* A new pattern, so many generations after this one. NULL once the job has failed. */
const XgPattern *probe_advance(Probe *probe, const XgPattern *pattern, uint64_t generations);
void probe_close(Probe *probe);

typedef bool (*AgeTest)(void *user, const XgPattern *pattern, uint64_t age);
/* The first age of a pattern at which a test holds. It must hold from then on, and at `known`. */
uint64_t probe_first_age(Probe *probe, const XgPattern *start, uint64_t known, AgeTest holds,
                         void *user);

#endif
