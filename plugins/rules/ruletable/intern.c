#include "intern.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *find_slot(const Interner *interner, const uint64_t *key)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < interner->words; i++) {
        hash = (hash ^ key[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    for (hash = hash * UINT64_C(0x9E3779B97F4A7C15) >> 32;; hash++) {
        uint32_t *slot = &interner->slots[hash & (2 * interner->capacity - 1)];
        if (*slot == 0 ||
            memcmp(intern_key(interner, *slot - 1), key, interner->words * sizeof *key) == 0)
            return slot;
    }
}

static bool grow(Interner *interner)
{
    size_t capacity = interner->capacity != 0 ? 2 * (size_t)interner->capacity : 8;
    if (capacity > INT32_MAX / sizeof *interner->keys / interner->words)
        return false;
    uint64_t *keys = realloc(interner->keys, capacity * interner->words * sizeof *keys);
    if (!keys)
        return false;
    interner->keys = keys;
    uint32_t *slots = calloc(2 * capacity, sizeof *slots);
    if (!slots)
        return false;
    free(interner->slots);
    interner->slots = slots;
    interner->capacity = (uint32_t)capacity;
    for (uint32_t number = 0; number < interner->count; number++)
        *find_slot(interner, intern_key(interner, number)) = number + 1;
    return true;
}

uint32_t intern(Interner *interner, const uint64_t *key)
{
    if (interner->count == interner->capacity && !grow(interner))
        return NO_KEY;
    uint32_t *slot = find_slot(interner, key);
    if (*slot == 0) {
        memcpy(interner->keys + interner->count * interner->words, key,
               interner->words * sizeof *key);
        *slot = ++interner->count;
    }
    return *slot - 1;
}

uint32_t intern_find(const Interner *interner, const uint64_t *key)
{
    uint32_t slot = interner->slots ? *find_slot(interner, key) : 0;
    return slot != 0 ? slot - 1 : NO_KEY;
}

void intern_free(Interner *interner)
{
    free(interner->keys);
    free(interner->slots);
    *interner = (Interner){.words = interner->words};
}
