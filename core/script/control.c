#include "script/control.h"

#include "script/connection.h"
#include "script/socket.h"
#include <stdlib.h>

struct Control {
    Session *session;
    Listener listener;
    Connection *clients[CONTROL_MAX_CLIENTS]; /* NULL for a free place */
    size_t turn;                              /* the place that was served last */
};

XgStatus control_open(const char *path, Session *session, Task *task, Control **control)
{
    Control *self = *control = calloc(1, sizeof *self);
    if (!self)
        return task_out_of_memory(task);
    self->session = session;
    return listener_open(&self->listener, path, task);
}

void control_close(Control *control)
{
    if (!control)
        return;
    listener_close(&control->listener);
    for (size_t i = 0; i < CONTROL_MAX_CLIENTS; i++)
        connection_close(control->clients[i]);
    free(control);
}

/* A free place, or else that of the client that has been idle longest, so that silent ones cannot
 * shut others out. CONTROL_MAX_CLIENTS if all are running commands. */
static size_t place_for_newcomer(const Control *control)
{
    size_t place = CONTROL_MAX_CLIENTS;
    double oldest = 0;
    for (size_t i = 0; i < CONTROL_MAX_CLIENTS; i++) {
        if (!control->clients[i])
            return i;
        const double since = connection_idle_since(control->clients[i]);
        if (since > 0 && (oldest == 0 || since < oldest)) {
            oldest = since;
            place = i;
        }
    }
    return place;
}

static void admit(Control *control)
{
    const size_t place = place_for_newcomer(control);
    const int socket = place < CONTROL_MAX_CLIENTS ? listener_accept(&control->listener) : -1;
    if (socket < 0)
        return;
    connection_close(control->clients[place]);
    control->clients[place] = connection_open(socket, control->session);
}

bool control_update(Control *control, double until)
{
    bool has_more = false;
    admit(control);
    for (size_t i = 0; i < CONTROL_MAX_CLIENTS; i++) {
        control->turn = (control->turn + 1) % CONTROL_MAX_CLIENTS;
        Connection **client = &control->clients[control->turn];
        if (!*client)
            continue;
        has_more |= connection_serve(*client);
        if (connection_is_over(*client)) {
            connection_close(*client);
            *client = NULL;
        }
        if (has_more && (clock_now() >= until || session_state(control->session)->finished))
            break;
    }
    return has_more;
}

size_t control_sources(const Control *control, struct pollfd sources[CONTROL_MAX_SOURCES])
{
    size_t count = 0;
    if (place_for_newcomer(control) < CONTROL_MAX_CLIENTS)
        sources[count++] = (struct pollfd){control->listener.descriptor, POLLIN, 0};
    for (size_t i = 0; i < CONTROL_MAX_CLIENTS; i++)
        if (control->clients[i] && connection_source(control->clients[i], &sources[count]))
            count++;
    return count;
}
