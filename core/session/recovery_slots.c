#include "session/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_NAME "pattern.gz"

/* A slot without a file may be one that is just being made, and not yet locked. */
enum { EMPTY_GRACE_SECONDS = 60, SECONDS_A_DAY = 24 * 60 * 60 };

void slot_release(Slot *slot)
{
    if (!slot)
        return;
    if (slot->lock >= 0)
        close(slot->lock);
    free(slot->folder);
    free(slot->file);
    free(slot);
}

void slot_delete(Slot *slot)
{
    if (!slot)
        return;
    unlink(slot->file); /* before the lock goes, so that nobody is offered it */
    DIR *folder = opendir(slot->folder);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));)
            unlinkat(dirfd(folder), entry->d_name, 0);
        closedir(folder);
    }
    rmdir(slot->folder);
    slot_release(slot);
}

/* The kernel drops the lock however its holder ends. NULL, with errno set, if it is held. */
static Slot *slot_lock(const char *folder, bool must_lock)
{
    Slot *slot = malloc(sizeof *slot);
    if (!slot)
        return NULL;
    *slot = (Slot){.folder = strdup(folder), .file = path_join(folder, FILE_NAME), .lock = -1};
    char *lock = path_join(folder, "lock");
    if (lock && slot->folder && slot->file)
        slot->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    free(lock);
    if (slot->lock >= 0 && (flock(slot->lock, LOCK_EX | LOCK_NB) == 0 || !must_lock))
        return slot;
    int error = errno;
    slot_release(slot);
    errno = error;
    return NULL;
}

static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700); /* a failure shows when the slot cannot be made */
        *slash = '/';
    }
}

XgStatus slot_create(Task *task, Slot **slot)
{
    char name[64];
    time_t now = time(NULL);
    struct tm local;
    strftime(name, sizeof name, "recovery/%Y%m%d-%H%M%S-XXXXXX", localtime_r(&now, &local));
    char *folder = path_in(PLACE_USER_STATE, name);
    if (!folder)
        return task_fail(task, "there is no home folder for a recovery file");
    make_parents(folder);
    /* Some file systems have no locks. The work is then saved without one. */
    *slot = mkdtemp(folder) ? slot_lock(folder, false) : NULL;
    XgStatus status = *slot ? XG_OK : task_fail_at(task, folder, 0, "%s", strerror(errno));
    free(folder);
    return status;
}

/* Locks a slot that holds work worth offering, and deletes one that never will. */
static Slot *examine(const char *folder, time_t now)
{
    struct stat about;
    if (lstat(folder, &about) != 0 || !S_ISDIR(about.st_mode))
        return NULL;
    bool is_new = now - about.st_mtime < EMPTY_GRACE_SECONDS;
    char *file = path_join(folder, FILE_NAME);
    bool has_file = file && stat(file, &about) == 0;
    bool is_empty = file && !has_file && errno == ENOENT && !is_new;
    free(file);
    Slot *slot = has_file || is_empty ? slot_lock(folder, true) : NULL;
    if (slot && (is_empty || now - about.st_mtime > (time_t)RECOVERY_KEEP_DAYS * SECONDS_A_DAY)) {
        slot_delete(slot);
        return NULL;
    }
    if (slot)
        slot->written = about.st_mtim;
    return slot;
}

/* An instance may write both of its files within a second. */
static bool is_as_new(struct timespec one, struct timespec other)
{
    return one.tv_sec != other.tv_sec ? one.tv_sec > other.tv_sec : one.tv_nsec >= other.tv_nsec;
}

Slot *slot_take_abandoned(void)
{
    Strings folders = {0};
    char *all = path_in(PLACE_USER_STATE, "recovery");
    if (all)
        path_list(all, "", &folders);
    free(all);

    Slot *newest[RECOVERY_KEEP_FILES] = {0};
    for (size_t i = 0; i < folders.count; i++) {
        Slot *slot = examine(folders.items[i], time(NULL));
        for (size_t rank = 0; slot && rank < RECOVERY_KEEP_FILES; rank++) {
            if (!newest[rank] || is_as_new(slot->written, newest[rank]->written)) {
                Slot *older = newest[rank];
                newest[rank] = slot;
                slot = older;
            }
        }
        slot_delete(slot);
    }
    strings_free(&folders);
    for (size_t rank = 1; rank < RECOVERY_KEEP_FILES; rank++)
        slot_release(newest[rank]);
    return newest[0];
}
