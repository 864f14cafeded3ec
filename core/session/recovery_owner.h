/* The process that holds a recovery slot, as the slot's lock file records it. The record tells a
 * window on this display from one that may be stranded, and stands in where there are no locks. */
#ifndef CORE_SESSION_RECOVERY_OWNER_H
#define CORE_SESSION_RECOVERY_OWNER_H

#include <stdbool.h>
#include <stdint.h>

enum { OWNER_NAME_SIZE = 256 };

/* All zero is nobody, as in the empty lock files of release 1. */
typedef struct Owner {
    int64_t process;
    int64_t began; /* in clock ticks since boot, which tells a reused process number */
    char host[OWNER_NAME_SIZE], display[OWNER_NAME_SIZE];
} Owner;

/* This process. The display may be NULL. */
Owner owner_self(const char *display);
Owner owner_read(int descriptor);
/* NULL erases the record. */
bool owner_write(int descriptor, const Owner *owner);

bool owner_is_same_process(const Owner *one, const Owner *other);
bool owner_is_on_same_display(const Owner *one, const Owner *other);
/* False for a process of another machine, which cannot be seen from here. */
bool owner_is_running(const Owner *owner, const Owner *self);

#endif
