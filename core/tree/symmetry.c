#include "tree/symmetry.h"

#include "tree/edit.h"
#include <string.h>

enum {
    SAME = 1 << 0,
    TOP_TO_BOTTOM = 1 << ORIENT_MIRROR_Y,
    SIDE_TO_SIDE = 1 << ORIENT_MIRROR_X,
    HALF_TURN = 1 << (ORIENT_MIRROR_X | ORIENT_MIRROR_Y),
    DIAGONAL = 1 << ORIENT_TRANSPOSE,
    OTHER_DIAGONAL = 1 << (ORIENT_TRANSPOSE | ORIENT_MIRROR_X | ORIENT_MIRROR_Y),
    QUARTER_TURNS =
        1 << (ORIENT_TRANSPOSE | ORIENT_MIRROR_X) | 1 << (ORIENT_TRANSPOSE | ORIENT_MIRROR_Y),

    C2 = SAME | HALF_TURN,
    C4 = C2 | QUARTER_TURNS,
    D4_PLUS = C2 | TOP_TO_BOTTOM | SIDE_TO_SIDE,
    D4_CROSS = C2 | DIAGONAL | OTHER_DIAGONAL,
    D8 = C4 | D4_PLUS | D4_CROSS
};

const SoupSymmetry SOUP_SYMMETRIES[] = {
    {"C1", "C1: none", SAME, PARITY_ANY, PARITY_ANY},
    {"C2_1", "C2_1: half turn about a cell", C2, PARITY_ODD, PARITY_ODD},
    {"C2_2", "C2_2: half turn about an edge", C2, PARITY_EVEN, PARITY_ODD},
    {"C2_4", "C2_4: half turn about a corner", C2, PARITY_EVEN, PARITY_EVEN},
    {"C4_1", "C4_1: quarter turn about a cell", C4, PARITY_ODD, PARITY_ODD},
    {"C4_4", "C4_4: quarter turn about a corner", C4, PARITY_EVEN, PARITY_EVEN},
    {"D2_+1", "D2_+1: one mirror, through cells", SAME | TOP_TO_BOTTOM, PARITY_ANY, PARITY_ODD},
    {"D2_+2", "D2_+2: one mirror, between cells", SAME | TOP_TO_BOTTOM, PARITY_ANY, PARITY_EVEN},
    {"D2_x", "D2_x: one diagonal mirror", SAME | DIAGONAL, PARITY_ANY, PARITY_ANY},
    {"D4_+1", "D4_+1: two mirrors, on a cell", D4_PLUS, PARITY_ODD, PARITY_ODD},
    {"D4_+2", "D4_+2: two mirrors, on an edge", D4_PLUS, PARITY_EVEN, PARITY_ODD},
    {"D4_+4", "D4_+4: two mirrors, on a corner", D4_PLUS, PARITY_EVEN, PARITY_EVEN},
    {"D4_x1", "D4_x1: two diagonals, on a cell", D4_CROSS, PARITY_ODD, PARITY_ODD},
    {"D4_x4", "D4_x4: two diagonals, on a corner", D4_CROSS, PARITY_EVEN, PARITY_EVEN},
    {"D8_1", "D8_1: four mirrors, on a cell", D8, PARITY_ODD, PARITY_ODD},
    {"D8_4", "D8_4: four mirrors, on a corner", D8, PARITY_EVEN, PARITY_EVEN},
    {0},
};

XgStatus symmetry_parse(const char *name, Task *task, const SoupSymmetry **symmetry)
{
    char names[SYMMETRY_NAME_SIZE * sizeof SOUP_SYMMETRIES / sizeof *SOUP_SYMMETRIES], *end = names;
    for (const SoupSymmetry *known = SOUP_SYMMETRIES; known->name; known++) {
        if (strcasecmp(known->name, name) == 0) {
            *symmetry = known == SOUP_SYMMETRIES ? NULL : known;
            return XG_OK;
        }
        end = stpcpy(stpcpy(end, " "), known->name);
    }
    return task_fail(task, "\"%s\" is not a symmetry: it takes one of%s", name, names);
}

const char *symmetry_text(const SoupSymmetry *symmetry)
{
    return (symmetry ? symmetry : SOUP_SYMMETRIES)->name;
}

static int64_t with_parity(int64_t side, Parity parity)
{
    if (parity == PARITY_ANY || (side % 2 == 1) == (parity == PARITY_ODD))
        return side;
    return side > 1 ? side - 1 : 2;
}

void symmetry_fit(const SoupSymmetry *symmetry, int64_t *width, int64_t *height)
{
    if (symmetry->orientations & (DIAGONAL | QUARTER_TURNS))
        *width = *height = *width < *height ? *width : *height;
    *width = with_parity(*width, symmetry->width);
    *height = with_parity(*height, symmetry->height);
}

uint64_t symmetry_class(const SoupSymmetry *symmetry, int64_t width, int64_t height, XgPoint cell)
{
    int64_t least = INT64_MAX;
    for (unsigned rest = symmetry->orientations; rest; rest &= rest - 1) {
        const int way = __builtin_ctz(rest);
        const XgPoint turned = way & ORIENT_TRANSPOSE ? (XgPoint){cell.y, cell.x} : cell;
        const int64_t x = way & ORIENT_MIRROR_X ? width - 1 - turned.x : turned.x;
        const int64_t y = way & ORIENT_MIRROR_Y ? height - 1 - turned.y : turned.y;
        least = y * width + x < least ? y * width + x : least;
    }
    return (uint64_t)least;
}
