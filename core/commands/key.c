#include "commands/key.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct Alias {
    const char *from, *to;
} Alias;

static const Alias CHARACTERS[] = {
    {"exclam", "!"},       {"quotedbl", "\""},   {"numbersign", "#"},  {"dollar", "$"},
    {"percent", "%"},      {"ampersand", "&"},   {"apostrophe", "'"},  {"parenleft", "("},
    {"parenright", ")"},   {"asterisk", "*"},    {"plus", "+"},        {"comma", ","},
    {"minus", "-"},        {"period", "."},      {"slash", "/"},       {"colon", ":"},
    {"semicolon", ";"},    {"less", "<"},        {"equal", "="},       {"greater", ">"},
    {"question", "?"},     {"at", "@"},          {"bracketleft", "["}, {"backslash", "\\"},
    {"bracketright", "]"}, {"asciicircum", "^"}, {"underscore", "_"},  {"grave", "`"},
    {"braceleft", "{"},    {"bar", "|"},         {"braceright", "}"},  {"asciitilde", "~"},
    {NULL, NULL}};

/* Other names for keys. The first for each key is its label. */
static const Alias SPELLINGS[] = {{"PageUp", "Prior"},   {"PageDown", "Next"}, {"Page_Up", "Prior"},
                                  {"Page_Down", "Next"}, {"Return", "Return"}, {"Enter", "Return"},
                                  {"Escape", "Escape"},  {"Esc", "Escape"},    {NULL, NULL}};

static const char *const NAMED[] = {
    "Space", "Return", "Escape", "BackSpace", "Tab",  "Delete", "Insert", "Home", "End", "Prior",
    "Next",  "Left",   "Right",  "Up",        "Down", "Pause",  "Menu",   "F1",   "F2",  "F3",
    "F4",    "F5",     "F6",     "F7",        "F8",   "F9",     "F10",    "F11",  "F12", NULL};

static const char *unalias(const Alias *aliases, const char *name)
{
    for (; aliases->from; aliases++)
        if (strcasecmp(aliases->from, name) == 0)
            return aliases->to;
    return name;
}

bool key_of_event(const char *name, unsigned modifiers, Key *key)
{
    name = unalias(SPELLINGS, unalias(CHARACTERS, name));
    *key = (Key){.modifiers = modifiers & (KEY_SHIFT | KEY_CONTROL | KEY_ALT)};
    unsigned char first = (unsigned char)name[0];
    if (first > ' ' && first <= '~' && !name[1]) {
        key->name[0] = (char)tolower(first);
        if (!isalpha(first))
            key->modifiers &= ~(unsigned)KEY_SHIFT;
        return true;
    }
    for (size_t i = 0; NAMED[i]; i++)
        if (strcasecmp(NAMED[i], name) == 0)
            snprintf(key->name, sizeof key->name, "%s", NAMED[i]);
    return key->name[0];
}

/* Steps over one modifier and returns its bit, or 0. */
static unsigned take_modifier(const char **text)
{
    static const struct {
        const char *prefix;
        unsigned bit;
    } modifiers[] = {{"Ctrl+", KEY_CONTROL},
                     {"Control+", KEY_CONTROL},
                     {"Alt+", KEY_ALT},
                     {"Shift+", KEY_SHIFT}};
    for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++) {
        size_t length = strlen(modifiers[i].prefix);
        if (strncasecmp(*text, modifiers[i].prefix, length) == 0) {
            *text += length;
            return modifiers[i].bit;
        }
    }
    return 0;
}

const char *key_parse(const char *text, size_t size, Key *key)
{
    static const char unknown[] =
        "write a character or a name such as F2 or Home, after any of Ctrl+, Alt+ and Shift+";
    char copy[KEY_LABEL_SIZE];
    if (size >= sizeof copy)
        return unknown;
    memcpy(copy, text, size);
    copy[size] = '\0';
    const char *name = copy;
    unsigned modifiers = 0;
    for (unsigned bit; (bit = take_modifier(&name));)
        modifiers |= bit;
    if (!key_of_event(name, modifiers, key))
        return unknown;
    return key->modifiers == modifiers ? NULL : "write the character that Shift makes of it";
}

bool key_equal(const Key *one, const Key *other)
{
    return one->modifiers == other->modifiers && strcmp(one->name, other->name) == 0;
}

void key_label(const Key *key, char label[KEY_LABEL_SIZE])
{
    const Alias *alias = SPELLINGS;
    while (alias->from && strcmp(alias->to, key->name) != 0)
        alias++;
    const char *name = alias->from ? alias->from : key->name;
    snprintf(label, KEY_LABEL_SIZE, "%s%s%s%c%s", key->modifiers & KEY_CONTROL ? "Ctrl+" : "",
             key->modifiers & KEY_ALT ? "Alt+" : "", key->modifiers & KEY_SHIFT ? "Shift+" : "",
             toupper((unsigned char)name[0]), name + 1);
}
