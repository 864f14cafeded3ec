/* A rule file that came with a pattern, and is in no folder. The rule keeps it, so that it can be
 * opened again and written back. It never changes. */
#ifndef CORE_PATTERN_CARRIED_RULE_H
#define CORE_PATTERN_CARRIED_RULE_H

#include "base/task.h"
#include <xglider/host.h>

enum { RULE_FILE_MAX_BYTES = 16 << 20 };

typedef struct CarriedRule {
    atomic_uint references;
    XgText file;        /* named as a plugin would ask for it */
    const char *origin; /* the file that it stood in, for messages */
    uint64_t line;      /* and where */
    char texts[];
} CarriedRule;

/* Copies all three. Control characters other than tabs and line ends become ?. */
XgStatus carried_rule_new(const XgText *file, const char *origin, uint64_t line, Task *task,
                          CarriedRule **carried);
CarriedRule *carried_rule_retain(CarriedRule *carried);
void carried_rule_release(CarriedRule *carried);

/* Whether it is the file for this rule, which may have a grid. */
bool carried_rule_defines(const CarriedRule *carried, const char *rule);

#endif
