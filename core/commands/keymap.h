/* Which key runs which command: the commands' defaults, then the config's bindings. A key is X's
 * name for it or its character, after any of Ctrl+, Alt+ and Shift+: "Ctrl+Shift+z", "F1", "]".
 * In the config, a blank and an argument for the command may follow it: "F5 +100". */
#ifndef CORE_COMMANDS_KEYMAP_H
#define CORE_COMMANDS_KEYMAP_H

#include "commands/registry.h"

/* The same bits as an Event's modifiers. */
enum { KEY_SHIFT = 1, KEY_CONTROL = 2, KEY_ALT = 4 };
enum { KEY_LABEL_SIZE = 48 };

typedef struct Keymap Keymap;

/* Bindings that keymap_check objects to are left out. The registry must outlive the keymap. NULL if
 * memory ran out. */
Keymap *keymap_new(const Registry *commands, const Config *config);
void keymap_free(Keymap *keymap);
/* Warns "FILE:LINE: cause" of each unknown command, bad key and key bound twice, and returns
 * their number. */
unsigned keymap_check(const Registry *commands, const Config *config, const Task *task);

/* The name of the command for a key as an Event gives it, or NULL. */
const char *keymap_find(const Keymap *keymap, const char *key, unsigned modifiers);
/* The argument that the key gives its command, or NULL. */
const char *keymap_argument(const Keymap *keymap, const char *key, unsigned modifiers);
/* One of the keys that give a command no argument, counted from 0, as people write it: "Ctrl+Z",
 * "+", "Space". False, with an empty label, if it has no more. */
bool keymap_label(const Keymap *keymap, const char *command, unsigned index,
                  char label[KEY_LABEL_SIZE]);

#endif
