/* One client of the control socket. In turn it reads a line, runs it and sends the answer. */
#ifndef CORE_SCRIPT_CONNECTION_H
#define CORE_SCRIPT_CONNECTION_H

#include "commands/session.h"
#include <poll.h>

typedef struct Connection Connection;

/* Takes over a socket that does not block. NULL if memory ran out. */
Connection *connection_open(int socket, Session *session);
/* While its command runs, only if the session is not updated again. NULL is ignored. */
void connection_close(Connection *connection);

/* Does what can be done at once, for one command at most, and returns whether there was any. */
bool connection_serve(Connection *connection);
/* Whether the client has sent its last line, and that has been answered. */
bool connection_is_over(const Connection *connection);
/* When it was last answered, by clock_now(); 0 while its command runs. */
double connection_idle_since(const Connection *connection);
/* What to poll for; false if it waits for the session instead. */
bool connection_source(const Connection *connection, struct pollfd *source);

#endif
