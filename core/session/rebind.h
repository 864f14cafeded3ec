/* After a reload, every pattern must run the new plugins' code. The old host is freed only with
 * its last rule, so the history's patterns are moved to the new host as well. */
#ifndef CORE_SESSION_REBIND_H
#define CORE_SESSION_REBIND_H

#include "session/document.h"

/* `rule` is the present pattern's, opened again in the new host. `also` is one more pattern to
 * move, or holds NULL. Unless `same_code`, the plugins may have changed. Returns false if the
 * timeline had to be forgotten, because replaying it might now give other cells. */
bool rebind_rules(Document *document, Pattern **also, Rule *rule, bool same_code);

#endif
