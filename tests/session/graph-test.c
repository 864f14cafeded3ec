/* The population graph, against the naive stepper. */
#include "session/driver.h"
#include <math.h>

#define R_PENTOMINO "x = 3, y = 3\nb2o$2o$bo!\n"

static bool is_counted(const Driver *driver, size_t generations)
{
    return driver->state->populations->first_gap >= generations;
}

static PopulationPlot plot_of(const Driver *driver)
{
    PopulationPlot plot;
    population_graph_plot(driver->state->populations, &plot);
    return plot;
}

/* Releases the pattern. */
static void assert_counted_from(Driver *driver, Pattern *pattern, size_t last)
{
    AWAIT(driver, is_counted(driver, last + 1));
    for (size_t generation = mpz_get_ui(pattern->generation); generation <= last; generation++) {
        assert_int_equal((uint64_t)driver->state->populations->counted[generation],
                         mpz_get_ui(pattern->population));
        Pattern *next = naive_run(driver->fixture, pattern, 1);
        pattern_release(pattern);
        pattern = next;
    }
    pattern_release(pattern);
}

static void a_flat_out_run_shows_the_peak(void **state)
{
    Driver *driver = *state;
    driver_open(driver, R_PENTOMINO);
    perform(driver, "graph", NULL);
    perform(driver, "speed", "max");
    assert_true(session_run(driver->session, "run", NULL));
    AWAIT(driver, mpz_cmp_ui(driver->state->pattern->generation, 2UL * GRAPH_COUNTED) > 0);
    perform(driver, "run", NULL);
    AWAIT(driver, is_counted(driver, 1104));
    const PopulationPlot plot = plot_of(driver);
    assert_int_equal((int)plot.highest, 319);
    assert_int_equal((int)plot.lowest, 5);
    assert_int_equal((int)driver->state->populations->counted[821], 319);
    assert_true(plot.is_logarithmic);
    assert_false(plot.points[1].is_sampled);
    assert_true(plot.points[plot.count - 1].is_sampled);
}

static void nothing_is_counted_while_it_is_hidden(void **state)
{
    Driver *driver = *state;
    driver_open(driver, R_PENTOMINO);
    perform(driver, "go-to", "1103");
    session_update(driver->session);
    assert_true(plot_of(driver).has_samples);
    assert_false(is_counted(driver, 1104));

    perform(driver, "graph", NULL);
    AWAIT(driver, is_counted(driver, 1104));
    const PopulationPlot plot = plot_of(driver);
    assert_false(plot.has_samples || plot.is_logarithmic);
    assert_int_equal((int)plot.highest, 319);
    assert_int_equal((int)plot.points[plot.count - 1].population, 116);
}

static void counts_follow_edits_and_undo(void **state)
{
    Driver *driver = *state;
    driver_open(driver, R_PENTOMINO);
    Pattern *start = copy_present(driver);
    perform(driver, "go-to", "20");
    for (int x = 30; x < 35; x++)
        click(driver, x, 0);
    Pattern *edited = copy_present(driver);
    perform(driver, "go-to", "50");
    perform(driver, "graph", NULL);
    assert_counted_from(driver, pattern_retain(start), 19);
    assert_counted_from(driver, edited, 50);

    for (int i = 0; i < 6; i++)
        perform(driver, "undo", NULL);
    perform(driver, "go-to", "40");
    assert_counted_from(driver, start, 40);

    perform(driver, "clear", NULL);
    assert_int_equal(plot_of(driver).count, 1);
}

static void a_slow_part_after_a_long_run_is_plotted_alone(void **state)
{
    Driver *driver = *state;
    driver_open(driver, GLIDER);
    perform(driver, "go-to", "1000000");
    for (int i = 0; i < 10; i++)
        perform(driver, "step", NULL);
    const PopulationPlot plot = plot_of(driver);
    assert_int_equal((int)plot.first, 1000000);
    assert_int_equal(plot.count, 11);
    assert_false(plot.has_samples || plot.is_logarithmic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(a_flat_out_run_shows_the_peak),
        DRIVER_TEST(nothing_is_counted_while_it_is_hidden),
        DRIVER_TEST(counts_follow_edits_and_undo),
        DRIVER_TEST(a_slow_part_after_a_long_run_is_plotted_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
