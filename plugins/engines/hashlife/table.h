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
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* For what must be compiled with its sizes as constants. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* For a large frame that must not become part of a recursion, which may be XG_MAX_LEVEL deep. */
#define OWN_FRAME static __attribute__((noinline))

typedef uint32_t Ref;

/* Item 0 is all zero, and stands for the empty square of every level. It is not in the index. */
#define EMPTY ((Ref)0)
#define NO_REF ((Ref)UINT32_MAX)
#define TABLE_MAX_CAPACITY (UINT32_C(1) << 31)

enum { CACHE_LINE = 64, TABLE_MIN_CAPACITY = 16, BUCKET_SLOTS = 8 };

/* 0 if free. Else the bits of `ref_mask` are a Ref, and the others come from the item's hash, so
 * that a probe seldom reads a wrong item. */
typedef _Atomic uint32_t Slot;

/* Apart from the Table, so that a loop can keep a copy in registers. */
typedef struct Index {
    Slot *slots; /* more than the table's capacity */
    uint32_t buckets;
    uint32_t ref_mask;
} Index;

typedef struct Table {
    /* Items handed out. It has a cache line to itself, since every look-up reads the rest. */
    alignas(CACHE_LINE) _Atomic uint32_t used;
    char gap[CACHE_LINE - sizeof(uint32_t)];
    Pages items, slots;
    size_t item_size;
    uint32_t capacity;
    Index index;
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

/* Probing starts at the beginning of a bucket, so it seldom leaves one cache line. */
ALWAYS_INLINE Slot *table_home(const Index *index, uint64_t hash)
{
    return index->slots + ((hash >> 32) * index->buckets >> 32) * BUCKET_SLOTS;
}

/* A bit for each slot of a bucket that is free or has this tag. */
ALWAYS_INLINE unsigned bucket_candidates(const Slot *bucket, uint32_t tag, uint32_t ref_mask)
{
#if defined(__SSE2__) && !defined(__SANITIZE_THREAD__)
    /* The processor reads each slot whole, as a relaxed load would. */
    typedef uint32_t Four __attribute__((vector_size(16), may_alias));
    const Four *halves = (const void *)bucket, low = halves[0], high = halves[1];
    const __m128i both = _mm_packs_epi32((__m128i)(((low & ~ref_mask) == tag) | (low == 0)),
                                         (__m128i)(((high & ~ref_mask) == tag) | (high == 0)));
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(both, _mm_setzero_si128()));
#else
    for (unsigned i = 0; i < BUCKET_SLOTS; i++) {
        const uint32_t found = atomic_load_explicit(&bucket[i], memory_order_relaxed);
        if (!found || (found & ~ref_mask) == tag)
            return 1U << i;
    }
    return 0;
#endif
}

ALWAYS_INLINE Slot *table_wrap(const Index *index, Slot *slot)
{
    return slot == index->slots + (size_t)index->buckets * BUCKET_SLOTS ? index->slots : slot;
}

/* The first slot that is free or may hold an item with this hash. */
ALWAYS_INLINE Slot *table_probe(const Index *index, uint64_t hash)
{
    const uint32_t tag = (uint32_t)hash & ~index->ref_mask;
    for (Slot *bucket = table_home(index, hash);;
         bucket = table_wrap(index, bucket + BUCKET_SLOTS)) {
        const unsigned candidates = bucket_candidates(bucket, tag, index->ref_mask);
        if (__builtin_expect(candidates != 0, 1))
            return bucket + __builtin_ctz(candidates);
    }
}

/* The item in a slot, or EMPTY. */
ALWAYS_INLINE Ref table_read(const Index *index, const Slot *slot)
{
    return atomic_load_explicit(slot, memory_order_acquire) & index->ref_mask;
}

/* The item whose first `key_size` bytes are those of `item`, which is copied in if there is none.
 * `slot` is from table_probe. NO_REF if the table is full. */
ALWAYS_INLINE Ref table_intern(Table *table, Reservation *reservation, const void *item,
                               size_t size, size_t key_size, uint64_t hash, Slot *slot)
{
    char *items = table->items.base;
    const uint32_t mask = table->index.ref_mask, tag = (uint32_t)hash & ~mask;
    for (;; slot = table_wrap(&table->index, slot + 1)) {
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
