/* Tools in a session: their edits, their reports and the History tool. */
#include "driver.h"

#include "commands/reports.h"

#define GLIDER "x = 3, y = 3\nbo$2bo$3o!\n"

static const ToolReport *report_of(const Driver *d)
{
    const ShownReport *shown = session_shown_report(d->session);
    assert_non_null(shown);
    return &shown->report;
}

static void assert_counts(const Driver *d, unsigned long live, unsigned long all)
{
    assert_int_equal(mpz_get_ui(d->state->pattern->live), live);
    assert_int_equal(mpz_get_ui(d->state->pattern->population), all);
}

static void test_history_comes_and_goes_with_the_live_cells_and_the_grid(void **state)
{
    Driver *d = *state;
    driver_open(d, "x = 3, y = 3, rule = B36/S23:T20,20\nbo$2bo$3o!\n");
    perform(d, "go-to", "20");
    const XgNode *plain = d->state->pattern->root;
    perform(d, "restart", NULL);
    perform(d, "toggle-history", NULL);
    assert_string_equal(d->state->pattern->rule->name, "B36/S23History:T20,20");
    perform(d, "go-to", "20");
    assert_true(mpz_cmp_ui(d->state->pattern->population, 5) > 0);

    perform(d, "toggle-history", NULL);
    assert_string_equal(d->state->pattern->rule->name, "B36/S23:T20,20");
    assert_ptr_equal(d->state->pattern->root, plain);
    assert_int_equal(generation_of(d), 20);
    assert_false(d->state->message_is_error);
    perform(d, "undo", NULL);
    assert_string_equal(d->state->pattern->rule->name, "B36/S23History:T20,20");
}

static void test_clearing_the_trail_keeps_other_marks(void **state)
{
    Driver *d = *state;
    driver_open(d, "x = 9, y = 1, rule = LifeHistory\nABCDEFB.B!\n");
    session_select(d->session, (XgPoint){7, 0}, (XgPoint){9, 0});
    perform(d, "clear-trail", NULL);
    assert_counts(d, 3, 7);
    perform(d, "cancel", NULL);
    perform(d, "clear-trail", NULL);
    assert_counts(d, 3, 5);
}

static void test_the_history_tool_says_why_it_cannot(void **state)
{
    Driver *d = *state;
    driver_open(d, "x = 2, y = 1, rule = /2/3\nAB!\n");
    session_run(d->session, "toggle-history", NULL);
    driver_settle(d);
    assert_contains(d->state->message, "a rule of two states");
    session_run(d->session, "clear-trail", NULL);
    driver_settle(d);
    assert_contains(d->state->message, "keeps no trail");
    assert_counts(d, 2, 2);
}

/* A pentadecathlon's cells all have its period, a blinker has four of period 2 and one at rest. */
static void test_the_period_map_gives_each_cell_its_own_period(void **state)
{
    Driver *d = *state;
    driver_open(d, "x = 30, y = 3\n2bo4bo$2ob4ob2o17b3o$2bo4bo!\n");
    perform(d, "identify", NULL);
    const ToolReport *report = report_of(d);
    assert_contains(report->sentence, "period 30");
    assert_int_equal(report->row_count, 3);
    assert_contains(report->rows[0].text, "15\t");
    assert_string_equal(report->rows[1].text, "2\t4");
    assert_string_equal(report->rows[2].text, "1\t1");
    assert_int_equal(report->marks[2].row, 2);
    assert_memory_equal(&report->marks[2].box, &((XgBox){28, 1, 28, 1}), sizeof(XgBox));
}

static void test_a_report_stays_until_closed_and_knows_of_edits(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    perform(d, "identify", NULL);
    perform(d, "step", NULL);
    assert_contains(report_of(d)->sentence, "Glider");
    assert_false(session_report_is_stale(d->session));
    perform(d, "randomize", NULL);
    assert_true(session_report_is_stale(d->session));
    perform(d, "undo", NULL);
    assert_false(session_report_is_stale(d->session));
    session_close_report(d->session);
    assert_null(session_shown_report(d->session));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(test_history_comes_and_goes_with_the_live_cells_and_the_grid),
        DRIVER_TEST(test_clearing_the_trail_keeps_other_marks),
        DRIVER_TEST(test_the_history_tool_says_why_it_cannot),
        DRIVER_TEST(test_the_period_map_gives_each_cell_its_own_period),
        DRIVER_TEST(test_a_report_stays_until_closed_and_knows_of_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
