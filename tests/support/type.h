/* A made-up font, with about the proportions of DejaVu Sans, and events to go with it. */
#ifndef TESTS_SUPPORT_TYPE_H
#define TESTS_SUPPORT_TYPE_H

#include "widgets/ui.h"
#include <ctype.h>
#include <string.h>

/* `user` points at the height of a line. */
static inline int type_width(void *user, FontStyle font, const char *utf8, size_t size)
{
    int units = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)utf8[i];
        if ((byte & 0xC0) == 0x80)
            continue;
        units += strchr("iljtfrI.,:/-' ", byte) ? 4 : strchr("mwMW%", byte) ? 12 : 8;
        units += isupper(byte) != 0;
        units += font == FONT_BOLD;
    }
    return units * *(const int *)user / 17;
}

static inline Metrics type_metrics(int *em)
{
    return (Metrics){*em - *em / 4, *em / 4, type_width, em};
}

/* A key of one character types itself. */
static inline Event key_event(const char *key, unsigned modifiers)
{
    const char *text = strcmp(key, "space") == 0 ? " " : key[1] ? "" : key;
    return (Event){EVENT_KEY, .modifiers = modifiers, .key = key, .text = text,
                   .text_size = strlen(text)};
}

static inline Event text_event(EventKind kind, const char *text)
{
    return (Event){kind, .key = "", .text = text, .text_size = strlen(text)};
}

#endif
