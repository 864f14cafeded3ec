#include "sieve.h"

#include <string.h>

enum { CENTRE_BIT = 16, ANY_BUT_NONE = 0x3FE };

Sieve sieve_for(const XgRule *rule)
{
    if (rule->states > 2)
        return (Sieve){ANY_BUT_NONE, ANY_BUT_NONE, false};
    const bool by_counts =
        rule->rule_class == XG_RULE_LIFE || rule->rule_class == XG_RULE_TOTALISTIC;
    Sieve sieve = {0, 0, by_counts && rule->phases == 1};
    for (unsigned square = 0; square < 512; square++)
        if (rule->table[0][square] || rule->table[rule->phases - 1][square])
            *(square & CENTRE_BIT ? &sieve.if_live : &sieve.if_dead) |=
                1U << __builtin_popcount(square);
    return sieve;
}

static uint16_t two_of(uint16_t first, uint16_t second, uint16_t third)
{
    return (first & second) | ((first | second) & third);
}

static uint16_t all_if(unsigned bits, unsigned which)
{
    return bits >> which & 1U ? UINT16_MAX : 0;
}

/* The count for each cell, as binary digits: one row of cells in each word. */
static void count_squares(const Patch *patch, uint16_t digits[4][PATCH_SIDE])
{
    for (unsigned row = 0; row < PATCH_SIDE; row++) {
        const uint32_t *live = &patch->live[row];
        uint32_t ones = live[0] ^ live[1] ^ live[2];
        uint32_t twos = (live[0] & live[1]) | ((live[0] | live[1]) & live[2]);
        uint16_t carry = two_of((uint16_t)ones, (uint16_t)(ones >> 1), (uint16_t)(ones >> 2));
        uint16_t fours = two_of((uint16_t)twos, (uint16_t)(twos >> 1), (uint16_t)(twos >> 2));
        uint16_t odd_twos = (uint16_t)(twos ^ twos >> 1 ^ twos >> 2);
        digits[0][row] = (uint16_t)(ones ^ ones >> 1 ^ ones >> 2);
        digits[1][row] = odd_twos ^ carry;
        digits[2][row] = fours ^ (odd_twos & carry);
        digits[3][row] = fours & odd_twos & carry;
    }
}

/* The table lets the compiler use vectors, which a shift would not. */
static unsigned rows_in_use(const uint16_t rows[PATCH_SIDE])
{
    static const uint16_t bits[PATCH_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t used = 0;
    for (unsigned row = 0; row < PATCH_SIDE; row++)
        used |= bits[row] & (rows[row] ? UINT16_MAX : 0);
    return used;
}

unsigned sieve_patch(const Sieve *sieve, const Patch *patch, uint16_t passed[PATCH_SIDE])
{
    uint16_t digits[4][PATCH_SIDE];
    uint16_t rows[PATCH_SIDE] = {0};
    count_squares(patch, digits);
    for (unsigned counts = sieve->if_dead | sieve->if_live; counts != 0; counts &= counts - 1) {
        unsigned count = (unsigned)__builtin_ctz(counts);
        uint16_t dead = all_if(sieve->if_dead, count);
        uint16_t live = all_if(sieve->if_live, count);
        const uint16_t wanted[4] = {all_if(count, 0), all_if(count, 1), all_if(count, 2),
                                    all_if(count, 3)};
        for (unsigned row = 0; row < PATCH_SIDE; row++) {
            uint16_t centre = (uint16_t)(patch->live[row + 1] >> 1);
            uint16_t differs = (digits[0][row] ^ wanted[0]) | (digits[1][row] ^ wanted[1]) |
                               (digits[2][row] ^ wanted[2]) | (digits[3][row] ^ wanted[3]);
            rows[row] |= (uint16_t)(~differs & ((centre & live) | (~centre & dead)));
        }
    }
    memcpy(passed, rows, sizeof rows);
    return rows_in_use(rows);
}
