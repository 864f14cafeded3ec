/* The line numbers of the squares that have been written: an open hash table. */
#ifndef FORMATS_MACROCELL_NUMBERING_H
#define FORMATS_MACROCELL_NUMBERING_H

#include "formats/macrocell/macrocell.h"

enum { NUMBER_BITS = 25, KIND_SHIFT = 62 };
_Static_assert(MAX_SQUARES <= 1 << NUMBER_BITS, "a key and its number fit two words");

/* What identifies a square: the host's node, or what its line would say. The top two bits of `high`
 * tell which. Its low NUMBER_BITS are 0, and in the table they hold the square's number. */
typedef struct Key {
    uint64_t low, high;
} Key;

typedef struct Numbering {
    Key *entries; /* all zero where free */
    size_t slots, filled;
} Numbering;

static inline Key key_of_node(const XgNode *node)
{
    return (Key){(uintptr_t)node, 0};
}

static inline Key key_of_block(uint64_t block)
{
    return (Key){block, UINT64_C(1) << KIND_SHIFT};
}

/* The parts are states, or else numbers, which tell their own level. */
static inline Key key_of_parts(const uint32_t parts[4], bool are_states)
{
    const uint64_t rest = parts[2] >> (64 - 2 * NUMBER_BITS) | (uint64_t)parts[3]
                                                                   << (3 * NUMBER_BITS - 64);
    return (Key){parts[0] | (uint64_t)parts[1] << NUMBER_BITS |
                     (uint64_t)parts[2] << 2 * NUMBER_BITS,
                 (uint64_t)(2 + are_states) << KIND_SHIFT | rest << NUMBER_BITS};
}

static inline size_t numbering_first_slot(const Numbering *numbering, Key key)
{
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (key.low ^ key.low >> 32) * golden;
    hash = (hash ^ hash >> 32 ^ key.high >> NUMBER_BITS) * golden;
    /* By the top bits, so that growing the table goes through the new one in order. */
    return (size_t)((hash >> 32) * numbering->slots >> 32);
}

static inline Key *numbering_entry(const Numbering *numbering, Key key)
{
    for (size_t slot = numbering_first_slot(numbering, key);; slot++) {
        Key *entry = &numbering->entries[slot & (numbering->slots - 1)];
        if (entry->high == 0 ||
            (entry->low == key.low && (entry->high ^ key.high) >> NUMBER_BITS == 0))
            return entry;
    }
}

static inline void numbering_prefetch(const Numbering *numbering, Key key)
{
    __builtin_prefetch(&numbering->entries[numbering_first_slot(numbering, key)]);
}

/* The number of a square that has been written, or else 0. */
static inline uint32_t numbering_find(const Numbering *numbering, Key key)
{
    return (uint32_t)(numbering_entry(numbering, key)->high % (1 << NUMBER_BITS));
}

/* These two are false if memory ran out. */
bool numbering_start(Numbering *numbering);
bool numbering_add(Numbering *numbering, Key key, uint32_t number);
void numbering_free(Numbering *numbering);

#endif
