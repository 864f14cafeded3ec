#include "script/send.h"

#include "script/protocol.h"
#include "script/socket.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* What follows a prefix, or NULL if the line has none. */
static const char *after(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static XgStatus take_line(const char *line, Task *task)
{
    const char *failure = after(line, PLAIN_FAILURE);
    if (failure && failure[0] && failure[1]) {
        task_fail(task, "%s", failure + 2);
    } else if (after(line, PLAIN_WARNING)) {
        task_warn(task, "%s", line);
    } else {
        puts(line);
        failure = after(line, JSON_FAILURE);
        if (failure)
            task_fail(task, "the command failed");
    }
    if (!failure)
        return XG_OK;
    return failure[0] == '2' ? XG_DECLINED : XG_FAILED;
}

static XgStatus read_answer(FILE *stream, const char *path, Task *task)
{
    char *line = NULL;
    size_t room = 0;
    bool is_whole = false;
    XgStatus status = XG_OK;
    for (ssize_t size; status == XG_OK && (size = getline(&line, &room, stream)) > 0;) {
        is_whole = line[size - 1] == '\n';
        line[size - 1] = '\0';
        if (is_whole)
            status = take_line(line, task);
    }
    free(line);
    return is_whole ? status : task_fail_at(task, path, 0, "the window closed before it answered");
}

XgStatus send_command(const char *path, const char *command, bool json, Task *task)
{
    const char *prefix = json ? "" : PLAIN_PREFIX;
    if (strchr(command, '\n') || strlen(prefix) + strlen(command) >= CONTROL_MAX_LINE) {
        task_fail(task, "--send takes one line of less than %d KiB", CONTROL_MAX_LINE >> 10);
        return XG_DECLINED;
    }
    int connection = -1;
    if (socket_connect(path, task, &connection) != XG_OK)
        return XG_FAILED;
    FILE *stream = NULL;
    if (dprintf(connection, "%s%s\n", prefix, command) < 0 || shutdown(connection, SHUT_WR) != 0 ||
        !(stream = fdopen(connection, "r"))) {
        task_fail_at(task, path, 0, "%s", strerror(errno));
        close(connection);
        return XG_FAILED;
    }
    const XgStatus status = read_answer(stream, path, task);
    fclose(stream);
    return status;
}
