#include "plan.h"

#include <limits.h>
#include <stdlib.h>

enum {
    DIRECTIONS = 8,
    /* Beyond this range, a regular shape's own directions are the best without a trial. */
    MAX_TRIAL_RANGE = 16,
    /* Rough costs, in reads of one tap. */
    RIGHTWARD_COST = 6,
    DOWNWARD_COST = 2,
    GROUP_COST = 5
};

/* In the order of the SUM_ flags. */
static const Offset steps[DIRECTIONS] = {{1, 0}, {1, 0}, {2, 0}, {0, 1},
                                         {0, 1}, {0, 2}, {1, 1}, {-1, 1}};

typedef struct Term {
    Offset place;
    int factor;
} Term;

typedef struct Terms {
    const Term *at, *end;
} Terms;

/* The weights of a shape, with a margin all round. */
typedef struct Matrix {
    int *cells;
    int width, height;
} Matrix;

static bool matrix_of(const Shape *shape, bool flipped, Matrix *matrix)
{
    const int reach = shape_reach(shape), range = shape->range;
    matrix->width = 2 * (reach + PLAN_MARGIN) + 1;
    matrix->height = 2 * (range + PLAN_MARGIN) + 1;
    const int size = matrix->width * matrix->height;
    matrix->cells = calloc((size_t)size, sizeof *matrix->cells);
    if (!matrix->cells)
        return false;
    for (int dy = -range; dy <= range; dy++)
        for (int dx = -reach; dx <= reach; dx++)
            matrix->cells[size / 2 + dy * matrix->width + dx] =
                shape_weight(shape, dx, flipped ? -dy : dy);
    return true;
}

static void take_differences(Matrix *matrix, unsigned directions)
{
    const int size = matrix->width * matrix->height;
    for (unsigned i = 0; i < DIRECTIONS; i++) {
        if (!(directions >> i & 1))
            continue;
        const int ahead = steps[i].dy * matrix->width + steps[i].dx;
        for (int cell = 0; cell + ahead < size; cell++)
            matrix->cells[cell] -= matrix->cells[cell + ahead];
    }
}

/* Lists the cells that are not 0. NULL if memory runs out. */
static Term *list_terms(const Matrix *matrix, unsigned *count)
{
    const int size = matrix->width * matrix->height;
    size_t needed = 1;
    for (int cell = 0; cell < size; cell++)
        needed += matrix->cells[cell] != 0;
    Term *terms = malloc(needed * sizeof *terms);
    *count = 0;
    for (int cell = 0; terms && cell < size; cell++)
        if (matrix->cells[cell] != 0)
            terms[(*count)++] = (Term){{(int16_t)(cell % matrix->width - matrix->width / 2),
                                        (int16_t)(cell / matrix->width - matrix->height / 2)},
                                       matrix->cells[cell]};
    return terms;
}

/* Equal magnitudes come together, the positive first, and equal factors from the top down. */
static int by_factor(const void *first, const void *second)
{
    const Term *a = first, *b = second;
    if (abs(a->factor) != abs(b->factor))
        return abs(a->factor) - abs(b->factor);
    return a->factor != b->factor ? b->factor - a->factor : a->place.dy - b->place.dy;
}

/* The place of the first term, which is then dropped. */
static Offset take_tap(Terms *terms)
{
    return terms->at < terms->end ? (terms->at++)->place : (Offset){0, NO_TAP};
}

/* Takes the terms with this factor from the front. */
static Terms take_terms(Terms *terms, int factor)
{
    const Term *first = terms->at;
    while (terms->at < terms->end && terms->at->factor == factor)
        terms->at++;
    return (Terms){first, terms->at};
}

/* The two sides of a shape have opposite signs. A group that takes from both reads fewer rows. */
static void group_terms(Terms sorted, Taps *taps)
{
    while (sorted.at < sorted.end) {
        const int factor = abs(sorted.at->factor);
        Terms plus = take_terms(&sorted, factor), minus = take_terms(&sorted, -factor);
        while (plus.at < plus.end || minus.at < minus.end) {
            Terms *front = plus.at < plus.end ? &plus : &minus;
            Terms *back = minus.at < minus.end ? &minus : &plus;
            TapGroup *group = &taps->groups[taps->count++];
            group->factor = front == &plus ? factor : -factor;
            group->subtracts = front != back;
            for (unsigned i = 0; i < 4; i++)
                group->taps[i] = take_tap(i < 2 ? front : back);
        }
    }
}

