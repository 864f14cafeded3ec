/* Grid suffixes. How the edges join is held against bgolly in tests/cli/rules.sh. */
#include "support/fixture.h"

#include <string.h>

static XgGrid parse(const char *text)
{
    Task task = {0};
    XgGrid grid;
    if (grid_parse(text, &task, &grid) != XG_OK)
        fail_msg("%s: %s", text, task.message);
    return grid;
}

static void suffixes_have_one_spelling(void **state)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"T0,0", ""},
        {"p7", ":P7,7"},
        {"T0,68", ":T0,68"},
        {"T10,", ":T10,10"},
        {"T,10", ":T0,10"},
        {"K10*,", ":K10*,10"},
        {"T30+37,20", ":T30+7,20"},
        {"T30,20-2", ":T30,20-2"},
        {"T30+30,20", ":T30,20"},
        {"K30,20", ":K30,20*"},
        {"K30*+5,20", ":K30*+1,20"},
        {"K31*+1,20", ":K31*,20"},
        {"K2*+1,3", ":K2*+1,3"},
        {"s9", ":S9"},
        {"T2000000000-999999999,2000000000", ":T2000000000-999999999,2000000000"},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        XgGrid grid = parse(cases[i][0]);
        char suffix[GRID_SUFFIX_SIZE];
        grid_spell(&grid, strchr(cases[i][0], '-') != NULL, suffix);
        assert_string_equal(suffix, cases[i][1]);
    }
    XgGrid tube = parse("T5,0");
    assert_memory_equal(&tube.box, (&(XgBox){-2, -XG_REACH, 2, XG_REACH}), sizeof tube.box);
}

static void wrong_suffixes_are_explained(void **state)
{
    static const char *const cases[][2] = {
        {"T", "a number is missing"}, {"T4,x", "at \"x\""},       {"T4x4", "unexpected \"x4\""},
        {"T2000000001", "go up to"},  {"T4*,4", "only a Klein"},  {"K4*,4*", "one *"},
        {"P4+1,4", "takes a shift"},  {"T4+1,4+1", "one pair"},   {"T4+1,0", "size of 0"},
        {"C0,4", "size of 0"},        {"K4+1,4*", "after its *"}, {"S4,5", "square"},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Task task = {0};
        XgGrid grid;
        if (grid_parse(cases[i][0], &task, &grid) != XG_FAILED ||
            !strstr(task.message, cases[i][1]))
            fail_msg("%s gives: %s", cases[i][0], task.message);
    }
}

/* On a closed surface, each place in the ring shows exactly one cell. */
static void images_fill_the_ring(void **state)
{
    static const char *const cases[] = {"T1",      "T1,4", "T5+2,3", "T4,5-1", "K4*+1,1",
                                        "K3,6*+1", "C1",   "C5,2",   "S1",     "S6"};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        XgGrid grid = parse(cases[i]);
        XgBox box = grid.box;
        int shown[8][8] = {{0}};
        for (int64_t y = box.top; y <= box.bottom; y++)
            for (int64_t x = box.left; x <= box.right; x++) {
                shown[y - box.top + 1][x - box.left + 1]++;
                XgPoint images[8];
                for (unsigned j = grid_images(&grid, x, y, images); j-- > 0;)
                    shown[images[j].y - box.top + 1][images[j].x - box.left + 1]++;
            }
        for (int row = 0; row < 8; row++)
            for (int column = 0; column < 8; column++)
                assert_int_equal(shown[row][column],
                                 row < grid.height + 2 && column < grid.width + 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suffixes_have_one_spelling),
        cmocka_unit_test(wrong_suffixes_are_explained),
        cmocka_unit_test(images_fill_the_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
