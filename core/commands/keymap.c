#include "commands/key.h"

#include "base/array.h"
#include <string.h>

typedef struct Binding {
    Key key;
    const Command *command;
    char *argument; /* may be NULL */
} Binding;

struct Keymap {
    const Registry *commands;
    Binding *bindings;
    size_t count;
    bool out_of_memory;
};

static const Binding *bound_to(const Keymap *keymap, const Key *key)
{
    for (size_t i = 0; i < keymap->count; i++)
        if (key_equal(&keymap->bindings[i].key, key))
            return &keymap->bindings[i];
    return NULL;
}

/* Takes over the argument. */
static void add(Keymap *keymap, Binding binding)
{
    Binding *bindings = array_grow(keymap->bindings, keymap->count, sizeof *bindings);
    keymap->out_of_memory |= !bindings;
    if (bindings) {
        keymap->bindings = bindings;
        bindings[keymap->count++] = binding;
    } else {
        free(binding.argument);
    }
}

static void free_bindings(Keymap *keymap)
{
    for (size_t i = 0; i < keymap->count; i++)
        free(keymap->bindings[i].argument);
    free(keymap->bindings);
}

/* A script's path starts at the config's folder, as the config's other paths do. */
static char *copy_argument(const KeyBinding *binding, const char *argument)
{
    if (strcmp(binding->command, "script") != 0 && strncmp(argument, "~/", 2) != 0)
        return strdup(argument);
    char *folder = path_folder(binding->origin.file);
    char *path = folder ? path_resolve(folder, argument) : NULL;
    free(folder);
    return path;
}

static XgStatus add_key(Keymap *keymap, const KeyBinding *binding, const Command *command,
                        Task *task)
{
    const char *text = binding->key;
    Binding added = {.command = command};
    const char *fault = key_parse(text, strlen(text), &added.key);
    const size_t size = fault ? 1 + strcspn(text + 1, " ") : strlen(text);
    const char *argument = text + size + strspn(text + size, " ");
    if (fault && (!argument[0] || key_parse(text, size, &added.key)))
        return task_fail(task, "\"%s\" is not a key: %s", text, fault);
    if (argument[0] && !command->argument)
        return task_fail(task, "\"%s\" is not a key, and %s takes no argument", text,
                         command->name);
    const Binding *rival = bound_to(keymap, &added.key);
    if (rival && (rival->command != command || rival->argument || argument[0]))
        return task_fail(task, "\"%.*s\" is already bound to %s", (int)size, text,
                         rival->command->name);
    if (rival)
        return XG_OK;
    added.argument = argument[0] ? copy_argument(binding, argument) : NULL;
    keymap->out_of_memory |= argument[0] && !added.argument;
    add(keymap, added);
    return XG_OK;
}

static XgStatus add_users(Keymap *keymap, const KeyBinding *binding, Task *task)
{
    const Origin *at = &binding->origin;
    const Command *command = registry_find(keymap->commands, binding->command);
    if (!command)
        return task_fail_at(task, at->file, at->line,
                            "keys: there is no command \"%s\"; the window's help lists them",
                            binding->command);
    if (binding->key[0] && add_key(keymap, binding, command, task) != XG_OK)
        return task_fail_at(task, at->file, at->line, "keys: %s", task->message);
    return XG_OK;
}

/* The config's keys for a command replace its defaults, unless none of them could be used. Those
 * that give it an argument come on top. */
static bool is_rebound(const Keymap *keymap, const Config *config, const Command *command)
{
    for (size_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].command == command && !keymap->bindings[i].argument)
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
            add(keymap, (Binding){key, command, NULL});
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
        free_bindings(keymap);
    free(keymap);
}

unsigned keymap_check(const Registry *commands, const Config *config, const Task *task)
{
    Keymap keymap = {.commands = commands};
    unsigned mistakes = add_config(&keymap, config, task);
    free_bindings(&keymap);
    return mistakes;
}

static const Binding *find(const Keymap *keymap, const char *key, unsigned modifiers)
{
    Key pressed;
    return key && key_of_event(key, modifiers, &pressed) ? bound_to(keymap, &pressed) : NULL;
}

const char *keymap_find(const Keymap *keymap, const char *key, unsigned modifiers)
{
    const Binding *binding = find(keymap, key, modifiers);
    return binding ? binding->command->name : NULL;
}

const char *keymap_argument(const Keymap *keymap, const char *key, unsigned modifiers)
{
    const Binding *binding = find(keymap, key, modifiers);
    return binding ? binding->argument : NULL;
}

bool keymap_label(const Keymap *keymap, const char *command, unsigned index,
                  char label[KEY_LABEL_SIZE])
{
    label[0] = '\0';
    for (size_t i = 0; i < keymap->count; i++) {
        if (!keymap->bindings[i].argument &&
            strcmp(keymap->bindings[i].command->name, command) == 0 && index-- == 0) {
            key_label(&keymap->bindings[i].key, label);
            return true;
        }
    }
    return false;
}
