#include "shape.h"

#include <stdlib.h>

enum { STRAIGHT = SUM_RIGHT | SUM_DOWN, DIAGONAL = SUM_DOWN_RIGHT | SUM_DOWN_LEFT };

/* The ranges of N@ and NW are limited by the length of a rule string. */
const ShapeKind shape_kinds[] = {
    {'M', XG_MAX_RANGE, STRAIGHT},
    {'N', XG_MAX_RANGE, DIAGONAL},
    {'C', XG_MAX_RANGE, STRAIGHT},
    {'2', XG_MAX_RANGE, STRAIGHT},
    {'B', XG_MAX_RANGE, SUM_RIGHT_BY_TWO | SUM_DOWN_BY_TWO},
    {'D', XG_MAX_RANGE, SUM_RIGHT_BY_TWO | SUM_DOWN_BY_TWO},
    {'+', XG_MAX_RANGE, STRAIGHT},
    {'X', XG_MAX_RANGE, DIAGONAL},
    {'*', XG_MAX_RANGE, STRAIGHT | DIAGONAL},
    {'#', XG_MAX_RANGE, STRAIGHT},
    {'H', XG_MAX_RANGE, STRAIGHT | SUM_DOWN_RIGHT},
    {'A', XG_MAX_RANGE, STRAIGHT | SUM_DOWN_RIGHT},
    {'3', XG_MAX_RANGE, STRAIGHT | SUM_DOWN_RIGHT},
    {'L', XG_MAX_RANGE / 2, SUM_RIGHT | DIAGONAL},
    {'G', 50, STRAIGHT | SUM_RIGHT_AGAIN | SUM_DOWN_AGAIN},
    {'@', 63, SUM_DOWN},
    {'W', 31, 0},
    {0, 0, 0},
};

_Static_assert(127 * 127 <= MAX_LISTED_CELLS, "the largest custom neighbourhood fits");

int shape_reach(const Shape *shape)
{
    return shape->kind->letter == 'L' ? 2 * shape->range : shape->range;
}

int shape_weight(const Shape *shape, int dx, int dy)
{
    const int r = shape->range, across = abs(dx), down = abs(dy);
    switch (shape->kind->letter) {
    case 'M': /* Moore */
        return 1;
    case 'N': /* von Neumann */
        return across + down <= r;
    case 'C': /* circular */
        return dx * dx + dy * dy <= r * r + r;
    case '2': /* Euclidean */
        return dx * dx + dy * dy <= r * r;
    case 'B': /* checkerboard */
        return (across + down) % 2;
    case 'D': /* aligned checkerboard */
        return 1 - (across + down) % 2;
    case '+': /* cross */
        return dx == 0 || dy == 0;
    case 'X': /* saltire */
        return across == down;
    case '*': /* star */
        return dx == 0 || dy == 0 || across == down;
    case '#': /* hash */
        return across == 1 || down == 1;
    case 'H': /* hexagonal */
        return abs(dx - dy) <= r;
    case 'A': /* asterisk */
        return dx == 0 || dy == 0 || dx == dy;
    case '3': /* tripod */
        return (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx >= 0);
    case 'L': /* triangular */
        return across + down <= 2 * r + (dy < 0);
    case 'G': /* Gaussian */
        return (r + 1 - across) * (r + 1 - down);
    default: /* custom and weighted */
        return shape->listed[(dy + r) * (2 * r + 1) + dx + r];
    }
}

void shape_totals(const Shape *shape, int *negative, int *positive)
{
    const int reach = shape_reach(shape);
    int totals[2] = {0, 0};
    if (shape->kind->letter == 'M') {
        totals[1] = (2 * reach + 1) * (2 * reach + 1);
    } else {
        for (int dy = -shape->range; dy <= shape->range; dy++)
            for (int dx = -reach; dx <= reach; dx++) {
                const int weight = shape_weight(shape, dx, dy);
                totals[weight > 0] += weight;
            }
    }
    *negative = totals[0];
    *positive = totals[1];
}
