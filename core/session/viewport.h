/* Keeping the pattern in view. */
#ifndef CORE_SESSION_VIEWPORT_H
#define CORE_SESSION_VIEWPORT_H

#include "session/parts.h"

void viewport_fit(Session *session, bool to_field);
/* Applies auto-fit and follow. */
void viewport_track(Session *session);
void viewport_forget_ages(Session *session);

#endif
