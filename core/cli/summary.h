/* What the command line prints for programs to read: the summary and the list of plugins. */
#ifndef CORE_CLI_SUMMARY_H
#define CORE_CLI_SUMMARY_H

#include "run/identify.h"
#include <stdio.h>

/* `identity` may be NULL. */
XgStatus summary_print(FILE *stream, const Pattern *pattern, const char *engine,
                       const Identity *identity, bool json, Task *task);
void summary_print_plugins(FILE *stream, const Host *host, bool json);

#endif
