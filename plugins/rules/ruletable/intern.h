/* Numbering keys of one size in the order they are first seen. */
#ifndef PLUGINS_RULETABLE_INTERN_H
#define PLUGINS_RULETABLE_INTERN_H

#include <xglider/plugin.h>

#define NO_KEY UINT32_MAX

/* Empty when all but `words` is zero. */
typedef struct Interner {
    size_t words; /* in a key */
    uint64_t *keys;
    uint32_t count, capacity;
    uint32_t *slots; /* twice the capacity: 0, or 1 + a key's number */
} Interner;

/* The key's number, which is the old count if it is new. NO_KEY if memory ran out. */
uint32_t intern(Interner *interner, const uint64_t *key);
/* NO_KEY if it has not been seen. */
uint32_t intern_find(const Interner *interner, const uint64_t *key);
void intern_free(Interner *interner);

static inline const uint64_t *intern_key(const Interner *interner, uint32_t number)
{
    return interner->keys + number * interner->words;
}

#endif
