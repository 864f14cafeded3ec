#include "tools/search/soups.h"

#include <inttypes.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SIDE = 16 };

/* The hashed square lies at the bottom right. Its copies stand so many cells to the left and above,
 * mirrored to match; at 15 they share a row or column with it. */
struct Symmetry {
    const char *name;
    unsigned left, up;
    enum { SIDE_COPIES = 1, OPPOSITE_COPY = 2, ALL_COPIES = 3 } copies;
    bool folded; /* the square is made symmetric about its diagonal */
    bool turned; /* the side copies are of the transposed square, as it was before any folding */
};

static const Symmetry symmetries[] = {
    {.name = "C1"},
    {"C2_1", 15, 15, OPPOSITE_COPY, false, false},
    {"C2_2", 16, 15, OPPOSITE_COPY, false, false},
    {"C2_4", 16, 16, OPPOSITE_COPY, false, false},
    {"C4_1", 15, 15, ALL_COPIES, false, true},
    {"C4_4", 16, 16, ALL_COPIES, false, true},
    {"D2_+1", 0, 15, SIDE_COPIES, false, false},
    {"D2_+2", 0, 16, SIDE_COPIES, false, false},
    {.name = "D2_x", .folded = true},
    {"D4_+1", 15, 15, ALL_COPIES, false, false},
    {"D4_+2", 16, 15, ALL_COPIES, false, false},
    {"D4_+4", 16, 16, ALL_COPIES, false, false},
    {"D4_x1", 15, 15, ALL_COPIES, true, true},
    {"D4_x4", 16, 16, ALL_COPIES, true, true},
    {"D8_1", 15, 15, ALL_COPIES, true, false},
    {"D8_4", 16, 16, ALL_COPIES, true, false},
};

typedef struct Square {
    uint16_t rows[SIDE];
} Square;

const Symmetry *symmetry_find(const char *name)
{
    for (size_t i = 0; i < sizeof symmetries / sizeof *symmetries; i++)
        if (strcasecmp(symmetries[i].name, name) == 0)
            return &symmetries[i];
    return NULL;
}

const char *symmetry_name(const Symmetry *symmetry)
{
    return symmetry->name;
}

static uint16_t mirror(unsigned row)
{
    row = (row & 0x5555) << 1 | (row >> 1 & 0x5555);
    row = (row & 0x3333) << 2 | (row >> 2 & 0x3333);
    row = (row & 0x0F0F) << 4 | (row >> 4 & 0x0F0F);
    return (uint16_t)(row << 8 | row >> 8);
}

/* Each two bytes are a row, with the highest bit on the left. */
static Square hash_square(const char *root, uint64_t number)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, number);
    uint8_t digest[SHA256_DIGEST_SIZE];
    struct sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, strlen(root), (const uint8_t *)root);
    sha256_update(&context, (size_t)length, (const uint8_t *)digits);
    sha256_digest(&context, sizeof digest, digest);
    Square square;
    for (unsigned y = 0; y < SIDE; y++)
        square.rows[y] = mirror((unsigned)digest[2 * y] << 8 | digest[2 * y + 1]);
    return square;
}

static Square transpose(const Square *square)
{
    Square result = {{0}};
    for (unsigned y = 0; y < SIDE; y++)
        for (unsigned x = 0; x < SIDE; x++)
            result.rows[x] |= (uint16_t)((square->rows[y] >> x & 1U) << y);
    return result;
}

/* Swaps what lies below the diagonals, which makes a square and its transpose both symmetric. */
static void fold(Square *square, Square *transposed)
{
    for (unsigned y = 0; y < SIDE; y++) {
        const uint16_t differing =
            (uint16_t)((square->rows[y] ^ transposed->rows[y]) & ((1U << y) - 1));
        square->rows[y] ^= differing;
        transposed->rows[y] ^= differing;
    }
}

void soup_rows(const char *root, uint64_t number, const Symmetry *symmetry,
               uint32_t rows[SOUP_ROWS])
{
    Square square = hash_square(root, number), transposed = square;
    if (symmetry->folded || symmetry->turned)
        transposed = transpose(&square);
    if (symmetry->folded)
        fold(&square, &transposed);
    const Square *side = symmetry->turned ? &transposed : &square;
    memset(rows, 0, SOUP_ROWS * sizeof *rows);
    for (unsigned y = 0; y < SIDE; y++) {
        uint32_t *lower = &rows[symmetry->up + y], *upper = &rows[SIDE - 1 - y];
        *lower |= (uint32_t)square.rows[y] << symmetry->left;
        if (symmetry->copies & SIDE_COPIES) {
            *upper |= (uint32_t)side->rows[y] << symmetry->left;
            *lower |= symmetry->left ? mirror(side->rows[y]) : 0;
        }
        if (symmetry->copies & OPPOSITE_COPY)
            *upper |= mirror(square.rows[y]);
    }
}
