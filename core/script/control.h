/* The window's end of --control: a command a line in, a line of JSON out.
 *
 * Nothing here blocks. A client's next line is read only when its last answer has been sent, so one
 * that floods or does not read fills only the kernel's buffers, and holds up only itself. */
#ifndef CORE_SCRIPT_CONTROL_H
#define CORE_SCRIPT_CONTROL_H

#include "commands/session.h"
#include "script/script.h"
#include <poll.h>

enum { CONTROL_MAX_CLIENTS = 64, CONTROL_MAX_SOURCES = CONTROL_MAX_CLIENTS + 1 };

typedef struct Control Control;

/* The path and the session outlive it. Whatever it returns, call control_close. */
XgStatus control_open(const char *path, Session *session, Task *task, Control **control);
void control_close(Control *control);

/* Gives the clients a turn each, stopping early at a time by clock_now(). Returns whether it should
 * be called again without sleeping. */
bool control_update(Control *control, double until);
/* Fills in what to poll, and returns how many those are. */
size_t control_sources(const Control *control, struct pollfd sources[CONTROL_MAX_SOURCES]);

#endif
