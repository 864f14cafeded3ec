/* --each: a batch run for every pattern among some files or streams. */
#ifndef CORE_CLI_EACH_H
#define CORE_CLI_EACH_H

#include "cli/batch.h"

/* Fails if any entry did, after all have been tried. */
XgStatus each_run(Host *host, const Arguments *arguments, Terminal *terminal);

#endif
