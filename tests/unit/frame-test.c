#include "support/fixture.h"

#include "render/frame.h"
#include "tree/walk.h"
#include <stdlib.h>

enum { SIDE = 150 };

static FrameStyle plain(const Fixture *fixture)
{
    return (FrameStyle){.theme = &fixture->host->config.colors};
}

static uint8_t ink_at(const Frame *frame, int64_t x, int64_t y)
{
    return frame->blocks[(y - frame->view.y) * frame->columns + (x - frame->view.x)];
}

static XgColor color_at(const Frame *frame, int64_t x, int64_t y)
{
    assert_true(ink_at(frame, x, y) < frame->palette.count);
    return frame->palette.colors[ink_at(frame, x, y)];
}

static int distance(XgColor a, XgColor b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF));
    return sum;
}

static View square_at(int64_t x, int64_t y, unsigned level, int side)
{
    return (View){.level = level, .scale = 1, .x = x, .y = y, .width = side, .height = side};
}

static void check_pixels(const Frame *frame, const Pattern *pattern, const Theme *theme)
{
    const View *view = &frame->view;
    for (int y = 0; y < view->height; y++) {
        uint8_t pixels[SIDE];
        frame_pixel_row(frame, y, pixels);
        for (int x = 0; x < view->width; x++) {
            XgPoint cell;
            uint8_t state =
                view_cell_at(view, x, y, &cell) ? tree_cell(pattern->root, cell.x, cell.y) : 0;
            bool line =
                view->scale >= FRAME_GRID_SCALE && ((x + view->offset_x + 1) % view->scale == 0 ||
                                                    (y + view->offset_y + 1) % view->scale == 0);
            XgColor wanted = line ? theme->grid : state_color(theme, pattern->rule, state);
            assert_in_range(distance(frame->palette.colors[pixels[x]], wanted), 0, 3);
            if (pattern->rule->run.states == 2)
                assert_int_equal(pixels[x], line ? INK_GRID : state);
        }
    }
}

static void every_pixel_shows_its_cell(void **state)
{
    static const char *const rules[] = {"B3/S23", "345/2/4", "WireWorld", "23/3/256"};
    static const int64_t corners[] = {-40, 1000003, -XG_REACH, XG_REACH - 99};
    Fixture *fixture = *state;
    FrameStyle style = plain(fixture);
    Frame frame = {0};
    uint64_t seed = 3;
    style.grid_lines = true;
    for (unsigned round = 0; round < 32; round++) {
        int64_t x = corners[round / 4 % 4], y = corners[random_below(&seed, 4)];
        Pattern *soup =
            fixture_soup(fixture, rules[round % 4], (XgBox){x, y, x + 99, y + 99}, 0.4, round);
        View view = square_at(x, y, 0, SIDE - (int)random_below(&seed, 30));
        view.scale = round < 16 ? 1 : 1 + (int)random_below(&seed, 12);
        view_pan(&view, 40 - (int)random_below(&seed, 80), 40 - (int)random_below(&seed, 80));
        assert_true(frame_render(&frame, soup, &view, &style));
        check_pixels(&frame, soup, style.theme);
        pattern_release(soup);
    }
    frame_free(&frame);
}

static unsigned count_block(const Pattern *pattern, unsigned level, int64_t x, int64_t y)
{
    unsigned count = 0;
    int64_t side = INT64_C(1) << level;
    for (int64_t i = 0; i < side * side; i++)
        count += tree_cell(pattern->root, x * side + i % side, y * side + i / side) != 0;
    return count;
}

