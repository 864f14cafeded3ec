/* The conformance suite behind --check-plugin. */
#ifndef CORE_CHECK_CHECK_H
#define CORE_CHECK_CHECK_H

#include "host/host.h"
#include <stdio.h>

/* Prints a line for each check, and fails if any does. Checks run in child processes, so that a
 * crash or a hang is one more finding; call this before any thread is started. */
XgStatus check_plugin(Host *host, const char *path, FILE *report, Task *task);

#endif
