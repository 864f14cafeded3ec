/* The XgHost that a plugin's callback is given. */
#ifndef CORE_PATTERN_SERVICES_H
#define CORE_PATTERN_SERVICES_H

#include "host/host.h"

typedef struct Call {
    XgHost api; /* first, so that a service can find the rest; pass &call.api to the plugin */
    Host *host;
    const Plugin *plugin;
    Task *task;
    const char *file; /* what fail_at names */
    /* The part of the task's progress that the plugin's own 0..1 stands for. */
    double progress_start, progress_span;
    uint64_t generation;             /* for an engine's load */
    const atomic_bool *rule_faulted; /* for an engine: counts as a cancel, if not NULL */
    /* set_rule, set_field, read_rule_file and open_rule fail until the caller replaces them in
     * `api`, and this is for the replacements. */
    void *user;
} Call;

/* Prepares a call and clears the task's message. */
void call_begin(Call *call, Host *host, const Plugin *plugin, Task *task);
/* Returns the callback's status, and sees that a failure has a message. */
XgStatus call_end(const Call *call, XgStatus status);

static inline Call *call_of(XgHost *api)
{
    return (Call *)(void *)api;
}

#endif
