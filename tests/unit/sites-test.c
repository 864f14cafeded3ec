/* Rules with a range, periods or chance, on every engine and grid, against a stepper that shares
 * nothing with the host but the plugin's own function. */
#include "support/fixture.h"

#include "check/sample_rules.h"
#include "tree/builder.h"
#include <stdlib.h>
#include <string.h>

enum { SIDE = 96, HALF = SIDE / 2, GENERATIONS = 5, MAX_RANGE = 3 };

/* The true cells around the origin, with no background taken away. */
typedef struct Board {
    uint8_t cells[SIDE][SIDE];
} Board;

static Rule *open_sample(Fixture *fixture, const char *text)
{
    Rule *rule = NULL;
    assert_ok(fixture, rule_open_with(fixture->host, sample_rule_plugin(), text, NULL,
                                      &fixture->task, &rule));
    return rule;
}

/* Walks to a place one edge at a time, as a reader of docs/rules.md would. */
static bool naive_source(const XgGrid *grid, int64_t *x, int64_t *y)
{
    const XgBox box = grid->box;
    const int way_x = grid->width == 0 ? 0 : (*x > box.right) - (*x < box.left);
    const int way_y = grid->height == 0 ? 0 : (*y > box.bottom) - (*y < box.top);
    if (!way_x && !way_y)
        return true;
    if (grid->topology == XG_PLANE)
        return false;
    const bool cross = grid->topology == XG_CROSS_SURFACE;
    if (grid->topology == XG_SPHERE || (cross && way_x && way_y)) {
        const int64_t inside_x = way_x ? 2 * (way_x < 0 ? box.left : box.right) + way_x - *x : *x;
        const int64_t inside_y = way_y ? 2 * (way_y < 0 ? box.top : box.bottom) + way_y - *y : *y;
        *x = way_x && way_y ? inside_x : inside_y;
        *y = way_x && way_y ? inside_y : inside_x;
        return true;
    }
    const bool klein = grid->topology == XG_KLEIN_BOTTLE;
    if (way_y) {
        *y -= way_y * grid->height;
        *x = cross || (klein && grid->twist_x) ? box.left + box.right - *x - grid->shift_x
                                               : *x + way_y * grid->shift_x;
    } else {
        *x -= way_x * grid->width;
        *y = cross || (klein && !grid->twist_x) ? box.top + box.bottom - *y - grid->shift_y
                                                : *y + way_x * grid->shift_y;
    }
    return naive_source(grid, x, y);
}

static uint8_t naive_next(const Rule *rule, const Board *board, int x, int y, uint64_t generation)
{
    enum { WINDOW = 2 * MAX_RANGE + 1 };
    const XgRuleInfo *info = &rule->info;
    const int range = (int)info->range;
    const uint8_t background = rule->background[generation % rule->run.phases];
    uint8_t window[WINDOW][WINDOW] = {{0}};
    bool empty = true;
    for (int dy = -range; dy <= range; dy++)
        for (int dx = -range; dx <= range; dx++) {
            int64_t from_x = x + dx;
            int64_t from_y = y + dy;
            const bool seen = naive_source(&rule->grid, &from_x, &from_y) && from_x >= -HALF &&
                              from_x < HALF && from_y >= -HALF && from_y < HALF;
            const uint8_t state = seen ? board->cells[from_y + HALF][from_x + HALF] : background;
            window[MAX_RANGE + dy][MAX_RANGE + dx] = state;
            empty &= state == 0;
        }
    if (empty && info->random && (rule->grid.width == 0 || rule->grid.height == 0))
        return 0;
    const XgSite site = {&window[MAX_RANGE][MAX_RANGE],
                         WINDOW,
                         (unsigned)(generation % info->period),
                         (unsigned)(x + SIDE) % info->period_x,
                         (unsigned)(y + SIDE) % info->period_y,
                         xg_random(xg_random_row(rule->run.seed, generation, y), (uint32_t)x)};
    return rule->plugin->rule.next_at(info->self, &site);
}

static bool is_inside(const XgGrid *grid, int x, int y)
{
    return x >= grid->box.left && x <= grid->box.right && y >= grid->box.top &&
           y <= grid->box.bottom;
}

static Pattern *pattern_of(Fixture *fixture, Rule *rule, const Board *board, uint64_t generation)
{
    XgBuilder *builder = builder_new(fixture->store, &fixture->task);
    const uint8_t background = rule->background[generation % rule->run.phases];
    for (int y = -HALF; y < HALF; y++)
        for (int x = -HALF; x < HALF; x++)
            if (is_inside(&rule->grid, x, y))
                builder_put_run(builder, x, y, 1, board->cells[y + HALF][x + HALF] ^ background);
    mpz_t count;
    mpz_init_set_ui(count, generation);
    const Draft draft = {fixture->store, builder_take_root(builder), rule, .generation = count};
    Pattern *pattern = NULL;
    assert_ok(fixture, pattern_new(&draft, &fixture->task, &pattern));
    mpz_clear(count);
    builder_free(builder);
    return pattern;
}