/* Only empty blocks are background, and a fuller block is never a lighter shade. */
static void check_shades(const Frame *frame, const Pattern *pattern)
{
    unsigned least[256] = {0}, most[256] = {0}, below = 0, shades = 0;
    for (int64_t y = frame->view.y; y < frame->view.y + frame->rows; y++)
        for (int64_t x = frame->view.x; x < frame->view.x + frame->columns; x++) {
            unsigned count = count_block(pattern, frame->view.level, x, y);
            uint8_t ink = ink_at(frame, x, y);
            assert_int_equal(ink == INK_BACKGROUND, count == 0);
            least[ink] = least[ink] == 0 || count < least[ink] ? count : least[ink];
            most[ink] = count > most[ink] ? count : most[ink];
        }
    for (unsigned ink = 0; ink < 256; ink++)
        if (most[ink] > 0) {
            assert_true(least[ink] > below);
            below = most[ink];
            shades++;
        }
    assert_true(shades >= 2);
}

static void zoomed_out_blocks_are_shaded_by_their_cells(void **state)
{
    Fixture *fixture = *state;
    FrameStyle style = plain(fixture);
    Frame frame = {0};
    for (unsigned round = 0; round < 16; round++) {
        unsigned level = 1 + round / 2;
        Pattern *soup =
            fixture_soup(fixture, "B3/S23", (XgBox){-137, -21, 70, 131}, 0.1 + 0.05 * round, round);
        View view =
            square_at(block_of(-150, level), block_of(-30, level), level, 2 + (230 >> level));
        assert_true(frame_render(&frame, soup, &view, &style));
        check_shades(&frame, soup);
        pattern_release(soup);
    }
    frame_free(&frame);
}

/* Whether a block is empty and shows the background, or shows the colour of a live cell in it. At
 * level 1 that must be its lowest state. */
static bool shows_its_cells(const Frame *frame, const Pattern *pattern, const XgColor *colors,
                            XgPoint block)
{
    const int64_t side = INT64_C(1) << frame->view.level;
    const XgColor shown = color_at(frame, block.x, block.y);
    unsigned lowest = 0;
    for (int64_t i = 0; i < side * side; i++) {
        uint8_t state =
            tree_cell(pattern->root, block.x * side + i % side, block.y * side + i / side);
        if (state != 0 && side > 2 && colors[state] == shown)
            return true;
        if (state != 0 && (lowest == 0 || state < lowest))
            lowest = state;
    }
    return colors[lowest] == shown;
}

static void zoomed_out_blocks_show_one_of_their_states(void **state)
{
    static const char *const rules[] = {"WireWorld", "345/2/7", "345/2/40"};
    Fixture *fixture = *state;
    FrameStyle style = plain(fixture);
    Frame frame = {0};
    for (unsigned round = 0; round < 21; round++) {
        unsigned level = 1 + round / 3;
        Pattern *soup = fixture_soup(fixture, rules[round % 3], (XgBox){-137, -21, 70, 131},
                                     0.6 / (1 << 2 * (level < 5 ? level - 1 : 4)), round);
        View view =
            square_at(block_of(-150, level), block_of(-30, level), level, 2 + (230 >> level));
        XgColor colors[XG_MAX_STATES];
        state_colors(style.theme, soup->rule, colors);
        assert_true(soup->root->top_state > 1);
        assert_true(frame_render(&frame, soup, &view, &style));
        for (int64_t y = view.y; y < view.y + frame.rows; y++)
            for (int64_t x = view.x; x < view.x + frame.columns; x++)
                assert_true(shows_its_cells(&frame, soup, colors, (XgPoint){x, y}));
        pattern_release(soup);
    }
    frame_free(&frame);
}

static void every_number_of_states_has_distinct_default_colours(void **state)
{
    Fixture *fixture = *state;
    Pattern *pattern = fixture_parse(fixture, "x = 1, y = 1\no!");
    const Theme dark = {.background = 0x14161A, .cell = 0xFF6B57, .aged = 0x7F9CFF};
    Rule rule = *pattern->rule;
    for (unsigned round = 2 * 3; round <= 2 * XG_MAX_STATES + 1; round++) {
        XgColor colors[XG_MAX_STATES];
        rule.run.states = round / 2;
        state_colors(round % 2 != 0 ? &dark : plain(fixture).theme, &rule, colors);
        for (unsigned a = 1; a < rule.run.states; a++) {
            assert_in_range(distance(colors[a], colors[0]), 140, 3 * 255);
            assert_in_range(distance(colors[a], colors[a - 1]), 60, 3 * 255);
            for (unsigned b = 1; b < a; b++)
                assert_int_not_equal(colors[a], colors[b]);
        }
    }
    pattern_release(pattern);
}

