/* A question about files that the widgets ask on another thread, since a disk may take for ever to
 * answer. Each kind is an allocated struct that starts with a Lookup. */
#ifndef CORE_COMMANDS_LOOKUP_H
#define CORE_COMMANDS_LOOKUP_H

#include "commands/session.h"

typedef struct Lookup {
    void (*run)(struct Lookup *lookup, const Host *host);
    void (*release)(struct Lookup *lookup); /* frees it */

    struct Work *work; /* NULL once it is done; until then, only `run` may use the rest */
    bool dropped;
} Lookup;

/* Gives it so many seconds to be done before this returns. Otherwise a later session_update finds
 * it done. One that cannot start is done without having run. */
void lookup_start(Session *session, Lookup *lookup, double seconds);
/* Releases it, now or when it is done. NULL is ignored. */
void lookup_drop(Lookup *lookup);

#endif
