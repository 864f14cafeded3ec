/* What the command line prints for programs to read: the summary and the list of plugins. */
#ifndef CORE_CLI_SUMMARY_H
#define CORE_CLI_SUMMARY_H

#include "cli/tool_calls.h"
#include <stdio.h>

/* The tools' fields go at the end of the line, and their tables follow it. `answers` may be NULL.
 */
XgStatus summary_print(FILE *stream, const Pattern *pattern, const char *engine,
                       const ToolAnswers *answers, bool json, Task *task);
void summary_print_plugins(FILE *stream, const Host *host, bool json);

#endif
