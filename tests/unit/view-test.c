#include "support/fixture.h"

#include "render/view.h"

static View window(void)
{
    View view = {0};
    view_resize(&view, 800, 600);
    return view;
}

static XgPoint cell_at(const View *view, int x, int y)
{
    XgPoint cell = {0};
    assert_true(view_cell_at(view, x, y, &cell));
    return cell;
}

static void a_field_fills_the_window_at_any_whole_scale(void **state)
{
    (void)state;
    View view = window();
    Rect pixels;
    view_resize(&view, 1000, 740);
    view_fit_box(&view, (XgBox){-50, -50, 49, 49}, VIEW_MAX_SCALE);
    assert_int_equal(view.scale, 7);
    assert_true(view_box_pixels(&view, (XgBox){-50, -50, 49, 49}, &pixels));
    assert_memory_equal(&pixels, (&(Rect){150, 20, 700, 700}), sizeof pixels);
}

static void zooming_keeps_the_cell_under_the_pointer(void **state)
{
    (void)state;
    uint64_t seed = 1;
    View view = window();
    for (int round = 0; round < 5000; round++) {
        int x = (int)random_below(&seed, 800), y = (int)random_below(&seed, 600);
        XgPoint before = cell_at(&view, x, y);
        unsigned old_level = view.level;
        view_zoom(&view, (int)random_below(&seed, 7) - (view.level > 20 ? 0 : 3), x, y);
        unsigned level = view.level > old_level ? view.level : old_level;
        XgPoint after = cell_at(&view, x, y);
        assert_int_equal(block_of(after.x, level), block_of(before.x, level));
        assert_int_equal(block_of(after.y, level), block_of(before.y, level));
        assert_in_range(view.offset_x, 0, view.scale - 1);
        assert_true(view.level == 0 || view.scale == 1);
    }
}

static void zoom_steps_are_even_and_stop_at_both_ends(void **state)
{
    (void)state;
    for (int scale = 1; scale < 54; scale++) {
        View view = {.scale = scale};
        view_zoom(&view, 1, 0, 0);
        assert_in_range(view.scale * 10, scale * 12, scale * 20);
    }
    View view = window();
    view_zoom(&view, INT32_MIN, 400, 300);
    assert_int_equal(view.level, XG_MAX_LEVEL);
    view_zoom(&view, INT32_MAX, 400, 300);
    assert_int_equal(view.scale, VIEW_MAX_SCALE);
    assert_int_equal(cell_at(&view, 400, 300).x, 0);
}

static void panning_and_resizing_can_be_undone(void **state)
{
    (void)state;
    View start = {.scale = 11, .x = -3, .y = 5, .offset_x = 4, .width = 801, .height = 600};
    View view = start;
    view_pan(&view, 23, -11);
    assert_int_equal(view.x, -5);
    assert_int_equal(view.offset_x, 3);
    assert_int_equal(view.y, 6);
    view_resize(&view, 333, 1000);
    view_resize(&view, 801, 600);
    view_pan(&view, -23, 11);
    assert_memory_equal(&view, &start, sizeof view);
}

static void the_edge_of_reach_holds(void **state)
{
    (void)state;
    const XgBox all = {-XG_REACH, -XG_REACH, XG_REACH, XG_REACH};
    View view = window();
    XgPoint cell;
    Rect pixels;
    view_fit_box(&view, all, VIEW_MAX_SCALE);
    assert_int_equal(view.level, 54);
    assert_true(view_box_pixels(&view, all, &pixels));
    assert_int_equal(pixels.width, 513);
    assert_false(view_cell_at(&view, 0, 300, &cell));

    view_fit_box(&view, (XgBox){XG_REACH, -XG_REACH, XG_REACH, -XG_REACH}, 8);
    view_pan(&view, INT32_MIN, INT32_MAX);
    assert_int_equal(cell_at(&view, 0, 0).x, XG_REACH);
    assert_int_equal(cell_at(&view, 0, 0).y, -XG_REACH);
    assert_false(view_cell_at(&view, 8, 0, &cell));
    assert_true(view_box_pixels(&view, all, &pixels));
    assert_memory_equal(&pixels, (&(Rect){-8, 0, 16, 608}), sizeof pixels);
    assert_false(view_box_pixels(&view, (XgBox){-XG_REACH, 0, 0, XG_REACH}, &pixels));
}

static void a_fit_shows_any_extent(void **state)
{
    (void)state;
    uint64_t seed = 2;
    Extent extent;
    extent_init(&extent);
    for (int round = 0; round < 2000; round++) {
        uint64_t bits = round % 2 != 0 ? 70 : XG_MAX_LEVEL - 16;
        const mpz_ptr edges[] = {extent.left, extent.right, extent.top, extent.bottom};
        for (int i = 0; i < 4; i++) {
            mpz_set_si(edges[i], (long)random_below(&seed, 100) - (i % 2 != 0 ? 0 : 50));
            mpz_mul_2exp(edges[i], edges[i], (mp_bitcnt_t)random_below(&seed, bits));
        }
        mpz_add(extent.right, extent.right, extent.left);
        mpz_add(extent.bottom, extent.bottom, extent.top);
        View view = window();
        view_fit_extent(&view, &extent, 32);
        assert_true(view_shows(&view, &extent));
        view_pan(&view, view.x > 0 ? 800 : -800, 0);
        assert_false(view_shows(&view, &extent));
        view_centre(&view, &extent);
        assert_true(view_shows(&view, &extent));
    }
    extent_clear(&extent);
}

static void a_zoomed_out_fit_fills_two_thirds_of_the_view(void **state)
{
    (void)state;
    for (int64_t side = 600; side < 100000; side += side / 37) {
        const XgBox box = {0, 0, side, side};
        View view = window();
        Rect pixels;
        view_fit_box(&view, box, VIEW_MAX_SCALE);
        assert_true(view_box_pixels(&view, box, &pixels));
        assert_in_range(pixels.height, 380, 600);
    }
}

static void zooming_from_a_half_step_goes_to_the_powers_of_two_beside_it(void **state)
{
    (void)state;
    for (int steps = -1; steps <= 1; steps += 2) {
        View view = window();
        view_fit_box(&view, (XgBox){0, 0, 1399, 1399}, VIEW_MAX_SCALE);
        assert_int_equal(view.level, 3);
        assert_int_equal(view.scale, 3);
        XgPoint before = cell_at(&view, 250, 123);
        view_zoom(&view, steps, 250, 123);
        assert_int_equal(view.level, steps > 0 ? 1 : 2);
        assert_int_equal(view.scale, 1);
        assert_int_equal(block_of(cell_at(&view, 250, 123).x, 3), block_of(before.x, 3));
        assert_int_equal(block_of(cell_at(&view, 250, 123).y, 3), block_of(before.y, 3));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_fills_the_window_at_any_whole_scale),
        cmocka_unit_test(zooming_keeps_the_cell_under_the_pointer),
        cmocka_unit_test(zoom_steps_are_even_and_stop_at_both_ends),
        cmocka_unit_test(panning_and_resizing_can_be_undone),
        cmocka_unit_test(the_edge_of_reach_holds),
        cmocka_unit_test(a_fit_shows_any_extent),
        cmocka_unit_test(a_zoomed_out_fit_fills_two_thirds_of_the_view),
        cmocka_unit_test(zooming_from_a_half_step_goes_to_the_powers_of_two_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
