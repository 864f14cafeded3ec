/* The frame is divided into squares of 8x8 blocks, and the filled blocks of each are counted. */
#include "render/specks.h"

#include <stdlib.h>
#include <string.h>

enum {
    SQUARE = 8,
    FEW_NEARBY = 8, /* in a square and the eight around it */
    FEW_IN_FRAME = 64,
    MOST_SPECKS = 2048 /* with more than this they make a texture, and are left alone */
};

typedef struct Counts {
    uint8_t *squares; /* row after row, with an empty border */
    size_t stride;
    size_t total;
} Counts;

typedef struct Speck {
    size_t x, y;
    uint8_t ink;
} Speck;

static uint8_t *square_at(const Counts *counts, size_t x, size_t y)
{
    return counts->squares + (y / SQUARE + 1) * counts->stride + x / SQUARE + 1;
}

#define ONES (UINT64_MAX / 0xFF)

/* Turns each byte that is not 0 into 1. */
static uint64_t mark_nonzero_bytes(uint64_t word)
{
    return (((word & ONES * 0x7F) + ONES * 0x7F) | word) >> 7 & ONES;
}

static uint8_t count_square(const Frame *frame, size_t left, size_t top)
{
    const size_t columns = (size_t)frame->columns, rows = (size_t)frame->rows;
    const uint8_t *corner = frame->blocks + top * columns + left;
    uint64_t sums = 0;
    if (left + SQUARE <= columns && top + SQUARE <= rows) {
#pragma GCC unroll 8
        for (size_t y = 0; y < SQUARE; y++) {
            uint64_t word;
            memcpy(&word, corner + y * columns, SQUARE);
            sums += mark_nonzero_bytes(word);
        }
        return (uint8_t)(sums * ONES >> 56);
    }
    for (size_t y = 0; y < SQUARE && top + y < rows; y++)
        for (size_t x = 0; x < SQUARE && left + x < columns; x++)
            sums += corner[y * columns + x] != INK_BACKGROUND;
    return (uint8_t)sums;
}

static void count_blocks(const Frame *frame, Counts *counts)
{
    for (size_t y = 0; y < (size_t)frame->rows; y += SQUARE)
        for (size_t x = 0; x < (size_t)frame->columns; x += SQUARE) {
            const uint8_t count = count_square(frame, x, y);
            *square_at(counts, x, y) = count;
            counts->total += count;
        }
}

static bool holds_specks(const Counts *counts, const uint8_t *square)
{
    if (*square == 0 || counts->total <= FEW_IN_FRAME)
        return *square != 0;
    unsigned nearby = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *row = square - counts->stride - 1 + i * counts->stride;
        nearby += (unsigned)(row[0] + row[1] + row[2]);
    }
    return nearby <= FEW_NEARBY;
}

/* Lists the filled blocks of a square, and returns the end of the list. */
static Speck *list_square(const Frame *frame, size_t left, size_t top, Speck *speck)
{
    const size_t columns = (size_t)frame->columns, rows = (size_t)frame->rows;
    for (size_t y = top; y < top + SQUARE && y < rows; y++)
        for (size_t x = left; x < left + SQUARE && x < columns; x++)
            if (frame->blocks[y * columns + x] != INK_BACKGROUND)
                *speck++ = (Speck){x, y, frame->blocks[y * columns + x]};
    return speck;
}

static size_t find_specks(const Frame *frame, const Counts *counts, Speck specks[MOST_SPECKS])
{
    Speck *end = specks;
    for (size_t y = 0; y < (size_t)frame->rows; y += SQUARE)
        for (size_t x = 0; x < (size_t)frame->columns; x += SQUARE) {
            const uint8_t *square = square_at(counts, x, y);
            if (!holds_specks(counts, square))
                continue;
            if (end - specks + *square > MOST_SPECKS)
                return 0;
            end = list_square(frame, x, y, end);
        }
    return (size_t)(end - specks);
}

bool enlarge_specks(Frame *frame, uint8_t ink)
{
    const size_t columns = (size_t)frame->columns, rows = (size_t)frame->rows;
    Counts counts = {.stride = columns / SQUARE + 3};
    counts.squares = calloc(rows / SQUARE + 3, counts.stride);
    if (counts.squares == NULL)
        return false;
    count_blocks(frame, &counts);
    Speck specks[MOST_SPECKS];
    const size_t count = find_specks(frame, &counts, specks);
    free(counts.squares);
    for (size_t i = 0; i < count; i++) {
        const size_t x = specks[i].x, y = specks[i].y;
        const size_t left = x - (x > 0), right = x + (x + 1 < columns);
        for (size_t row = y - (y > 0); row <= y + 1 && row < rows; row++)
            memset(frame->blocks + row * columns + left, ink != 0 ? ink : specks[i].ink,
                   right - left + 1);
    }
    return true;
}
