/* Leaves of 4x4 bytes, for rules that are asked about one cell at a time: through their diagram, or
 * else a cache of their answers. Each cell then costs a
 * look-up of its own, so that sharing pays from a small size. */
#include "leaf.h"
#include "table.h"

enum { LEVEL = 2, SIDE = 1 << LEVEL, SQUARE = 2 * SIDE, TRANSITION_BITS = 13 };

_Static_assert(SMALL_LEAF_WORDS * sizeof(uint32_t) == (size_t)SIDE * SIDE, "a byte is a cell");

/* A recent answer of the rule. All zero is true of every rule. */
typedef struct Transition {
    uint64_t north_and_middle; /* rows of a neighbourhood, from three_cells */
    uint32_t south;
    uint8_t next;
} Transition;

/* The cells of a square, and room to read a word at the last. */
typedef struct Square {
    uint8_t cells[SQUARE * SQUARE + sizeof(uint32_t)];
} Square;

ALWAYS_INLINE uint32_t three_cells(const uint8_t *first)
{
    static const uint8_t wanted[sizeof(uint32_t)] = {0xFF, 0xFF, 0xFF, 0};
    uint32_t cells = 0, mask = 0;
    memcpy(&cells, first, sizeof cells);
    memcpy(&mask, wanted, sizeof mask);
    return cells & mask;
}

static uint8_t ask_rule(const XgRule *rule, const uint8_t *corner)
{
    uint8_t cells[9];
    for (size_t y = 0; y < 3; y++)
        memcpy(cells + 3 * y, corner + y * SQUARE, 3);
    return rule->next(rule, 0, cells);
}

ALWAYS_INLINE void row_by_cache(const LeafRule *rule, const uint8_t *corner, unsigned width,
                                uint8_t *next)
{
    Transition *cache = rule->scratch;
#pragma GCC unroll 8
    for (unsigned x = 0; x < width; x++, corner++) {
        const uint64_t upper = (uint64_t)three_cells(corner) << 32 | three_cells(corner + SQUARE);
        const uint32_t south = three_cells(corner + 2 * (size_t)SQUARE);
        const uint64_t hash =
            upper * UINT64_C(0x9E3779B97F4A7C15) + south * UINT64_C(0xC2B2AE3D27D4EB4F);
        Transition *known = &cache[hash >> (64 - TRANSITION_BITS)];
        if (known->north_and_middle != upper || known->south != south)
            *known = (Transition){upper, south, ask_rule(rule->kind->rule, corner)};
        next[x] = known->next;
    }
}

/* The cells of a row go through the diagram together, so that their loads overlap. */
ALWAYS_INLINE void row_by_diagram(const XgDiagram *diagram, const uint8_t *corner, unsigned width,
                                  uint8_t *next)
{
    const uint32_t *nodes = diagram->nodes;
    uint32_t here[SQUARE];
#pragma GCC unroll 8
    for (unsigned x = 0; x < width; x++)
        here[x] = diagram->root;
    for (unsigned input = 0; input < diagram->inputs; input++) {
        static const uint8_t offsets[9] = {
            0, 1, 2, SQUARE, SQUARE + 1, SQUARE + 2, 2 * SQUARE, 2 * SQUARE + 1, 2 * SQUARE + 2};
        const uint8_t *cells = corner + offsets[diagram->cells[input]];
#pragma GCC unroll 8
        for (unsigned x = 0; x < width; x++)
            here[x] = nodes[here[x] + cells[x]];
    }
#pragma GCC unroll 8
    for (unsigned x = 0; x < width; x++)
        next[x] = (uint8_t)here[x];
}

/* The next generation of the middle `side` x `side` cells. */
ALWAYS_INLINE void step(const LeafRule *rule, const Square *from, unsigned side, Square *to)
{
    const XgDiagram *diagram = rule->kind->rule->diagram;
    const unsigned first = (SQUARE - side) / 2;
    for (unsigned y = first; y < first + side; y++) {
        const uint8_t *corner = &from->cells[(y - 1) * SQUARE + first - 1];
        uint8_t *next = &to->cells[y * SQUARE + first];
        if (diagram)
            row_by_diagram(diagram, corner, side, next);
        else
            row_by_cache(rule, corner, side, next);
    }
}

static void advance(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres)
{
    for (const LeafQuad *square = squares; square < squares + count; square++) {
        Square buffers[2] = {{{0}}}, *now = &buffers[0], *spare = &buffers[1];
        for (unsigned i = 0; i < 4; i++)
            for (unsigned y = 0; y < SIDE; y++)
                memcpy(&now->cells[(i / 2 * SIDE + y) * SQUARE + i % 2 * SIDE],
                       &square->leaves[i][y], SIDE);
        if (generations == 2) {
            step(rule, now, SIDE + 2, spare);
            step(rule, spare, SIDE, now);
        } else if (generations == 1) {
            step(rule, now, SIDE, spare);
            now = spare;
        }
        for (unsigned y = 0; y < SIDE; y++)
            memcpy(centres++, &now->cells[(SIDE / 2 + y) * SQUARE + SIDE / 2], SIDE);
    }
}

void use_small_bytes(LeafKind *kind)
{
    static const LeafOperations operations = {advance, pack_bytes, unpack_bytes, NULL};
    kind->operations = &operations;
    kind->level = LEVEL;
    kind->words = SMALL_LEAF_WORDS;
    kind->scratch = kind->rule->diagram ? 0 : sizeof(Transition) << TRANSITION_BITS;
}
