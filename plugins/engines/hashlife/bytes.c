/* Leaves for rules of more than two states: a byte to a cell and a word to a row. They are small
 * because each cell costs a look-up of its own, so that sharing pays from a much smaller size. */
#include "leaf.h"
#include "table.h"

enum { LEVEL = 2, SIDE = 1 << LEVEL };

_Static_assert(BYTE_LEAF_WORDS * sizeof(uint32_t) == (size_t)SIDE * SIDE, "a byte is a cell");

/* `rows` hold a cell in each byte, the westernmost lowest. Gives the fate of the second cell of
 * the second row. */
static uint8_t next_state(const LeafRule *leaf_rule, uint64_t north, uint64_t middle,
                          uint64_t south)
{
    enum { THREE_CELLS = 0xFFFFFF };
    const uint64_t ring = (north & THREE_CELLS) | (middle & THREE_CELLS) << 24 | south << 48;
    const uint8_t last = (uint8_t)(south >> 16);
    Transition *known = &leaf_rule->transitions[hash_scramble(ring * 257 + last) % TRANSITIONS];
    if (known->ring != ring || known->last != last) {
        uint8_t cells[9];
        for (unsigned i = 0; i < 8; i++)
            cells[i] = (uint8_t)(ring >> 8 * i);
        cells[8] = last;
        *known = (Transition){ring, last, leaf_rule->rule->next(leaf_rule->rule, 0, cells)};
    }
    return known->next;
}

/* The square loses a cell all round, and what remains moves to the top left. */
static void step(const LeafRule *leaf_rule, uint64_t *rows, unsigned side)
{
    for (unsigned y = 0; y + 2 < side; y++) {
        uint64_t north = rows[y], middle = rows[y + 1], south = rows[y + 2], next = 0;
        for (unsigned x = 0; x + 2 < side; x++, north >>= 8, middle >>= 8, south >>= 8)
            next |= (uint64_t)next_state(leaf_rule, north, middle, south) << 8 * x;
        rows[y] = next;
    }
}

static void advance_one(const LeafRule *leaf_rule, const uint32_t *const quad[4],
                        unsigned generations, uint32_t *centre)
{
    uint64_t rows[2 * SIDE];
    for (unsigned y = 0; y < SIDE; y++) {
        rows[y] = quad[XG_NW][y] | (uint64_t)quad[XG_NE][y] << 32;
        rows[SIDE + y] = quad[XG_SW][y] | (uint64_t)quad[XG_SE][y] << 32;
    }
    const unsigned unneeded = SIDE / 2 - generations;
    uint64_t *needed = rows + unneeded;
    for (unsigned y = 0; y < SIDE + 2 * generations; y++)
        needed[y] >>= 8 * unneeded;
    for (; generations; generations--)
        step(leaf_rule, needed, SIDE + 2 * generations);
    for (unsigned y = 0; y < SIDE; y++)
        centre[y] = (uint32_t)needed[y];
}

static void advance(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres)
{
    for (size_t i = 0; i < count; i++)
        advance_one(rule, squares[i].leaves, generations, centres + i * BYTE_LEAF_WORDS);
}

static void pack(const uint32_t *rows, unsigned planes, unsigned x, unsigned y, uint32_t *leaf)
{
    memset(leaf, 0, SIDE * sizeof *leaf);
    for (unsigned plane = 0; plane < planes; plane++)
        for (unsigned row = 0; row < SIDE; row++)
            for (unsigned cell = 0; cell < SIDE; cell++)
                leaf[row] |= (rows[plane * XG_LEAF_SIDE + y + row] >> (x + cell) & 1)
                             << (8 * cell + plane);
}

static void unpack(const uint32_t *leaf, unsigned x, unsigned y, uint32_t *rows)
{
    for (unsigned row = 0; row < SIDE; row++) {
        for (uint32_t bits = leaf[row]; bits; bits &= bits - 1) {
            const unsigned bit = (unsigned)__builtin_ctz(bits);
            rows[bit % 8 * XG_LEAF_SIDE + y + row] |= UINT32_C(1) << (x + bit / 8);
        }
    }
}

const LeafKind byte_leaves = {LEVEL, BYTE_LEAF_WORDS, advance, pack, unpack, NULL};
