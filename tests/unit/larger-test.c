/* The kernels of Larger than Life and of MCell's games agree with their plain functions, on every
 * instruction set. tests/cli/larger.sh and mcell.sh hold the rules against other programs. */
#include "support/fixture.h"

#include "common/simd.h"
#include "pattern/next_state.h"
#include <stdlib.h>
#include <string.h>

/* Asking about a cell costs its whole neighbourhood, so wide rules are only sampled. */
enum { CELLS_READ = 1 << 19, MIN_SAMPLES = 6 };

static uint8_t *random_bytes(size_t size, unsigned limit, uint64_t *seed)
{
    uint8_t *bytes = aligned_alloc(XG_PATCH_ALIGN, (size / XG_PATCH_ALIGN + 1) * XG_PATCH_ALIGN);
    assert_non_null(bytes);
    uint32_t state = (uint32_t)random_below(seed, UINT32_MAX);
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] = (uint8_t)((state >> 16) * limit >> 16);
    }
    return bytes;
}

/* Returns how many of the cells asked about are live next. */
static unsigned compare_with_function(const Rule *rule, const XgPatch *patch, uint64_t *seed)
{
    const unsigned side = 2 * rule->run.range + 1, cells = patch->width * patch->height;
    const unsigned samples = CELLS_READ / side / side + MIN_SAMPLES;
    unsigned live = 0;
    for (unsigned i = 0; i < samples && i < cells; i++) {
        const unsigned cell = samples < cells ? (unsigned)random_below(seed, cells) : i;
        const XgSite site =
            rule_site_in_patch(rule, patch, cell % patch->width, cell / patch->width);
        const uint8_t expected = rule_ask_plugin(rule, &site);
        if (patch->next[cell] != expected)
            fail_msg("%.200s: cell %u is %u, not %u", rule->name, cell, patch->next[cell],
                     expected);
        live += expected == 1;
    }
    return live;
}

/* Half the cells are live, and of the rest most are dead. The margins, which a kernel may read but
 * not use, hold any bytes at all. */
static uint8_t *make_cells(const XgRule *rule, XgPatch *patch, uint64_t *seed)
{
    const size_t range = rule->range, valid = patch->width + 2 * range;
    const size_t stride = valid + 2 * (size_t)XG_PATCH_ALIGN, rows = patch->height + 2 * range;
    uint8_t *memory = random_bytes(stride * rows, 256, seed);
    for (size_t y = 0; y < rows; y++)
        for (uint8_t *cell = memory + y * stride + XG_PATCH_ALIGN, *end = cell + valid; cell < end;
             cell++)
            *cell = (uint8_t)(*cell < 128 ? 1 : *cell < 224 ? 0 : *cell * 37U % rule->states);
    patch->cells = memory + range * stride + XG_PATCH_ALIGN + range;
    patch->stride = (ptrdiff_t)stride;
    return memory;
}

static unsigned check_kernel(Fixture *fixture, const char *text, uint64_t *seed)
{
    Rule *rule;
    assert_ok(fixture, rule_open(fixture->host, text, NULL, &fixture->task, &rule));
    XgPatch patch = {.width = XG_PATCH_ALIGN * (1 + (unsigned)random_below(seed, 3)),
                     .height = 1 + (unsigned)random_below(seed, 12),
                     .x = (int64_t)random_below(seed, 100) - 50,
                     .y = (int64_t)random_below(seed, 100) - 50,
                     .phase = (unsigned)random_below(seed, rule->info.period)};
    const size_t size = (size_t)patch.width * patch.height;
    uint8_t *memory = make_cells(&rule->run, &patch, seed);
    uint8_t *portable = NULL;
    unsigned live = 0;
    patch.next_stride = patch.width;
    for (Simd simd = SIMD_PORTABLE; simd <= SIMD_AVX512 && simd_available(simd); simd++) {
        patch.simd = (XgSimd)simd;
        patch.next = random_bytes(size, 256, seed);
        patch.scratch = random_bytes(
            xg_scratch_size(rule->info.scratch, rule->run.range, patch.width, patch.height), 256,
            seed);
        rule->info.kernel(rule->info.self, &patch);
        free(patch.scratch);
        if (portable) {
            assert_memory_equal(patch.next, portable, size);
            free(patch.next);
        } else {
            live = compare_with_function(rule, &patch, seed);
            portable = patch.next;
        }
    }
    free(portable);
    free(memory);
    rule_release(rule);
    return live;
}

/* The highest count of a neighbourhood, which the message about a higher one gives. */
static int highest_count(Fixture *fixture, int range, unsigned states, const char *shape)
{
    char text[RULE_TEXT_SIZE];
    snprintf(text, sizeof text, "R%d,C%u,S999999999,B,N%s", range, states, shape);
    Rule *rule;
    assert_int_equal(rule_open(fixture->host, text, NULL, &fixture->task, &rule), XG_FAILED);
    return (int)strtol(strrchr(fixture->task.message, ' '), NULL, 10);
}

/* Adds intervals near half the highest count, where the sums of a half-live patch lie. */
static void print_counts(FILE *text, int highest, uint64_t *seed)
{
    int spread = 1;
    while (spread * spread < highest)
        spread++;
    for (uint64_t left = 1 + random_below(seed, 2) * random_below(seed, 9); left > 0; left--) {
        int first = highest / 2 - spread + (int)random_below(seed, 2 * (uint64_t)spread);
        first = first < 1 ? 1 : first > highest ? highest : first;
        const int last = first + (int)random_below(seed, (uint64_t)spread / left + 1);
        fprintf(text, "%d-%d,", first, last < highest ? last : highest);
    }
}

