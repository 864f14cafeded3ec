/* A run without a display: load, advance, write, and print the summary. */
#ifndef CORE_CLI_BATCH_H
#define CORE_CLI_BATCH_H

#include "cli/arguments.h"
#include "cli/terminal.h"

/* Whether every output has a plugin to write it. A failure is wrong usage. */
XgStatus batch_check_usage(const Host *host, const Arguments *arguments, Task *task);
XgStatus batch_run(Host *host, const Arguments *arguments, Terminal *terminal);

#endif
