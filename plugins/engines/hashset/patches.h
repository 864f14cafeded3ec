/* The hash set in which a generation is worked out, and the memory cap that it grows under. */
#ifndef PLUGINS_HASHSET_PATCHES_H
#define PLUGINS_HASHSET_PATCHES_H

#include <xglider/plugin.h>

enum { PATCH_SIDE = 16 };

/* A small square of the plane, with a margin that repeats the cells around it. */
typedef struct Patch {
    int64_t x, y;                     /* of its top-left cell, a multiple of PATCH_SIDE */
    uint32_t live[PATCH_SIDE + 2];    /* bit 0 is a row's right end */
    uint8_t states[][PATCH_SIDE + 2]; /* as many rows, in a set that has states */
} Patch;

typedef struct Budget {
    uint64_t used, limit; /* bytes */
} Budget;

/* Open addressing. All zero is an empty set. */
typedef struct PatchSet {
    char *patches; /* in the order they were added */
    size_t count, capacity;
    uint32_t *slots; /* 0, or 1 + an index; at most an eighth are in use */
    size_t slot_count;
    bool has_states; /* for two states, `live` says all */
} PatchSet;

static inline int64_t patch_start(int64_t coordinate)
{
    return coordinate - (int64_t)((uint64_t)coordinate % PATCH_SIDE);
}

static inline size_t patch_size(const PatchSet *set)
{
    enum { STATE_BYTES = ((PATCH_SIDE + 2) * (PATCH_SIDE + 2) + 7) / 8 * 8 };
    return sizeof(Patch) + (set->has_states ? STATE_BYTES : 0);
}

static inline Patch *patch_at(const PatchSet *set, size_t index)
{
    return (Patch *)(void *)(set->patches + index * patch_size(set));
}

static inline bool patch_is_at(const Patch *patch, int64_t x, int64_t y)
{
    return patch->x == x && patch->y == y;
}

/* Makes an array larger, by half if the budget allows. NULL, leaving it alone, if it cannot. */
void *grow_array(Budget *budget, void *items, size_t *capacity, size_t item_size);

/* Where the search for a patch begins, before it is cut to the size of the table. */
uint64_t patch_hash(int64_t x, int64_t y);
/* Finds the patch, adding a blank one if need be. False if there is no room. */
bool patch_set_find(PatchSet *set, Budget *budget, int64_t x, int64_t y, size_t *index);
/* NULL if the set does not have it. */
const Patch *patch_set_peek(const PatchSet *set, int64_t x, int64_t y);
void patch_set_clear(PatchSet *set, Budget *budget);
/* Leaves the set empty and holding no memory. */
void patch_set_free(PatchSet *set, Budget *budget);

#endif
