/* The commands that exist at present, in the order of the menus. */
#ifndef CORE_COMMANDS_REGISTRY_H
#define CORE_COMMANDS_REGISTRY_H

#include "commands/command.h"
#include "host/host.h"

typedef struct Registry Registry;

/* A new registry with those of another's commands that came from no host. `from` may be NULL, for
 * an empty one. NULL if memory ran out. */
Registry *registry_new(const Registry *from);
void registry_free(Registry *registry);

/* The command is borrowed. One whose code is in a plugin comes with that `host`, which the registry
 * retains; for any other it is NULL. Fails for a name that is malformed or taken. */
XgStatus registry_add(Registry *registry, const Command *command, Host *host, Task *task);
/* Likewise for an allocated command with a host, which the registry frees, even if it fails. */
XgStatus registry_take(Registry *registry, Command *command, Host *host, Task *task);
void registry_remove(Registry *registry, const Command *command);

/* NULL if there is no such command. */
const Command *registry_find(const Registry *registry, const char *name);
size_t registry_count(const Registry *registry);
const Command *registry_at(const Registry *registry, size_t index);

const char *menu_title(Menu menu);

#endif
