/* Running or editing at an earlier generation begins a new future, without the edits of the old
 * one. They are then only in the undo history. */
#ifndef CORE_SESSION_LATER_EDITS_H
#define CORE_SESSION_LATER_EDITS_H

#include "session/document.h"

/* The last edit on the timeline, if it lies after the present; otherwise NULL. */
const Pattern *last_later_edit(const Document *document);
/* How many times to undo to reach the last edit at a generation; 0 if the history has none. */
size_t steps_back_to_edit(const Document *document, const mpz_t generation);

#endif