static void a_glider_is_enlarged_but_the_line_near_it_is_not(void **state)
{
    Fixture *fixture = *state;
    FrameStyle style = plain(fixture);
    Frame frame = {0};
    Pattern *pattern = fixture_parse(fixture, "x = 400, y = 203\n400o200$bo$2bo$3o!");
    View view = square_at(-8, -8, 2, SIDE);
    style.mark_specks = true;
    assert_true(frame_render(&frame, pattern, &view, &style));
    assert_int_equal(ink_at(&frame, -1, 49), INK_CELL);
    assert_int_equal(ink_at(&frame, 1, 51), INK_CELL);
    assert_int_not_equal(ink_at(&frame, 50, 0), INK_BACKGROUND);
    assert_int_equal(ink_at(&frame, 50, 1), INK_BACKGROUND);
    pattern_release(pattern);
    frame_free(&frame);
}

static void repeated_tiles_are_all_painted(void **state)
{
    Fixture *fixture = *state;
    FrameStyle style = plain(fixture);
    Frame frame = {0};
    Pattern *line = fixture_parse(fixture, "x = 200, y = 41\n40$200o!");
    View view = square_at(-10, -10, 0, SIDE);
    assert_true(frame_render(&frame, line, &view, &style));
    check_pixels(&frame, line, style.theme);
    pattern_release(line);
    frame_free(&frame);
}

static void a_lone_glider_shows_at_every_level(void **state)
{
    Fixture *fixture = *state;
    FrameStyle style = plain(fixture);
    Frame frame = {0};
    Pattern *glider = fixture_parse(fixture, "x = 3, y = 3\nbo$2bo$3o!");
    for (unsigned level = 2; level <= XG_MAX_LEVEL; level++) {
        View view = square_at(-2, -2, level, 4);
        assert_true(frame_render(&frame, glider, &view, &style));
        assert_true(distance(color_at(&frame, 0, 0), style.theme->background) > 250);
        assert_int_equal(ink_at(&frame, -1, 0), INK_BACKGROUND);
    }
    style.mark_specks = true;
    for (int corner = -4; corner <= 0; corner++) {
        View view = square_at(corner, corner, 9, 5);
        assert_true(frame_render(&frame, glider, &view, &style));
        for (int y = corner; y < corner + 5; y++)
            for (int x = corner; x < corner + 5; x++)
                assert_int_equal(ink_at(&frame, x, y),
                                 x * x <= 1 && y * y <= 1 ? INK_CELL : INK_BACKGROUND);
    }
    pattern_release(glider);
    frame_free(&frame);
}

static void a_paste_floats_over_a_bounded_grid(void **state)
{
    Fixture *fixture = *state;
    Frame frame = {0};
    Pattern *full = fixture_soup(fixture, "B3/S23:T4,0", (XgBox){-2, 0, 1, 0}, 1, 1);
    Pattern *paste = fixture_soup(fixture, "B3/S23", (XgBox){0, 0, 1, 0}, 1, 1);
    FrameStyle style = plain(fixture);
    View view = {.scale = 1, .x = -4, .width = 8, .height = 2};
    style.paste = paste->root;
    style.paste_at = (XgPoint){1, 0};
    assert_true(frame_render(&frame, full, &view, &style));
    enum { B = INK_BACKGROUND, C = INK_CELL, O = INK_OUTSIDE, P = INK_PASTE };
    static const uint8_t wanted[] = {O, O, C, C, C, P, P, O, O, O, B, B, B, B, O, O};
    assert_memory_equal(frame.blocks, wanted, sizeof wanted);

    view.x = XG_REACH;
    style.paste_at.x = -XG_REACH;
    assert_true(frame_render(&frame, full, &view, &style));
    assert_int_equal(frame.blocks[0], INK_OUTSIDE);
    pattern_release(full);
    pattern_release(paste);
    frame_free(&frame);
}

