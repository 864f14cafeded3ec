#include "formats/macrocell/numbering.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 1 << 12 };

static bool resize(Numbering *numbering, size_t slots)
{
    const Numbering old = *numbering;
    Key *entries = calloc(slots, sizeof *entries);
    if (!entries)
        return false;
    numbering->entries = entries;
    numbering->slots = slots;
    for (size_t i = 0; i < old.slots; i++)
        if (old.entries[i].high != 0)
            *numbering_entry(numbering, old.entries[i]) = old.entries[i];
    free(old.entries);
    return true;
}

bool numbering_start(Numbering *numbering)
{
    *numbering = (Numbering){0};
    return resize(numbering, FIRST_SLOTS);
}

bool numbering_add(Numbering *numbering, Key key, uint32_t number)
{
    *numbering_entry(numbering, key) = (Key){key.low, key.high | number};
    return ++numbering->filled <= numbering->slots / 4 * 3 ||
           resize(numbering, numbering->slots * 2);
}

void numbering_free(Numbering *numbering)
{
    free(numbering->entries);
}
