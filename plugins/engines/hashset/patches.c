#include "patches.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_GROWTH = 16, FIRST_SLOTS = 64, SLOTS_PER_PATCH = 8 };

void *grow_array(Budget *budget, void *items, size_t *capacity, size_t item_size)
{
    /* Near the cap, leave half of what remains for the other arrays. */
    uint64_t more = (budget->limit - budget->used) / item_size / 2;
    if (more > *capacity / 2 + LEAST_GROWTH)
        more = *capacity / 2 + LEAST_GROWTH;
    if (more == 0 || more > SIZE_MAX / item_size - *capacity)
        return NULL;
    items = realloc(items, (*capacity + (size_t)more) * item_size);
    if (items) {
        *capacity += (size_t)more;
        budget->used += more * item_size;
    }
    return items;
}

static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return bits ^ bits >> 32;
}

/* x is scrambled before y joins it, so no line or mirror image maps to a few slots. */
uint64_t patch_hash(int64_t x, int64_t y)
{
    return mix(mix(mix((uint64_t)x) + (uint64_t)y));
}

/* The slot that has this patch, or the free one where it belongs. */
static uint32_t *find_slot(const PatchSet *set, int64_t x, int64_t y)
{
    for (uint64_t place = patch_hash(x, y);; place++) {
        uint32_t *slot = &set->slots[place & (set->slot_count - 1)];
        if (*slot == 0 || patch_is_at(patch_at(set, *slot - 1), x, y))
            return slot;
    }
}

static bool grow_slots(PatchSet *set, Budget *budget)
{
    size_t more = set->slot_count != 0 ? set->slot_count : FIRST_SLOTS;
    if (more > UINT32_MAX / 2 || more > (budget->limit - budget->used) / sizeof *set->slots)
        return false;
    uint32_t *slots = calloc(set->slot_count + more, sizeof *slots);
    if (!slots)
        return false;
    free(set->slots);
    set->slots = slots;
    set->slot_count += more;
    budget->used += more * sizeof *slots;
    for (size_t i = 0; i < set->count; i++)
        *find_slot(set, patch_at(set, i)->x, patch_at(set, i)->y) = (uint32_t)i + 1;
    return true;
}

bool patch_set_find(PatchSet *set, Budget *budget, int64_t x, int64_t y, size_t *index)
{
    if (set->count * SLOTS_PER_PATCH >= set->slot_count && !grow_slots(set, budget))
        return false;
    uint32_t *slot = find_slot(set, x, y);
    if (*slot == 0 && set->count == set->capacity) {
        char *patches = grow_array(budget, set->patches, &set->capacity, patch_size(set));
        if (!patches)
            return false;
        set->patches = patches;
    }
    if (*slot == 0) {
        Patch *patch = patch_at(set, set->count);
        *patch = (Patch){.x = x, .y = y};
        if (set->has_states)
            memset(patch->states, 0, patch_size(set) - sizeof *patch);
        *slot = (uint32_t)++set->count;
    }
    *index = *slot - 1;
    return true;
}

const Patch *patch_set_peek(const PatchSet *set, int64_t x, int64_t y)
{
    const uint32_t slot = set->slots ? *find_slot(set, x, y) : 0;
    return slot != 0 ? patch_at(set, slot - 1) : NULL;
}

/* A table that the pattern has shrunk away from is given up, as wiping it would cost the most. */
void patch_set_clear(PatchSet *set, Budget *budget)
{
    if (set->slot_count > FIRST_SLOTS * (set->count + 1))
        patch_set_free(set, budget);
    else if (set->slots)
        memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    set->count = 0;
}

void patch_set_free(PatchSet *set, Budget *budget)
{
    budget->used -= set->capacity * patch_size(set) + set->slot_count * sizeof *set->slots;
    free(set->patches);
    free(set->slots);
    *set = (PatchSet){.has_states = set->has_states};
}
