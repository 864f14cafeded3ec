/* libconfig calls every slip a "syntax error". This finds the likely one, and its mend. */
#ifndef CORE_HOST_CONFIG_HINT_H
#define CORE_HOST_CONFIG_HINT_H

#include <stdbool.h>
#include <stddef.h>

enum { HINT_SIZE = 256 };

/* `setting` is where a setting's name starts. True if what follows it is not well formed, in which
 * case `hint` is the setting as it was probably meant. */
bool config_hint(const char *setting, char hint[HINT_SIZE]);

#endif
