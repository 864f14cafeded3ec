/* A run without a display: load, run the script, advance, write, and print the summary. */
#ifndef CORE_CLI_BATCH_H
#define CORE_CLI_BATCH_H

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "run/simulation.h"
#include "run/universe.h"
#include "session/first_pattern.h"

typedef struct Batch {
    const Arguments *arguments;
    Host *host;
    Terminal *terminal;
    Task *task;
    Store *store;
    const char *first_engine;      /* as asked for */
    char engine[ENGINE_NAME_SIZE]; /* as the script has left it */
    const char *engine_used;
    Pattern *pattern;
    Soup soup;        /* that the pattern was made from, if no file was named */
    bool needs_cells; /* false if all it does is to call tools that want only a rule */
    bool has_started; /* the pattern has been loaded */
    FILE *out;        /* for summaries */
    ToolFiles files;
    char stats_failure[MESSAGE_SIZE]; /* told of once the other files have been written */

    /* For --each. */
    const char *source, *name; /* for the field source= and for "{}"; otherwise NULL */
    bool keeps_universe;       /* for the next pattern */
    Universe *universe;
} Batch;

/* Whether every output has a plugin to write it. A failure is wrong usage. */
XgStatus batch_check_usage(const Host *host, const Arguments *arguments, Task *task);
/* XG_DECLINED if the script gave a command wrongly. */
XgStatus batch_run(Host *host, const Arguments *arguments, Terminal *terminal);

/* The parts of that, for one who loads the patterns. Whatever the first returns, call the last. */
XgStatus batch_open(Batch *batch, Host *host, const Arguments *arguments, Terminal *terminal);
/* Does all that follows the loading of `batch->pattern`. */
XgStatus batch_process(Batch *batch);
void batch_close(Batch *batch);

#endif
