/* A rule and its grid, made ready for the engines. It never changes once opened. */
#ifndef CORE_PATTERN_RULE_H
#define CORE_PATTERN_RULE_H

#include "host/host.h"
#include "pattern/grid.h"

/* The rule of a file that names none. */
#define RULE_OF_LIFE "B3/S23"

typedef struct Rule {
    XgRule run; /* first, so that its `next` can find the rest */
    XgGrid grid;
    XgRuleInfo info; /* as the plugin gave it: the name without a grid, and the colours */
    char name[XG_RULE_NAME_SIZE + GRID_SUFFIX_SIZE];
    const Plugin *plugin;
    Host *host;   /* keeps the plugin loaded */
    char *folder; /* as given to rule_open */
    atomic_uint references;
} Rule;

/* Offers the text to each rule plugin. Rule files are sought first in `folder`, if not NULL. */
XgStatus rule_open(Host *host, const char *text, const char *folder, Task *task, Rule **opened);
/* Likewise to one plugin, or to all if that is NULL, giving XG_DECLINED for an unknown rule. */
XgStatus rule_open_with(Host *host, const Plugin *only, const char *text, const char *folder,
                        Task *task, Rule **opened);
Rule *rule_retain(Rule *rule);
void rule_release(Rule *rule);

#endif
