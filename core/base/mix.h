/* Scrambling bits, for hash tables and random cells. */
#ifndef CORE_BASE_MIX_H
#define CORE_BASE_MIX_H

#include <stdint.h>

#define MIX_GOLDEN UINT64_C(0x9E3779B97F4A7C15)

/* Folds one more word into a running hash. */
static inline uint64_t mix_in(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * MIX_GOLDEN;
    return hash ^ hash >> 29;
}

/* Makes every bit of the result depend on every bit given. These are SplitMix64's constants. */
static inline uint64_t mix_finish(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

#endif
