/* Recovery files, as docs/recovery.md describes them. Each lies in a folder of its own, its slot,
 * which one running instance at most holds locked. */
#ifndef CORE_SESSION_RECOVERY_H
#define CORE_SESSION_RECOVERY_H

#include "pattern/pattern.h"
#include <time.h>

enum { RECOVERY_VERSION = 1, RECOVERY_KEEP_FILES = 10, RECOVERY_KEEP_DAYS = 30 };

typedef struct Slot {
    char *folder;
    char *file;
    int lock;
    struct timespec written; /* when the file was, for a slot that was found */
} Slot;

/* What a recovery file keeps besides the pattern: the members of a View, and the field. */
typedef enum SavedView {
    SAVED_LEVEL,
    SAVED_SCALE,
    SAVED_X,
    SAVED_Y,
    SAVED_OFFSET_X,
    SAVED_OFFSET_Y,
    SAVED_WIDTH,
    SAVED_HEIGHT,
    SAVED_FIELD_WIDTH,
    SAVED_FIELD_HEIGHT,
    SAVED_VALUES
} SavedView;

XgStatus slot_create(Task *task, Slot **slot);
/* Prunes the slots that no instance holds, and takes the newest of them. NULL if there is none. */
Slot *slot_take_abandoned(void);
/* Both free the slot. The first leaves its file for another instance to find. */
void slot_release(Slot *slot);
void slot_delete(Slot *slot);

/* Replaces the slot's file in one step. */
XgStatus recovery_write(const Slot *slot, Host *host, const Pattern *pattern,
                        const int64_t saved_view[SAVED_VALUES], Task *task);
XgStatus recovery_read(const char *file, Host *host, Store *store, Task *task, Pattern **pattern,
                       int64_t saved_view[SAVED_VALUES]);

#endif
