#include "commands/key.h"

#include "base/array.h"
#include <string.h>

typedef struct Binding {
    Key key;
    CommandId command;
} Binding;

struct Keymap {
    Binding *bindings;
    size_t count;
    bool rebound[COMMAND_COUNT]; /* the config's keys replace the defaults */
    bool out_of_memory;
};

static CommandId bound_to(const Keymap *keymap, const Key *key)
{
    for (size_t i = 0; i < keymap->count; i++)
        if (key_equal(&keymap->bindings[i].key, key))
            return keymap->bindings[i].command;
    return COMMAND_NONE;
}

static void add(Keymap *keymap, const Key *key, CommandId command)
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
    CommandId command = command_find(binding->command);
    if (command == COMMAND_NONE)
        return task_fail_at(task, at->file, at->line,
                            "keys: there is no command \"%s\"; the window's help lists them",
                            binding->command);
    if (binding->key[0]) {
        Key key;
        const char *fault = key_parse(binding->key, strlen(binding->key), &key);
        if (fault)
            return task_fail_at(task, at->file, at->line, "keys: \"%s\" is not a key: %s",
                                binding->key, fault);
        CommandId rival = bound_to(keymap, &key);
        if (rival == COMMAND_NONE)
            add(keymap, &key, command);
        else if (rival != command)
            return task_fail_at(task, at->file, at->line, "keys: \"%s\" is already bound to %s",
                                binding->key, command_get(rival)->name);
    }
    keymap->rebound[command] = true;
    return XG_OK;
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

static void add_defaults(Keymap *keymap, CommandId command)
{
    for (const char *text = command_get(command)->keys; *text; text += strspn(text, " ")) {
        size_t size = strcspn(text, " ");
        Key key;
        if (!key_parse(text, size, &key) && bound_to(keymap, &key) == COMMAND_NONE)
            add(keymap, &key, command);
        text += size;
    }
}

Keymap *keymap_new(const Config *config)
{
    Keymap *keymap = calloc(1, sizeof *keymap);
    if (!keymap)
        return NULL;
    add_config(keymap, config, NULL);
    for (int id = 0; id < COMMAND_COUNT; id++)
        if (!keymap->rebound[id])
            add_defaults(keymap, (CommandId)id);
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

unsigned keymap_check(const Config *config, const Task *task)
{
    Keymap keymap = {0};
    unsigned mistakes = add_config(&keymap, config, task);
    free(keymap.bindings);
    return mistakes;
}

CommandId keymap_find(const Keymap *keymap, const char *key, unsigned modifiers)
{
    Key pressed;
    return key && key_of_event(key, modifiers, &pressed) ? bound_to(keymap, &pressed)
                                                         : COMMAND_NONE;
}

bool keymap_label(const Keymap *keymap, CommandId id, unsigned index, char label[KEY_LABEL_SIZE])
{
    label[0] = '\0';
    for (size_t i = 0; i < keymap->count; i++) {
        if (keymap->bindings[i].command == id && index-- == 0) {
            key_label(&keymap->bindings[i].key, label);
            return true;
        }
    }
    return false;
}
