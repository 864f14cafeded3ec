#include "commands/registry.h"

#include "base/array.h"
#include <string.h>

typedef struct Entry {
    const Command *command;
    Host *host;
    Command *owned; /* the same, if it is to be freed */
} Entry;

struct Registry {
    Entry *entries;
    size_t count;
};

static bool comes_before(const Command *one, const Command *other)
{
    return one->menu != other->menu ? one->menu < other->menu : one->order < other->order;
}

static void entry_free(Entry entry)
{
    free(entry.owned);
    host_release(entry.host);
}

static bool insert(Registry *registry, const Command *command, Host *host)
{
    Entry *entries = array_grow(registry->entries, registry->count, sizeof *entries);
    if (!entries)
        return false;
    registry->entries = entries;
    size_t place = registry->count++;
    for (; place > 0 && comes_before(command, entries[place - 1].command); place--)
        entries[place] = entries[place - 1];
    entries[place] = (Entry){command, host ? host_retain(host) : NULL, NULL};
    return true;
}

Registry *registry_new(const Registry *from)
{
    Registry *registry = calloc(1, sizeof *registry);
    for (size_t i = 0; registry && from && i < from->count; i++) {
        if (!from->entries[i].host && !insert(registry, from->entries[i].command, NULL)) {
            registry_free(registry);
            return NULL;
        }
    }
    return registry;
}

void registry_free(Registry *registry)
{
    if (!registry)
        return;
    for (size_t i = 0; i < registry->count; i++)
        entry_free(registry->entries[i]);
    free(registry->entries);
    free(registry);
}

static bool is_valid_name(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return name[0] >= 'a' && !name[size] && size > 0 && size < COMMAND_NAME_SIZE;
}

XgStatus registry_add(Registry *registry, const Command *command, Host *host, Task *task)
{
    if (!command->name || !command->label || !command->help || !command->keys ||
        command->menu >= MENUS)
        return task_fail(task, "a command needs a name, a label, help, keys and a menu");
    if (!is_valid_name(command->name))
        return task_fail(task,
                         "\"%s\" cannot name a command: begin with a small letter, and use at most "
                         "%d small letters, digits and hyphens",
                         command->name, COMMAND_NAME_SIZE - 1);
    if (registry_find(registry, command->name))
        return task_fail(task, "there is already a command \"%s\"", command->name);
    return insert(registry, command, host) ? XG_OK : task_out_of_memory(task);
}

XgStatus registry_take(Registry *registry, Command *command, Host *host, Task *task)
{
    const XgStatus status = registry_add(registry, command, host, task);
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->entries[i].command == command) {
            registry->entries[i].owned = command;
            return status;
        }
    }
    free(command);
    return status;
}

void registry_remove(Registry *registry, const Command *command)
{
    size_t kept = 0;
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->entries[i].command == command)
            entry_free(registry->entries[i]);
        else
            registry->entries[kept++] = registry->entries[i];
    }
    registry->count = kept;
}

const Command *registry_find(const Registry *registry, const char *name)
{
    for (size_t i = 0; i < registry->count; i++)
        if (strcmp(registry->entries[i].command->name, name) == 0)
            return registry->entries[i].command;
    return NULL;
}

size_t registry_count(const Registry *registry)
{
    return registry->count;
}

const Command *registry_at(const Registry *registry, size_t index)
{
    return registry->entries[index].command;
}

const char *menu_title(Menu menu)
{
    static const char *const titles[MENUS] = {"File", "Edit", "Run", "World", "View", "Help"};
    return titles[menu];
}
