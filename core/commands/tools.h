/* The commands that tool plugins add. */
#ifndef CORE_COMMANDS_TOOLS_H
#define CORE_COMMANDS_TOOLS_H

#include "commands/registry.h"

/* Adds those of all the host's tools. One that is faulty, or whose name is taken, is left out with
 * a warning, and counted in `*faults`. */
XgStatus tool_commands_add(Registry *registry, Host *host, Task *task, unsigned *faults);

#endif
