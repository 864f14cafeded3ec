/* The commands that a script can use with a host. */
#ifndef CORE_CLI_LIST_COMMANDS_H
#define CORE_CLI_LIST_COMMANDS_H

#include "script/script.h"

/* Prints the name, argument and help of each on standard output. */
XgStatus list_commands(Host *host, bool json, Task *task);
/* As script_check, with this host's commands. */
XgStatus check_script(Host *host, const Script *script, Task *task);

#endif
