/* Reading the list of states that a soup is to have. */
#ifndef CORE_PATTERN_STATE_MIX_H
#define CORE_PATTERN_STATE_MIX_H

#include "tree/soup.h"

enum { STATE_LIST_SIZE = 128 };

/* Reads "all", or a list such as "1-3,5", for a rule of so many states. Each is equally likely. */
XgStatus state_mix_parse(const char *text, unsigned states, Task *task, StateMix *mix);

#endif
