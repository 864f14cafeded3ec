#include "script/socket.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static XgStatus make_address(const char *path, Task *task, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address->sun_path)
        return task_fail_at(task, path, 0, "a socket's path can have at most %zu bytes",
                            sizeof address->sun_path - 1);
    memcpy(address->sun_path, path, strlen(path));
    return XG_OK;
}

/* -1, with errno set, if it fails. */
static int connect_to(const struct sockaddr_un *address, int flags)
{
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (connection < 0 ||
        connect(connection, (const struct sockaddr *)address, sizeof *address) == 0)
        return connection;
    const int cause = errno;
    close(connection);
    errno = cause;
    return -1;
}

static bool is_own(int connection)
{
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid();
}

static XgStatus remove_stale(const struct sockaddr_un *address, Task *task)
{
    const char *path = address->sun_path;
    struct stat about;
    if (lstat(path, &about) != 0)
        return XG_OK;
    if (!S_ISSOCK(about.st_mode))
        return task_fail_at(task, path, 0, "there is a file of that name, and it is no socket");
    const int connection = connect_to(address, SOCK_NONBLOCK);
    if (connection >= 0)
        close(connection);
    if (connection >= 0 || errno == EAGAIN || errno == EPROTOTYPE)
        return task_fail_at(task, path, 0, "another program is listening there");
    if (errno != ECONNREFUSED || unlink(path) != 0)
        return task_fail_at(task, path, 0, "cannot replace that socket: %s", strerror(errno));
    return XG_OK;
}

XgStatus listener_open(Listener *listener, const char *path, Task *task)
{
    struct sockaddr_un address;
    *listener = (Listener){.descriptor = -1, .path = path};
    if (make_address(path, task, &address) != XG_OK || remove_stale(&address, task) != XG_OK)
        return XG_FAILED;
    const int own = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    listener->descriptor = own;
    /* The file takes its mode from the socket, so it is never open to others. */
    listener->is_bound = own >= 0 && fchmod(own, S_IRUSR | S_IWUSR) == 0 &&
                         bind(own, (const struct sockaddr *)&address, sizeof address) == 0 &&
                         lstat(path, &listener->file) == 0;
    if (!listener->is_bound || listen(own, SOMAXCONN) != 0)
        return task_fail_at(task, path, 0, "cannot listen there: %s", strerror(errno));
    return XG_OK;
}

int listener_accept(const Listener *listener)
{
    const int connection = accept4(listener->descriptor, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection < 0 || is_own(connection))
        return connection;
    close(connection);
    return -1;
}

void listener_close(Listener *listener)
{
    struct stat now;
    if (listener->is_bound && lstat(listener->path, &now) == 0 &&
        now.st_dev == listener->file.st_dev && now.st_ino == listener->file.st_ino)
        unlink(listener->path);
    if (listener->descriptor >= 0)
        close(listener->descriptor);
}

XgStatus socket_connect(const char *path, Task *task, int *connection)
{
    struct sockaddr_un address;
    if (make_address(path, task, &address) != XG_OK)
        return XG_FAILED;
    *connection = connect_to(&address, 0);
    if (*connection < 0)
        return task_fail_at(task, path, 0, "no window is listening there: %s", strerror(errno));
    if (is_own(*connection))
        return XG_OK;
    close(*connection);
    return task_fail_at(task, path, 0, "that socket is another user's");
}
