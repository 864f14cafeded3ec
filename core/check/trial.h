/* What the checks of each kind of plugin share. A check has a process to itself, which ends with
 * it, so it need not release what it makes. */
#ifndef CORE_CHECK_TRIAL_H
#define CORE_CHECK_TRIAL_H

#include "base/input.h"
#include "pattern/rule.h"
#include "tree/builder.h"

typedef struct Trial {
    Host *host;
    const Plugin *plugin;
    Task *task;
    Store *store;
    XgBuilder *builder; /* keeps every node of the trial */
    uint64_t seed;
} Trial;

/* An array of these ends with a NULL claim. The other checks depend on the first. */
typedef struct Check {
    const char *claim;
    /* XG_DECLINED if the claim does not apply to this plugin. */
    XgStatus (*run)(Trial *trial);
} Check;

const Check *engine_checks(void);
const Check *exporter_checks(void);
const Check *format_checks(void);
const Check *rule_checks(void);
const Check *tool_checks(void);

unsigned trial_random(Trial *trial, unsigned limit);
/* A root in which about half the box's cells are live, in any of the states. */
const XgNode *trial_soup(Trial *trial, XgBox box, unsigned states);
/* Fails unless the cells are the same, naming one that is not. */
XgStatus trial_compare(Trial *trial, const XgNode *actual, const XgNode *expected);
/* Puts "context: " before the message of a failure, and passes on any status. */
XgStatus trial_explain(Trial *trial, XgStatus status, const char *format, ...) XG_PRINTF(3, 4);
/* Gives `read` many damaged copies of a file: cut short, or with a byte changed. It may fail, but
 * must return. */
XgStatus trial_spoil(Trial *trial, const Bytes *file, void (*read)(Trial *, const Bytes *));

/* The cells some generations after `start`, worked out in a plain array. They must lie close
 * together. */
XgStatus reference_run(Trial *trial, const XgRule *rule, uint64_t start, unsigned generations,
                       const XgNode **root);

#endif
