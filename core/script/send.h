/* --send: the built-in client of the control socket. */
#ifndef CORE_SCRIPT_SEND_H
#define CORE_SCRIPT_SEND_H

#include "base/task.h"

/* Runs a command in the window that listens at `path`, and prints its answer on standard output.
 * XG_DECLINED is for wrong usage. */
XgStatus send_command(const char *path, const char *command, bool json, Task *task);

#endif
