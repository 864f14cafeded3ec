#include "script/connection.h"

#include "script/playback.h"
#include "script/protocol.h"
#include "script/summary.h"
#include "session/work.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct Connection {
    int socket;
    Session *session;
    double idle_since; /* 0 while a command runs */
    bool has_ended;    /* nothing more will be read */
    bool is_skipping;  /* the rest of a line that is too long */
    bool is_plain;

    Script script;
    Playback playback;
    char warning[MESSAGE_SIZE];

    char *answer; /* NULL once it has been sent */
    size_t answer_size, sent;
    size_t filled;
    char input[CONTROL_MAX_LINE];
};

Connection *connection_open(int socket, Session *session)
{
    Connection *self = calloc(1, sizeof *self);
    if (!self) {
        close(socket);
        return NULL;
    }
    self->socket = socket;
    self->session = session;
    self->idle_since = clock_now();
    return self;
}

void connection_close(Connection *connection)
{
    if (!connection)
        return;
    close(connection->socket);
    playback_end(&connection->playback);
    script_free(&connection->script);
    free(connection->answer);
    free(connection);
}

/* ---- Answering ---- */

static void print_failure(const Connection *self, FILE *stream, XgStatus status, const Task *task)
{
    const int code = status == XG_DECLINED ? 2 : 1;
    if (self->is_plain) {
        fprintf(stream, PLAIN_FAILURE "%d %s\n", code, task_message(task, status));
        return;
    }
    fprintf(stream, JSON_FAILURE "%d", code);
    summary_print_text(stream, ",\"error\":", task_message(task, status), true);
    fputs("}\n", stream);
}

static XgStatus print_success(Connection *self, FILE *stream, Task *task)
{
    char ok[] = "ok", running[] = "running", message[] = "message", warning[] = "warning";
    char yes[] = "true", no[] = "false", one[] = "1", zero[] = "0";
    const bool runs = session_state(self->session)->advancing;
    Outcome *outcome = &self->playback.outcome;
    ReportField fields[] = {
        {running, .value = self->is_plain ? (runs ? one : zero) : (runs ? yes : no),
         XG_VALUE_NUMBER},
        {ok, .value = yes, XG_VALUE_NUMBER},
        {outcome->message[0] && !outcome->is_warning ? message : NULL, .value = outcome->message},
        {self->warning[0] ? warning : NULL, .value = self->warning}};
    const ToolReport more = {.fields = fields,
                             .field_count = self->is_plain ? 1 : sizeof fields / sizeof *fields};
    if (self->is_plain && self->warning[0])
        fprintf(stream, "%s\n", self->warning);
    return playback_print(&self->playback, stream, &more, task);
}

/* If memory runs out, the client sees the connection close. */
static void answer(Connection *self, XgStatus status, Task *task)
{
    FILE *stream = open_memstream(&self->answer, &self->answer_size);
    bool written = stream && (status != XG_OK || print_success(self, stream, task) == XG_OK);
    if (written && status != XG_OK)
        print_failure(self, stream, status, task);
    written = written && !ferror(stream);
    if ((stream && fclose(stream) != 0) || !written)
        self->answer_size = 0;
    if (self->is_plain || self->answer_size == 0) {
        self->has_ended = true;
        self->filled = 0;
    }
    self->sent = 0;
    self->idle_since = clock_now();
    playback_end(&self->playback);
    script_free(&self->script);
}

/* The answer for a client that has gone is dropped, and its remaining lines still run. */
static bool send_answer(Connection *self)
{
    const ssize_t sent =
        send(self->socket, self->answer + self->sent, self->answer_size - self->sent, MSG_NOSIGNAL);
    if (sent < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    self->sent = sent < 0 ? self->answer_size : self->sent + (size_t)sent;
    if (self->sent == self->answer_size) {
        free(self->answer);
        self->answer = NULL;
    }
    return true;
}

/* ---- Reading ---- */

static bool has_hung_up(const Connection *self)
{
    struct pollfd source = {self->socket, 0, 0};
    return poll(&source, 1, 0) != 0;
}

static bool receive(Connection *self)
{
    const ssize_t got =
        read(self->socket, self->input + self->filled, sizeof self->input - self->filled);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    self->has_ended = got <= 0;
    if (got > 0)
        self->filled += (size_t)got;
    /* A last line without an end may have been cut short, unless its sender awaits the answer. */
    else if (self->filled > 0 && !has_hung_up(self))
        self->input[self->filled++] = '\n';
    else
        self->filled = 0;
    return true;
}

static void begin_command(Connection *self, const char *line, size_t size)
{
    Task task = {0};
    XgStatus status = XG_DECLINED;
    self->is_plain = strncmp(line, PLAIN_PREFIX, strlen(PLAIN_PREFIX)) == 0;
    if (strlen(line) != size)
        task_fail(&task, "a line cannot hold a zero byte");
    else
        status = script_add_text(&self->script, NULL, 0,
                                 line + (self->is_plain ? strlen(PLAIN_PREFIX) : 0), &task);
    playback_begin(&self->playback, self->session, &self->script);
    self->playback.json = !self->is_plain;
    self->warning[0] = '\0';
    self->idle_since = 0;
    if (status != XG_OK)
        answer(self, status, &task);
}

static bool take_line(Connection *self)
{
    char *end = memchr(self->input, '\n', self->filled);
    if (!end && self->filled < sizeof self->input)
        return !self->has_ended && receive(self);
    const size_t used = end ? (size_t)(end - self->input) + 1 : self->filled;
    if (end)
        *end = '\0';
    if (end && !self->is_skipping) {
        begin_command(self, self->input, used - 1);
    } else if (!self->is_skipping) {
        Task task = {0};
        task_fail(&task, "a line can have at most %d bytes", CONTROL_MAX_LINE - 1);
        answer(self, XG_DECLINED, &task);
    }
    self->is_skipping = !end;
    self->filled -= self->filled ? used : 0;
    memmove(self->input, self->input + used, self->filled);
    return true;
}

/* ---- Taking a turn ---- */

static bool run_command(Connection *self)
{
    Task task = {.warn = keep_first_message, .warn_user = self->warning};
    PlaybackState state = playback_step(&self->playback, &task);
    if (state == PLAYBACK_ENDED)
        answer(self, self->playback.outcome.status, &task);
    return state != PLAYBACK_WAITS;
}

bool connection_serve(Connection *connection)
{
    bool did = !connection->answer && connection->idle_since > 0 && take_line(connection);
    if (connection->idle_since == 0)
        did |= run_command(connection);
    if (connection->answer)
        did |= send_answer(connection);
    return did;
}

bool connection_is_over(const Connection *connection)
{
    return connection->has_ended && connection->filled == 0 && connection->idle_since > 0 &&
           !connection->answer;
}

double connection_idle_since(const Connection *connection)
{
    return connection->idle_since;
}

bool connection_source(const Connection *connection, struct pollfd *source)
{
    *source = (struct pollfd){connection->socket, connection->answer ? POLLOUT : POLLIN, 0};
    return connection->idle_since > 0;
}
