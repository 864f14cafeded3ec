/* Keeping the user's work when the program crashes. The thread that crashed may be any, and cannot
 * read the session, so the session leaves word here of what there is to lose. */
#ifndef CORE_SESSION_CRASH_RESCUE_H
#define CORE_SESSION_CRASH_RESCUE_H

#include "session/autosave.h"

/* Call one of these after each change. The rescue replaces the autosave's file, which is older. */
void crash_rescue_note(const Autosave *autosave, const AutosaveInput *input);
/* There is nothing to lose any more. */
void crash_rescue_forget(void);

#endif