static unsigned check_shape(Fixture *fixture, int range, unsigned states, const char *shape,
                            uint64_t *seed)
{
    const int highest = highest_count(fixture, range, states, shape);
    char rule[RULE_TEXT_SIZE];
    FILE *text = fmemopen(rule, sizeof rule, "w");
    assert_non_null(text);
    fprintf(text, "R%d,C%u,S", range, states);
    print_counts(text, highest, seed);
    fputc('B', text);
    print_counts(text, highest, seed);
    fprintf(text, "N%s:T1000,1000", shape);
    assert_int_equal(fclose(text), 0);
    return check_kernel(fixture, rule, seed);
}

static unsigned random_states(uint64_t *seed)
{
    static const unsigned choices[] = {2, 2, 3, 5, 40, 256};
    return choices[random_below(seed, sizeof choices / sizeof *choices)];
}

/* The ranges lie on both sides of each change in the size of a sum, and in the plan. */
static void regular_shapes_agree(void **state)
{
    static const int ranges[] = {1, 2, 3, 7, 8, 13, 17, 50, 127, 128, 190};
    uint64_t seed = 1;
    for (const char *letter = "MNC2BD+X*#HA3LG"; *letter != '\0'; letter++) {
        unsigned live = 0;
        for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
            if (*letter != 'G' || ranges[i] <= 50)
                live += check_shape(*state, ranges[i], random_states(&seed),
                                    (char[]){*letter, '\0'}, &seed);
        assert_true(live > 100);
    }
}

static void the_longest_range_agrees(void **state)
{
    uint64_t seed = 2;
    check_shape(*state, XG_MAX_RANGE, 2, "M", &seed);
    check_shape(*state, XG_MAX_RANGE, 3, "D", &seed);
    check_shape(*state, XG_MAX_RANGE / 2, 2, "L", &seed);
}

static char *add_digits(char *end, unsigned count, const char *digits, uint64_t *seed)
{
    while (count-- > 0)
        *end++ = digits[random_below(seed, strlen(digits))];
    *end = '\0';
    return end;
}

static void listed_shapes_agree(void **state)
{
    static const char *const digits[] = {"0123456789ABCDEF", "1", "0111111", "1237", "7", "119"};
    uint64_t seed = 3;
    unsigned live = 0;
    for (unsigned i = 0; i < 180; i++) {
        const unsigned range = 1 + (unsigned)random_below(&seed, i % 10 == 0 ? 20 : 4);
        const unsigned cells = (2 * range + 1) * (2 * range + 1), states = random_states(&seed);
        char shape[XG_LONG_RULE_NAME_SIZE] = {i % 3 == 0 ? '@' : 'W'};
        char *end = add_digits(shape + 1, i % 3 == 0 ? cells / 4 : cells * (i % 3),
                               digits[random_below(&seed, sizeof digits / sizeof *digits)], &seed);
        shape[1] = '7'; /* so that some count is above 0 */
        if (i % 3 != 0 && random_below(&seed, 3) == 0)
            end = add_digits(stpcpy(end, ",01"), states - 2, "012F", &seed);
        add_digits(end, (unsigned)random_below(&seed, 2), "HL", &seed);
        live += check_shape(*state, (int)range, states, shape, &seed);
    }
    assert_true(live > 1000);
}

static void check_game(Fixture *fixture, uint64_t *seed, const char *format, ...) XG_PRINTF(3, 4);
static void check_game(Fixture *fixture, uint64_t *seed, const char *format, ...)
{
    char rule[RULE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rule, sizeof rule, format, arguments);
    va_end(arguments);
    check_kernel(fixture, rule, seed);
}

/* Half the cells are in state 1, so many a cell in state 0 is near each of these thresholds. */
static void cyclic_rules_agree(void **state)
{
    uint64_t seed = 4;
    for (int range = 1; range <= 10; range++) {
        const int half = 2 * range * (range + 1);
        check_game(*state, &seed, "R%d/T%d/C%u/NM", range, half, random_states(&seed));
        check_game(*state, &seed, "R%d/T%d/C%u/NN", range, half / 2, random_states(&seed));
        check_game(*state, &seed, "R%d/T%d/C4/NM/GH", range, half);
        check_game(*state, &seed, "R%d/T1/C256/NM", range);
    }
    check_game(*state, &seed, "R10/T256/C2/NM");
}

/* So many random numbers below a limit, each after a separator. */
static const char *random_list(char *text, unsigned count, char separator, unsigned limit,
                               uint64_t *seed)
{
    for (char *end = text; count > 0; count--)
        end += snprintf(end, 8, "%c%u", separator, (unsigned)random_below(seed, limit));
    return text;
}

static void tables_and_walls_agree(void **state)
{
    static const unsigned states[] = {2, 5, 17, 32, 33, 64, 65, 90};
    uint64_t seed = 5;
    char list[XG_LONG_RULE_NAME_SIZE];
    for (unsigned i = 0; i < 32; i++) {
        const unsigned count = states[i / 4];
        check_game(*state, &seed, "RulesTable,%u,%u,%u%s", 1 + i % 2, i / 2 % 2, i % 3 % 2,
                   random_list(list, 10 * count, ',', count, &seed));
        check_game(*state, &seed, "MS,D0%s,C%u", random_list(list, 15, ';', 16, &seed), 3 + i % 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(regular_shapes_agree),   FIXTURE_TEST(the_longest_range_agrees),
        FIXTURE_TEST(listed_shapes_agree),    FIXTURE_TEST(cyclic_rules_agree),
        FIXTURE_TEST(tables_and_walls_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
