#include "commands/key.h"

#include "base/array.h"
#include <string.h>

typedef struct Binding {
    Key key;
    const Command *command;
} Binding;

struct Keymap {
    const Registry *commands;
    Binding *bindings;
    size_t count;
    bool out_of_memory;
};

static const Command *bound_to(const Keymap *keymap, const Key *key)
{
    for (size_t i = 0; i < keymap->count; i++)
        if (key_equal(&keymap->bindings[i].key, key))
            return keymap->bindings[i].command;
    return NULL;
}

static void add(Keymap *keymap, const Key *key, const Command *command)
{
    Binding *bindings = array_grow(keymap->bindings, keymap->count, sizeof *bindings);
    keymap->out_of_memory |= !bindings;
    if (bindings) {
        keymap->bindings = bindings;
        bindings[keymap->count++] = (Binding){*key, command};
    }
}

static XgStatus add_users(Keymap *keymap, const KeyBinding *binding, Task *task)
{
    const Origin *at = &binding->origin;
    const Command *command = registry_find(keymap->commands, binding->command);
    if (!command)
        return task_fail_at(task, at->file, at->line,
                            "keys: there is no command \"%s\"; the window's help lists them",
                            binding->command);
    if (binding->key[0]) {
        Key key;
        const char *fault = key_parse(binding->key, strlen(binding->key), &key);
        if (fault)
            return task_fail_at(task, at->file, at->line, "keys: \"%s\" is not a key: %s",
                                binding->key, fault);
        const Command *rival = bound_to(keymap, &key);
        if (!rival)
            add(keymap, &key, command);
        else if (rival != command)
            return task_fail_at(task, at->file, at->line, "keys: \"%s\" is already bound to %s",
                                binding->key, rival->name);
    }
    return XG_OK;
}

/* The config's keys for a command replace its defaults, unless none of them could be used. */
static bool is_rebound(const Keymap *keymap, const Config *config, const Command *command)
{
    for (size_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].command == command)
            return true;
    for (size_t i = 0; i < config->key_count; i++)
        if (!config->keys[i].key[0] && strcmp(config->keys[i].command, command->name) == 0)
            return true;
    return false;
}

static unsigned add_config(Keymap *keymap, const Config *config, const Task *warned)
{
    unsigned mistakes = 0;
    for (size_t i = 0; i < config->key_count; i++) {
        Task task = {0};
        if (add_users(keymap, &config->keys[i], &task) == XG_OK)
            continue;
        mistakes++;
        if (warned)
            task_warn(warned, "%s", task.message);
    }
    return mistakes;
}

static void add_defaults(Keymap *keymap, const Command *command)
{
    for (const char *text = command->keys; *text; text += strspn(text, " ")) {
        size_t size = strcspn(text, " ");
        Key key;
        if (!key_parse(text, size, &key) && !bound_to(keymap, &key))
            add(keymap, &key, command);
        text += size;
    }
}

Keymap *keymap_new(const Registry *commands, const Config *config)
{
    Keymap *keymap = calloc(1, sizeof *keymap);
    if (!keymap)
        return NULL;
    keymap->commands = commands;
    add_config(keymap, config, NULL);
    for (size_t i = 0; i < registry_count(commands); i++)
        if (!is_rebound(keymap, config, registry_at(commands, i)))
            add_defaults(keymap, registry_at(commands, i));
    if (!keymap->out_of_memory)
        return keymap;
    keymap_free(keymap);
    return NULL;
}

void keymap_free(Keymap *keymap)
{
    if (keymap)
        free(keymap->bindings);
    free(keymap);
}

unsigned keymap_check(const Registry *commands, const Config *config, const Task *task)
{
    Keymap keymap = {.commands = commands};
    unsigned mistakes = add_config(&keymap, config, task);
    free(keymap.bindings);
    return mistakes;
}

const char *keymap_find(const Keymap *keymap, const char *key, unsigned modifiers)
{
    Key pressed;
    const Command *command =
        key && key_of_event(key, modifiers, &pressed) ? bound_to(keymap, &pressed) : NULL;
    return command ? command->name : NULL;
}

bool keymap_label(const Keymap *keymap, const char *command, unsigned index,
                  char label[KEY_LABEL_SIZE])
{
    label[0] = '\0';
    for (size_t i = 0; i < keymap->count; i++) {
        if (strcmp(keymap->bindings[i].command->name, command) == 0 && index-- == 0) {
            key_label(&keymap->bindings[i].key, label);
            return true;
        }
    }
    return false;
}
