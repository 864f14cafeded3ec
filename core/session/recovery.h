/* Recovery files, as docs/recovery.md describes them. */
#ifndef CORE_SESSION_RECOVERY_H
#define CORE_SESSION_RECOVERY_H

#include "pattern/pattern.h"
#include "session/recovery_slots.h"

enum { RECOVERY_VERSION = 1 };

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

/* Replaces the slot's file in one step. A slot that has lost its folder gets a new one. */
XgStatus recovery_write(Slot *slot, Host *host, const Pattern *pattern,
                        const int64_t saved_view[SAVED_VALUES], Task *task);
XgStatus recovery_read(const char *file, Host *host, Store *store, Task *task, Pattern **pattern,
                       int64_t saved_view[SAVED_VALUES]);

#endif