static bool find_taps(const Shape *shape, bool flipped, unsigned directions, Taps *taps)
{
    Matrix matrix;
    if (!matrix_of(shape, flipped, &matrix))
        return false;
    take_differences(&matrix, directions);
    unsigned count;
    Term *terms = list_terms(&matrix, &count);
    free(matrix.cells);
    *taps = (Taps){.groups = terms ? malloc((count + 1) * sizeof *taps->groups) : NULL};
    if (taps->groups) {
        qsort(terms, count, sizeof *terms, by_factor);
        group_terms((Terms){terms, terms + count}, taps);
    }
    free(terms);
    return taps->groups != NULL;
}

/* Tries the directions of every kind of shape. */
static bool choose_directions(const Shape *shape, unsigned *best)
{
    *best = shape->kind->directions;
    if (shape->range > MAX_TRIAL_RANGE && shape->kind->letter != '@' && shape->kind->letter != 'W')
        return true;
    unsigned least = UINT_MAX;
    for (const ShapeKind *kind = shape_kinds; kind->letter != '\0'; kind++) {
        Taps taps;
        if (!find_taps(shape, false, kind->directions, &taps))
            return false;
        free(taps.groups);
        unsigned cost = taps.count * GROUP_COST * (1U + shape->flips);
        for (unsigned i = 0; i < DIRECTIONS; i++)
            if (kind->directions >> i & 1)
                cost += steps[i].dy == 0 ? RIGHTWARD_COST : DOWNWARD_COST;
        if (cost < least) {
            least = cost;
            *best = kind->directions;
        }
    }
    return true;
}

static bool plan_table(Plan *plan, const Shape *shape)
{
    if (!choose_directions(shape, &plan->directions))
        return false;
    for (unsigned i = 0; i < DIRECTIONS; i++)
        if (plan->directions >> i & 1 && steps[i].dy != 0)
            plan->stages[plan->stage_count++] = steps[i];
    plan->table_rows = 2 * (unsigned)shape->range + 1 + PLAN_MARGIN;
    return find_taps(shape, false, plan->directions, &plan->taps[0]) &&
           (!shape->flips || find_taps(shape, true, plan->directions, &plan->taps[1]));
}

/* The test for one interval of counts, which are the sums plus `extra`. Past the end of the list
 * it is a test that no sum passes. */
static Test make_test(const Plan *plan, const Intervals *list, unsigned index, int extra)
{
    int first = 0, length = 0;
    if (index < list->count) {
        const Larger *rule = plan->rule;
        const int from = list->items[index].first - extra, to = list->items[index].last - extra;
        first = from > rule->least_sum ? from : rule->least_sum;
        const int last = to < rule->most_sum ? to : rule->most_sum;
        length = last < first ? 0 : last - first + 1;
    }
    const uint64_t mask = (UINT64_C(1) << 8 * plan->size) - 1, sign = mask / 2 + 1;
    const uint64_t every_lane = UINT64_MAX / mask;
    return (Test){((sign - (uint64_t)first) & mask) * every_lane,
                  (sign ^ (uint64_t)length) * every_lane};
}

static bool plan_tests(Plan *plan, const Larger *rule)
{
    const unsigned most =
        rule->birth.count > rule->survival.count ? rule->birth.count : rule->survival.count;
    plan->test_count = most != 0 ? most : 1;
    plan->tests = malloc(plan->test_count * sizeof *plan->tests);
    if (!plan->tests)
        return false;
    for (unsigned i = 0; i < plan->test_count; i++)
        plan->tests[i] = (TestPair){make_test(plan, &rule->birth, i, 0),
                                    make_test(plan, &rule->survival, i, rule->own_extra)};
    for (unsigned state = 0; state < 2; state++) {
        const Test test = state == 0 ? plan->tests->birth : plan->tests->survival;
        plan->biases[state] = (uint8_t)test.bias;
        plan->limits[state] = (uint8_t)test.limit;
    }
    return true;
}

bool plan_make(Plan *plan, const Larger *rule)
{
    const int spread = rule->most_sum - rule->least_sum;
    plan->rule = rule;
    plan->size = spread < UINT8_MAX ? 1 : spread < UINT16_MAX ? 2 : 4;
    plan->reach = shape_reach(&rule->shape);
    plan->square = rule->shape.kind->letter == 'M';
    for (unsigned state = 0; state < rule->states; state++)
        plan->weighs_states = plan->weighs_states || rule->state_weights[state] != (state == 1);
    return plan_tests(plan, rule) && (plan->square || plan_table(plan, &rule->shape));
}

void plan_free(Plan *plan)
{
    free(plan->taps[0].groups);
    free(plan->taps[1].groups);
    free(plan->tests);
}

/* The rows that the kernel needs must fit the scratch memory of a patch only one cell high. */
unsigned plan_scratch(const Plan *plan)
{
    const unsigned needed = WORK_ROWS + plan->table_rows + plan->stage_count * STAGE_ROWS;
    const unsigned given = 2 * (unsigned)plan->reach + 3;
    return (needed * plan->size + given - 1) / given;
}
