#include "tree/memo.h"

#include "base/mix.h"
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* The slot that holds the key, or else the free one where it belongs. */
static size_t find_slot(const Memo *memo, const uintptr_t *key, bool *found)
{
    uint64_t hash = 0;
    for (unsigned i = 0; i < memo->width; i++)
        hash = mix_in(hash, key[i]);
    for (size_t slot = (size_t)mix_finish(hash);; slot++) {
        slot &= memo->capacity - 1;
        uintptr_t used = 0;
        uintptr_t difference = 0;
        for (unsigned i = 0; i < memo->width; i++) {
            used |= memo->keys[slot * memo->width + i];
            difference |= memo->keys[slot * memo->width + i] ^ key[i];
        }
        *found = used != 0;
        if (!used || !difference)
            return slot;
    }
}

const MemoValue *memo_find(const Memo *memo, const uintptr_t *key)
{
    bool found = false;
    const size_t slot = memo->count ? find_slot(memo, key, &found) : 0;
    return found ? &memo->values[slot] : NULL;
}

static void insert(Memo *memo, const uintptr_t *key, MemoValue value)
{
    bool found = false;
    const size_t slot = find_slot(memo, key, &found);
    memcpy(memo->keys + slot * memo->width, key, memo->width * sizeof *key);
    memo->values[slot] = value;
    memo->count++;
}

static bool grow(Memo *memo)
{
    Memo larger = {.width = memo->width};
    larger.capacity = memo->capacity ? memo->capacity * 2 : FIRST_CAPACITY;
    larger.keys = calloc(larger.capacity, memo->width * sizeof *larger.keys);
    larger.values = calloc(larger.capacity, sizeof *larger.values);
    if (!larger.keys || !larger.values) {
        memo_free(&larger);
        return false;
    }
    for (size_t slot = 0; slot < memo->capacity; slot++) {
        const uintptr_t *key = memo->keys + slot * memo->width;
        uintptr_t used = 0;
        for (unsigned i = 0; i < memo->width; i++)
            used |= key[i];
        if (used)
            insert(&larger, key, memo->values[slot]);
    }
    Memo smaller = *memo;
    *memo = larger;
    memo_free(&smaller);
    return true;
}

bool memo_add(Memo *memo, const uintptr_t *key, MemoValue value)
{
    if (memo->count >= memo->capacity / 2 && !grow(memo))
        return false;
    insert(memo, key, value);
    return true;
}

void memo_free(Memo *memo)
{
    free(memo->keys);
    free(memo->values);
    *memo = (Memo){.width = memo->width};
}