static void compare_engines(Fixture *fixture, const char *text, uint64_t *seed)
{
    Rule *rule = open_sample(fixture, text);
    const uint64_t first = random_below(seed, 1000);
    Board boards[2];
    memset(boards, rule->background[first % rule->run.phases], sizeof boards);
    for (int i = 0; i < 60; i++)
        boards[0].cells[HALF - 9 + random_below(seed, 18)][HALF - 9 + random_below(seed, 18)] =
            (uint8_t)random_below(seed, rule->run.states);
    Pattern *start = pattern_of(fixture, rule, &boards[0], first);
    for (unsigned i = 0; i < GENERATIONS; i++)
        for (int y = -HALF; y < HALF; y++)
            for (int x = -HALF; x < HALF; x++)
                if (is_inside(&rule->grid, x, y))
                    boards[!(i % 2)].cells[y + HALF][x + HALF] =
                        naive_next(rule, &boards[i % 2], x, y, first + i);
    Pattern *expected = pattern_of(fixture, rule, &boards[GENERATIONS % 2], first + GENERATIONS);
    unsigned engines = 0;
    for (size_t i = 0; i < fixture->host->plugin_count; i++) {
        const Plugin *plugin = &fixture->host->plugins[i];
        if (plugin->kind != XG_KIND_ENGINE ||
            universe_check(fixture->host, plugin->name, rule, &(Task){0}) != XG_OK)
            continue;
        /* The second run starts from a stored pattern, as after Back or reopening a file. */
        Pattern *middle = fixture_run(fixture, plugin->name, start, 2);
        Pattern *actual = fixture_run(fixture, plugin->name, middle, GENERATIONS - 2);
        if (actual->root != expected->root)
            fail_msg("%s is wrong for %s from generation %d", plugin->name, text, (int)first);
        pattern_release(middle);
        pattern_release(actual);
        engines++;
    }
    assert_true(engines > 0);
    pattern_release(start);
    pattern_release(expected);
    rule_release(rule);
}

static void every_engine_agrees_with_a_naive_stepper(void **state)
{
    static const char *const kinds[] = {"r2",     "s5r3", "s3t3", "t2",   "t2x2y2",    "s4x3y2",
                                        "s3c1~9", "c1f1", "f1r2", "f1t3", "s3r2t2x2c1"};
    static const char *const grids[] = {"",        ":P21,17", ":T19,23", ":T20+3,9",
                                        ":T2,3-1", ":T0,11",  ":P13,0",  ":K18*+1,15",
                                        ":K7,12*", ":C14,9",  ":S11"};
    uint64_t seed = 14;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        for (size_t grid = 0; grid < sizeof grids / sizeof *grids; grid++) {
            char text[64];
            snprintf(text, sizeof text, "Sample-v%d%s%s", (int)random_below(&seed, 1000),
                     kinds[kind], grids[grid]);
            compare_engines(*state, text, &seed);
        }
}

static void births_in_empty_space_need_a_closed_grid(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 3;
    unsigned refused = 0;
    for (int variant = 0; variant < 6; variant++) {
        char text[64];
        const int length = snprintf(text, sizeof text, "Sample-v%ds4f1t2x2", variant);
        Rule *rule = NULL;
        if (rule_open_with(fixture->host, sample_rule_plugin(), text, NULL, &fixture->task,
                           &rule) != XG_OK) {
            assert_non_null(strstr(fixture->task.message, "needs a bounded grid"));
            refused++;
        }
        rule_release(rule);
        snprintf(text + length, sizeof text - (size_t)length, ":T70,33");
        compare_engines(fixture, text, &seed);
    }
    assert_true(refused > 0);
}

static void a_seed_is_part_of_the_name(void **state)
{
    Fixture *fixture = *state;
    Rule *rule = open_sample(fixture, "Sample-c1~18446744073709551615:T9,9");
    assert_string_equal(rule->name, "Sample-c1~18446744073709551615:T9,9");
    assert_true(rule->run.seed == UINT64_MAX);
    rule_release(rule);
    rule = open_sample(fixture, "Sample-c1~0");
    assert_string_equal(rule->name, "Sample-c1");
    rule_release(rule);
    assert_int_equal(rule_open(fixture->host, "B3/S23~4", NULL, &fixture->task, &rule), XG_FAILED);
    assert_non_null(strstr(fixture->task.message, "only a rule that uses chance"));
}

/* Saved patterns of random rules depend on these values. */
static void random_numbers_never_change_and_are_fair(void **state)
{
    (void)state;
    assert_int_equal(xg_random(xg_random_row(0, 0, 0), 0), 0x3bbcb692);
    assert_int_equal(xg_random(xg_random_row(42, 1000, -7), (uint32_t)-3), 0x8469abc8);
    /* A cell and its neighbours in x, y, time and seed give all 32 outcomes equally often. */
    enum { SAMPLES = 1 << 17, OUTCOMES = 32 };
    unsigned counts[OUTCOMES] = {0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const uint32_t x = 2 * (i % 256);
        const int64_t y = 2 * (i / 256);
        const uint32_t draws[5] = {
            xg_random(xg_random_row(1, 5, y), x), xg_random(xg_random_row(1, 5, y), x + 1),
            xg_random(xg_random_row(1, 5, y + 1), x), xg_random(xg_random_row(1, 6, y), x),
            xg_random(xg_random_row(2, 5, y), x)};
        unsigned outcome = 0;
        for (int draw = 0; draw < 5; draw++)
            outcome = outcome << 1 | draws[draw] >> 31;
        counts[outcome]++;
    }
    for (int i = 0; i < OUTCOMES; i++)
        assert_in_range(counts[i], SAMPLES / OUTCOMES - 256, SAMPLES / OUTCOMES + 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_engine_agrees_with_a_naive_stepper),
        FIXTURE_TEST(births_in_empty_space_need_a_closed_grid),
        FIXTURE_TEST(a_seed_is_part_of_the_name),
        cmocka_unit_test(random_numbers_never_change_and_are_fair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
