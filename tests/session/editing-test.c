/* Drawing, the selection and pasting. */
#include "session/driver.h"

#include <stdlib.h>
#include <string.h>

#define HOOK "x = 3, y = 2\n3o$o!\n"

static void test_strokes_toggle_and_leave_no_gaps(void **state)
{
    Driver *d = *state;
    driver_open(d, NULL);
    perform(d, "clear", NULL);
    session_stroke_begin(d->session, (XgPoint){-2, 0});
    session_stroke_to(d->session, (XgPoint){2, 1});
    session_stroke_to(d->session, (XgPoint){2, 3});
    session_stroke_end(d->session);
    assert_cells(d, "-2,0 11.../..111/....1/....1");
    click(d, 2, 1);
    assert_cells(d, "-2,0 11.../..11./....1/....1");
    perform(d, "undo", NULL);
    perform(d, "undo", NULL);
    assert_int_equal(population_of(d), 0);

    perform(d, "rule", "Star Wars");
    assert_refused(d, "draw-state", "4", "1 to 3");
    click(d, 0, 0);
    click(d, 1, 0);
    perform(d, "draw-state", "3");
    click(d, 1, 0);
    assert_cells(d, "0,0 13");
    perform(d, "rule", "Life");
    assert_cells(d, "0,0 11");
    assert_int_equal(d->state->draw_state, 1);
}

static void test_the_selection_turns_and_moves(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    assert_refused(d, "flip-vertical", NULL, "Select");
    perform(d, "select-all", NULL);
    perform(d, "rotate-clockwise", NULL);
    assert_cells(d, "1,-1 11/.1/.1");
    for (int i = 0; i < 3; i++)
        perform(d, "rotate-clockwise", NULL);
    assert_cells(d, "0,0 111/1..");
    perform(d, "flip-horizontal", NULL);
    assert_cells(d, "0,0 111/..1");
    perform(d, "flip-vertical", NULL);
    assert_cells(d, "0,0 ..1/111");
    perform(d, "rotate-anticlockwise", NULL);
    perform(d, "nudge-down", NULL);
    assert_cells(d, "1,0 11/.1/.1");

    session_point_at(d->session, (XgPoint){2, 2});
    perform(d, "move", NULL);
    session_point_at(d->session, (XgPoint){12, -8});
    perform(d, "cancel", NULL);
    assert_cells(d, "1,0 11/.1/.1");
    perform(d, "move", NULL);
    session_point_at(d->session, (XgPoint){13, -6});
    perform(d, "place", NULL);
    assert_cells(d, "2,2 11/.1/.1");
    assert_int_equal(d->state->selection.bottom, 4);
}

static void test_delete_crop_and_fill(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    session_select(d->session, (XgPoint){2, 1}, (XgPoint){1, 0});
    perform(d, "delete", NULL);
    assert_cells(d, "0,0 1/1");
    perform(d, "density", "100");
    perform(d, "random-fill", NULL);
    assert_cells(d, "0,0 111/111");
    perform(d, "crop", NULL);
    assert_cells(d, "1,0 11/11");
}

static void test_cut_and_paste_in_each_mode(void **state)
{
    static const char *const modes[][2] = {
        {"or", "0,0 111/1.1"}, {"copy", "0,0 111/1.."}, {"xor", "0,0 11./1.1"}};
    Driver *d = *state;
    driver_open(d, HOOK);
    perform(d, "select-all", NULL);
    perform(d, "cut", NULL);
    char *text = NULL;
    size_t size = 0;
    assert_true(session_take_copy(d->session, &text, &size));
    assert_contains(text, "3o$o!");
    click(d, 2, 0);
    click(d, 2, 1);
    perform(d, "paste", NULL);
    assert_int_equal(session_take_request(d->session).kind, REQUEST_PASTE);
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        perform(d, "paste-mode", modes[i][0]);
        session_point_at(d->session, (XgPoint){50, 50});
        assert_true(session_paste(d->session, text, size));
        driver_settle(d);
        session_point_at(d->session, (XgPoint){1, 0});
        assert_cells(d, "2,0 1/1");
        perform(d, "run", NULL);
        assert_cells(d, modes[i][1]);
        assert_false(d->state->running || d->state->floating);
        perform(d, "undo", NULL);
    }
    free(text);
    session_paste(d->session, "Dear all, no cells here.", 24);
    driver_settle(d);
    assert_true(d->state->message_is_error);
    assert_false(d->state->floating);
}

static void test_a_stamp_turns_and_repeats(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    perform(d, "clear", NULL);
    session_point_at(d->session, (XgPoint){0, 0});
    perform(d, "stamp", "start.rle");
    perform(d, "rotate-clockwise", NULL);
    perform(d, "place", "again");
    session_point_at(d->session, (XgPoint){3, 0});
    perform(d, "flip-vertical", NULL);
    perform(d, "place", NULL);
    assert_cells(d, "0,-1 11..1/.1..1/.1.11");
}

static void test_edits_are_exact_at_the_ends_of_reach(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    perform(d, "clear", NULL);
    click(d, -XG_REACH, -XG_REACH);
    click(d, XG_REACH - 1, XG_REACH - 1);
    perform(d, "select-all", NULL);
    assert_refused(d, "nudge-left", NULL, "2^62");
    assert_refused(d, "random-fill", NULL, "at most");
    perform(d, "rotate-clockwise", NULL);
    click(d, XG_REACH - 1, -XG_REACH);
    assert_cells(d, "-4611686018427387904,4611686018427387903 1");
    session_point_at(d->session, (XgPoint){INT64_MAX, INT64_MIN});
    perform(d, "move", NULL);
    session_point_at(d->session, (XgPoint){INT64_MIN, INT64_MAX});
    perform(d, "place", NULL);
    assert_int_equal(population_of(d), 1);
}

static void test_walls_keep_edits_inside(void **state)
{
    Driver *d = *state;
    driver_open(d, "#CXRLE Pos=-1,0\nx = 3, y = 1, rule = B3/S23:P4,4\n3o!\n");
    click(d, 2, 0);
    assert_cells(d, "-1,0 111");
    perform(d, "select-all", NULL);
    assert_refused(d, "nudge-right", NULL, "left out");
    assert_cells(d, "0,0 11");
}

static void test_identify_takes_the_selection(void **state)
{
    Driver *d = *state;
    driver_open(d, "x = 23, y = 3\nbo18b3o$2bo$3o!\n");
    session_select(d->session, (XgPoint){0, 0}, (XgPoint){5, 5});
    perform(d, "identify", NULL);
    assert_contains(d->state->message, "xq4_153");
    assert_true(d->state->message_is_result);
    assert_int_equal(generation_of(d), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(test_strokes_toggle_and_leave_no_gaps),
        DRIVER_TEST(test_the_selection_turns_and_moves),
        DRIVER_TEST(test_delete_crop_and_fill),
        DRIVER_TEST(test_cut_and_paste_in_each_mode),
        DRIVER_TEST(test_a_stamp_turns_and_repeats),
        DRIVER_TEST(test_edits_are_exact_at_the_ends_of_reach),
        DRIVER_TEST(test_walls_keep_edits_inside),
        DRIVER_TEST(test_identify_takes_the_selection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
