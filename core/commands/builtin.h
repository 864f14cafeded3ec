/* The built-in commands. */
#ifndef CORE_COMMANDS_BUILTIN_H
#define CORE_COMMANDS_BUILTIN_H

#include "commands/registry.h"

/* A new registry of them all. */
XgStatus builtin_commands(Task *task, Registry **registry);

#endif