static void colours_made_for_black_stay_visible_and_apart(void **state)
{
    Fixture *fixture = *state;
    const Theme *theme = plain(fixture).theme;
    Pattern *wire = fixture_parse(fixture, "x = 3, y = 1, rule = WireWorld\nABC!");
    for (uint8_t a = 1; a < 4; a++)
        for (uint8_t b = 0; b < a; b++)
            assert_true(distance(state_color(theme, wire->rule, a),
                                 state_color(theme, wire->rule, b)) > 150);
    pattern_release(wire);
}

static void ages_advance_only_with_the_generation(void **state)
{
    Fixture *fixture = *state;
    Frame frame = {0};
    Pattern *blinker = fixture_parse(fixture, "x = 3, y = 2\n$3o!");
    Pattern *turned = naive_run(fixture, blinker, 1);
    FrameStyle style = plain(fixture);
    View view = square_at(-5, -5, 0, 12), away = square_at(500, 0, 0, 7);
    style.by_age = style.trails = true;
    style.ages = ages_new();

    assert_true(frame_render(&frame, blinker, &view, &style));
    assert_int_equal(color_at(&frame, 1, 1), style.theme->cell);
    view_pan(&view, 2, -1);
    assert_true(frame_render(&frame, turned, &view, &style));
    XgColor older = color_at(&frame, 1, 1);
    assert_int_not_equal(older, style.theme->cell);
    for (int repeat = 0; repeat < 10; repeat++) {
        assert_true(frame_render(&frame, turned, &away, &style));
        assert_true(frame_render(&frame, turned, &view, &style));
    }
    assert_int_equal(color_at(&frame, 1, 1), older);
    assert_int_equal(color_at(&frame, 1, 0), style.theme->cell);
    assert_int_equal(color_at(&frame, 0, 1), style.theme->trail);

    assert_true(frame_render(&frame, blinker, &view, &style));
    assert_int_equal(ink_at(&frame, 1, 0), INK_BACKGROUND);
    ages_free(style.ages);
    pattern_release(blinker);
    pattern_release(turned);
    frame_free(&frame);
}

static void trails_fade_and_old_cells_take_the_aged_colour(void **state)
{
    Fixture *fixture = *state;
    Frame frame = {0};
    Pattern *start = fixture_parse(fixture, "x = 6, y = 2\n2o3bo$2o!");
    FrameStyle style = plain(fixture);
    View view = square_at(0, 0, 0, 8);
    style.by_age = style.trails = true;
    style.ages = ages_new();
    for (uint64_t generation = 0; generation < 70; generation++) {
        Pattern *now = naive_run(fixture, start, generation);
        assert_true(frame_render(&frame, now, &view, &style));
        assert_int_equal(ink_at(&frame, 5, 0) == INK_BACKGROUND, generation > 24);
        pattern_release(now);
    }
    assert_int_equal(color_at(&frame, 0, 0), style.theme->aged);
    ages_free(style.ages);
    pattern_release(start);
    frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_pixel_shows_its_cell),
        FIXTURE_TEST(zoomed_out_blocks_are_shaded_by_their_cells),
        FIXTURE_TEST(zoomed_out_blocks_show_one_of_their_states),
        FIXTURE_TEST(every_number_of_states_has_distinct_default_colours),
        FIXTURE_TEST(a_glider_is_enlarged_but_the_line_near_it_is_not),
        FIXTURE_TEST(repeated_tiles_are_all_painted),
        FIXTURE_TEST(a_lone_glider_shows_at_every_level),
        FIXTURE_TEST(a_paste_floats_over_a_bounded_grid),
        FIXTURE_TEST(colours_made_for_black_stay_visible_and_apart),
        FIXTURE_TEST(ages_advance_only_with_the_generation),
        FIXTURE_TEST(trails_fade_and_old_cells_take_the_aged_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
