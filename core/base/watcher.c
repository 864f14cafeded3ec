/* Editors and linkers replace files, so a watch on a file itself would be lost with its first
 * change. Each path is watched as a name in its folder, or in the nearest folder that exists. */
#include "base/watcher.h"

#include <errno.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* Seconds of quiet that end a burst, and that a new file is given to be written and closed. */
#define QUIET 0.08
#define WRITING 0.7

enum {
    EVENTS = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ONLYDIR,
    MAX_TARGETS = 256
};

typedef struct Target {
    int watch;
    char *name; /* NULL: any plugin */
    char *path; /* what is awaited, if `name` is only a missing folder on the way to it */
} Target;

typedef struct Targets {
    Target items[MAX_TARGETS];
    size_t count;
} Targets;

struct Watcher {
    int descriptor;
    Targets targets;
    double due;
};

XgStatus watcher_open(Task *task, Watcher **watcher)
{
    int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0)
        return task_fail(task, "cannot watch the config file for changes: %s", strerror(errno));
    *watcher = calloc(1, sizeof **watcher);
    if (!*watcher) {
        close(descriptor);
        return task_out_of_memory(task);
    }
    (*watcher)->descriptor = descriptor;
    return XG_OK;
}

static void free_targets(Targets *targets)
{
    for (size_t i = 0; i < targets->count; i++) {
        free(targets->items[i].name);
        free(targets->items[i].path);
    }
}

void watcher_close(Watcher *watcher)
{
    if (!watcher)
        return;
    free_targets(&watcher->targets);
    close(watcher->descriptor);
    free(watcher);
}

static bool add_target(Watcher *watcher, const char *folder, const char *name, const char *awaited)
{
    Targets *targets = &watcher->targets;
    if (targets->count == MAX_TARGETS)
        return false;
    Target target = {inotify_add_watch(watcher->descriptor, folder, EVENTS), NULL, NULL};
    if (target.watch < 0)
        return false;
    target.name = name ? strdup(name) : NULL;
    target.path = awaited ? strdup(awaited) : NULL;
    targets->items[targets->count++] = target;
    return true;
}

static void watch_name(Watcher *watcher, const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s", path[0] == '/' ? "/." : "./", path);
    const char *awaited = NULL;
    for (char *slash = strrchr(folder, '/'); slash && slash > folder;
         slash = strrchr(folder, '/')) {
        *slash = '\0';
        if (slash[1] && add_target(watcher, folder, slash + 1, awaited))
            return;
        awaited = slash[1] ? path : awaited;
    }
}

static void watch_path(Watcher *watcher, const char *path)
{
    add_target(watcher, path, NULL, NULL);
    watch_name(watcher, path);
    char *real = realpath(path, NULL);
    if (real && strcmp(real, path) != 0)
        watch_name(watcher, real);
    free(real);
}

static bool has_watch(const Targets *targets, int watch)
{
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].watch == watch)
            return true;
    return false;
}

void watcher_set(Watcher *watcher, const Strings *paths)
{
    Targets old = watcher->targets;
    watcher->targets.count = 0;
    for (size_t i = 0; i < paths->count; i++)
        watch_path(watcher, paths->items[i]);
    for (size_t i = 0; i < old.count; i++)
        if (!has_watch(&watcher->targets, old.items[i].watch))
            inotify_rm_watch(watcher->descriptor, old.items[i].watch);
    free_targets(&old);
}

int watcher_descriptor(const Watcher *watcher)
{
    return watcher->descriptor;
}

double watcher_deadline(const Watcher *watcher)
{
    return watcher->due;
}

/* A folder on the way, such as ~/.local, may be made for any reason. That only moves the watch
 * nearer, unless the awaited path has come with it or there is no room for another watch. */
static bool has_arrived(Watcher *watcher, const char *path)
{
    watch_name(watcher, path);
    return access(path, F_OK) == 0 || watcher->targets.count == MAX_TARGETS;
}

static bool concerns(Watcher *watcher, const struct inotify_event *event)
{
    if (event->len == 0)
        return event->mask & IN_Q_OVERFLOW;
    const char *suffix = strrchr(event->name, '.');
    bool is_plugin = suffix && strcmp(suffix, ".so") == 0;
    for (size_t i = 0, count = watcher->targets.count; i < count; i++) {
        const Target *target = &watcher->targets.items[i];
        if (target->watch == event->wd &&
            (target->name ? strcmp(target->name, event->name) == 0 : is_plugin) &&
            (!target->path || has_arrived(watcher, target->path)))
            return true;
    }
    return false;
}

bool watcher_changed(Watcher *watcher)
{
    alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size; (size = read(watcher->descriptor, buffer, sizeof buffer)) > 0;) {
        for (size_t at = 0; at < (size_t)size;) {
            const struct inotify_event *event = (const void *)(buffer + at);
            /* A file that was just created or deleted is probably about to be written. */
            bool unfinished = event->mask == IN_CREATE || event->mask == IN_DELETE;
            if (concerns(watcher, event))
                watcher->due = clock_now() + (unfinished ? WRITING : QUIET);
            at += sizeof *event + event->len;
        }
    }
    if (watcher->due == 0 || clock_now() < watcher->due)
        return false;
    watcher->due = 0;
    return true;
}
