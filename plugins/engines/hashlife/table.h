/* A set of items of one size, in which equal items are one. Items lie end to end in the order they
 * were made, and are named by their number. An index with linear probing finds them.
 *
 * Any number of threads may intern at once. All else needs the table to itself. */
#ifndef HASHLIFE_TABLE_H
#define HASHLIFE_TABLE_H

#include "pages.h"
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

/* For what must be compiled with its sizes as constants. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* For a large frame that must not become part of a recursion, which may be XG_MAX_LEVEL deep. */
#define OWN_FRAME static __attribute__((noinline))

typedef uint32_t Ref;

/* Item 0 is all zero, and stands for the empty square of every level. It is not in the index. */
#define EMPTY ((Ref)0)
#define NO_REF ((Ref)UINT32_MAX)
#define TABLE_MAX_CAPACITY (UINT32_C(1) << 31)

enum { CACHE_LINE = 64, TABLE_MIN_CAPACITY = 16 };

/* 0 if free. Else the bits of `ref_mask` are a Ref, and the others come from the item's hash, so
 * that a probe seldom reads a wrong item. */
typedef _Atomic uint32_t Slot;

typedef struct Table {
    /* Items handed out. It has a cache line to itself, since every look-up reads the rest. */
    alignas(CACHE_LINE) _Atomic uint32_t used;
    char gap[CACHE_LINE - sizeof(uint32_t)];
    Pages items, slots;
    size_t item_size;
    uint32_t capacity;
    uint32_t slot_count; /* more than `capacity` */
    uint32_t ref_mask;
} Table;

/* Unused items that one thread has taken, so that threads rarely write to the same place. */
typedef struct Reservation {
    Ref next, end;
} Reservation;

bool table_init(Table *table, size_t item_size);
void table_free(Table *table);
/* Bytes for each item of capacity: itself, its share of the index and its mark. */
uint64_t table_item_cost(const Table *table);
/* Bytes in use. */
uint64_t table_memory(const Table *table);
/* On success the index must be cleared and filled again. A failure changes nothing. */
bool table_resize(Table *table, uint32_t capacity);

/* False if the table is full. */
bool table_reserve(Table *table, Reservation *reservation);
/* Blanks what is left of a reservation, so that a scan of the table can pass over it. */
void table_unreserve(Table *table, Reservation *reservation);
/* Indexes items that are not yet in the index. A hash of 0 marks one to leave out. */
void table_index(Table *table, Ref first, const uint64_t *hashes, uint32_t count);

static inline uint32_t table_used(const Table *table)
{
    return atomic_load_explicit(&table->used, memory_order_relaxed);
}

ALWAYS_INLINE uint64_t hash_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return bits ^ bits >> 32;
}

/* Each word has a multiplier of its own, folded at compile time. Words of 0 give a hash of 0. */
ALWAYS_INLINE uint64_t hash_words(const uint32_t *words, size_t count)
{
    uint64_t sum = 0;
#pragma GCC unroll 32
    for (size_t i = 0; i < count; i++)
        sum += words[i] * (hash_scramble(hash_scramble(i + 1)) | 1);
    return hash_scramble(sum);
}

ALWAYS_INLINE Slot *table_home(const Table *table, uint64_t hash)
{
    return (Slot *)table->slots.base + ((hash >> 32) * table->slot_count >> 32);
}

ALWAYS_INLINE Slot *table_next_slot(const Table *table, Slot *slot)
{
    Slot *first = table->slots.base;
    return slot + 1 == first + table->slot_count ? first : slot + 1;
}

/* The item that a look-up will probably read, or else EMPTY. It is only for prefetching. */
ALWAYS_INLINE Ref table_guess(const Table *table, uint64_t hash)
{
    const Ref ref = atomic_load_explicit(table_home(table, hash), memory_order_relaxed) ^
                    ((uint32_t)hash & ~table->ref_mask);
    return ref & -(Ref)(ref <= table->ref_mask);
}

/* The item whose first `key_size` bytes are those of `item`, which is copied in if there is none.
 * NO_REF if the table is full. */
ALWAYS_INLINE Ref table_intern(Table *table, Reservation *reservation, const void *item,
                               size_t size, size_t key_size, uint64_t hash)
{
    char *items = table->items.base;
    const uint32_t mask = table->ref_mask, tag = (uint32_t)hash & ~mask;
    for (Slot *slot = table_home(table, hash);; slot = table_next_slot(table, slot)) {
        uint32_t found = atomic_load_explicit(slot, memory_order_acquire);
        if (!found) {
            if (reservation->next == reservation->end && !table_reserve(table, reservation))
                return NO_REF;
            memcpy(items + reservation->next * size, item, size);
            if (atomic_compare_exchange_strong_explicit(slot, &found, tag | reservation->next,
                                                        memory_order_acq_rel, memory_order_acquire))
                return reservation->next++;
        }
        const Ref ref = found ^ tag;
        if (ref <= mask && memcmp(items + ref * size, item, key_size) == 0)
            return ref;
    }
}

#endif
