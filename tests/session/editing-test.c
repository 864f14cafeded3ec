/* Drawing, the selection and pasting. */
#include "session/driver.h"

#include <stdlib.h>
#include <string.h>

#define HOOK "x = 3, y = 2\n3o$o!\n"

static void test_strokes_toggle_and_leave_no_gaps(void **state)
{
    Driver *d = *state;
    driver_open(d, NULL);
    perform(d, COMMAND_CLEAR, NULL);
    session_stroke_begin(d->session, (XgPoint){-2, 0});
    session_stroke_to(d->session, (XgPoint){2, 1});
    session_stroke_to(d->session, (XgPoint){2, 3});
    session_stroke_end(d->session);
    assert_cells(d, "-2,0 11.../..111/....1/....1");
    click(d, 2, 1);
    assert_cells(d, "-2,0 11.../..11./....1/....1");
    perform(d, COMMAND_UNDO, NULL);
    perform(d, COMMAND_UNDO, NULL);
    assert_int_equal(population_of(d), 0);

    perform(d, COMMAND_RULE, "Star Wars");
    assert_refused(d, COMMAND_DRAW_STATE, "4", "1 to 3");
    click(d, 0, 0);
    click(d, 1, 0);
    perform(d, COMMAND_DRAW_STATE, "3");
    click(d, 1, 0);
    assert_cells(d, "0,0 13");
    perform(d, COMMAND_RULE, "Life");
    assert_cells(d, "0,0 11");
    assert_int_equal(d->state->draw_state, 1);
}

static void test_the_selection_turns_and_moves(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    assert_refused(d, COMMAND_FLIP_VERTICAL, NULL, "Select");
    perform(d, COMMAND_SELECT_ALL, NULL);
    perform(d, COMMAND_ROTATE_CLOCKWISE, NULL);
    assert_cells(d, "1,-1 11/.1/.1");
    for (int i = 0; i < 3; i++)
        perform(d, COMMAND_ROTATE_CLOCKWISE, NULL);
    assert_cells(d, "0,0 111/1..");
    perform(d, COMMAND_FLIP_HORIZONTAL, NULL);
    assert_cells(d, "0,0 111/..1");
    perform(d, COMMAND_FLIP_VERTICAL, NULL);
    assert_cells(d, "0,0 ..1/111");
    perform(d, COMMAND_ROTATE_ANTICLOCKWISE, NULL);
    perform(d, COMMAND_NUDGE_DOWN, NULL);
    assert_cells(d, "1,0 11/.1/.1");

    session_point_at(d->session, (XgPoint){2, 2});
    perform(d, COMMAND_MOVE, NULL);
    session_point_at(d->session, (XgPoint){12, -8});
    perform(d, COMMAND_CANCEL, NULL);
    assert_cells(d, "1,0 11/.1/.1");
    perform(d, COMMAND_MOVE, NULL);
    session_point_at(d->session, (XgPoint){13, -6});
    perform(d, COMMAND_PLACE, NULL);
    assert_cells(d, "2,2 11/.1/.1");
    assert_int_equal(d->state->selection.bottom, 4);
}

static void test_delete_crop_and_fill(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    session_select(d->session, (XgPoint){2, 1}, (XgPoint){1, 0});
    perform(d, COMMAND_DELETE, NULL);
    assert_cells(d, "0,0 1/1");
    perform(d, COMMAND_DENSITY, "100");
    perform(d, COMMAND_RANDOM_FILL, NULL);
    assert_cells(d, "0,0 111/111");
    perform(d, COMMAND_CROP, NULL);
    assert_cells(d, "1,0 11/11");
}

static void test_cut_and_paste_in_each_mode(void **state)
{
    static const char *const modes[][2] = {
        {"or", "0,0 111/1.1"}, {"copy", "0,0 111/1.."}, {"xor", "0,0 11./1.1"}};
    Driver *d = *state;
    driver_open(d, HOOK);
    perform(d, COMMAND_SELECT_ALL, NULL);
    perform(d, COMMAND_CUT, NULL);
    char *text = NULL;
    size_t size = 0;
    assert_true(session_take_copy(d->session, &text, &size));
    assert_contains(text, "3o$o!");
    click(d, 2, 0);
    click(d, 2, 1);
    perform(d, COMMAND_PASTE, NULL);
    assert_int_equal(session_take_request(d->session).kind, REQUEST_PASTE);
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        perform(d, COMMAND_PASTE_MODE, modes[i][0]);
        session_point_at(d->session, (XgPoint){50, 50});
        assert_true(session_paste(d->session, text, size));
        driver_settle(d);
        session_point_at(d->session, (XgPoint){1, 0});
        assert_cells(d, "2,0 1/1");
        perform(d, COMMAND_RUN, NULL);
        assert_cells(d, modes[i][1]);
        assert_false(d->state->running || d->state->floating);
        perform(d, COMMAND_UNDO, NULL);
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
    perform(d, COMMAND_CLEAR, NULL);
    session_point_at(d->session, (XgPoint){0, 0});
    perform(d, COMMAND_STAMP, "start.rle");
    perform(d, COMMAND_ROTATE_CLOCKWISE, NULL);
    perform(d, COMMAND_PLACE, "again");
    session_point_at(d->session, (XgPoint){3, 0});
    perform(d, COMMAND_FLIP_VERTICAL, NULL);
    perform(d, COMMAND_PLACE, NULL);
    assert_cells(d, "0,-1 11..1/.1..1/.1.11");
}

static void test_edits_are_exact_at_the_ends_of_reach(void **state)
{
    Driver *d = *state;
    driver_open(d, HOOK);
    perform(d, COMMAND_CLEAR, NULL);
    click(d, -XG_REACH, -XG_REACH);
    click(d, XG_REACH - 1, XG_REACH - 1);
    perform(d, COMMAND_SELECT_ALL, NULL);
    assert_refused(d, COMMAND_NUDGE_LEFT, NULL, "2^62");
    assert_refused(d, COMMAND_RANDOM_FILL, NULL, "at most");
    perform(d, COMMAND_ROTATE_CLOCKWISE, NULL);
    click(d, XG_REACH - 1, -XG_REACH);
    assert_cells(d, "-4611686018427387904,4611686018427387903 1");
    session_point_at(d->session, (XgPoint){INT64_MAX, INT64_MIN});
    perform(d, COMMAND_MOVE, NULL);
    session_point_at(d->session, (XgPoint){INT64_MIN, INT64_MAX});
    perform(d, COMMAND_PLACE, NULL);
    assert_int_equal(population_of(d), 1);
}

static void test_walls_keep_edits_inside(void **state)
{
    Driver *d = *state;
    driver_open(d, "#CXRLE Pos=-1,0\nx = 3, y = 1, rule = B3/S23:P4,4\n3o!\n");
    click(d, 2, 0);
    assert_cells(d, "-1,0 111");
    perform(d, COMMAND_SELECT_ALL, NULL);
    assert_refused(d, COMMAND_NUDGE_RIGHT, NULL, "left out");
    assert_cells(d, "0,0 11");
}

static void test_identify_takes_the_selection(void **state)
{
    Driver *d = *state;
    driver_open(d, "x = 23, y = 3\nbo18b3o$2bo$3o!\n");
    session_select(d->session, (XgPoint){0, 0}, (XgPoint){5, 5});
    perform(d, COMMAND_IDENTIFY, NULL);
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
