/* The widget kit on a small screen of its own. */
#include "support/fixture.h"
#include "support/type.h"
#include "widgets/kit/buttons.h"
#include "widgets/kit/field.h"
#include "widgets/kit/list.h"
#include "widgets/kit/popup.h"
#include <stdlib.h>

enum { EM = 17, ROWS = 100, ROW_HEIGHT = 20, LAST_STOP = 50 };

static const Rect field_box = {10, 10, 150, 23}, button_box = {10, 40, 80, 23},
                  slider_box = {10, 70, 200, 17}, list_area = {10, 100, 200, 104};

typedef struct Bench {
    int em;
    Gui gui;
    Painter painter;
    Field field;
    List list;
    int presses, entries, opened, value;
    double time;
} Bench;

static void paint_row(Gui *gui, void *user, int index, Rect box, bool selected)
{
    (void)gui, (void)user, (void)box, (void)selected;
    assert_in_range(index, 0, ROWS - 1);
}

static void make_pass(Bench *bench)
{
    Gui *gui = &bench->gui;
    gui_begin(gui, &bench->painter);
    bench->entries +=
        text_field(gui, (Widget){.name = "field"}, field_box, &bench->field) == FIELD_ENTERED;
    bench->presses += command_button(gui, (Widget){"button", .label = "Go"}, button_box);
    command_button(gui, (Widget){"off", "Off", .flags = CONTROL_DISABLED}, (Rect){100, 40, 80, 23});
    slider(gui, (Widget){.name = "slider"}, slider_box, &bench->value, LAST_STOP);
    ListItems rows = {ROWS, ROW_HEIGHT, .paint = paint_row};
    bench->opened +=
        list_box(gui, (Widget){.name = "list"}, list_area, &bench->list, &rows) == LIST_OPENED;
    gui_end(gui);
    gui_use_event(gui);
    assert_false(bench->painter.failed);
}

static void send(Bench *bench, Event event)
{
    event.time = bench->time;
    gui_route(&bench->gui, &event);
    make_pass(bench);
}

static void pointer(Bench *bench, EventKind kind, int x, int y)
{
    send(bench, (Event){kind, .x = x, .y = y, .button = BUTTON_LEFT});
}

static void click(Bench *bench, int x, int y)
{
    pointer(bench, EVENT_PRESS, x, y);
    pointer(bench, EVENT_RELEASE, x, y);
}

static void press(Bench *bench, const char *key, unsigned modifiers)
{
    send(bench, key_event(key, modifiers));
}

static int set_up(void **state)
{
    Bench *bench = *state = calloc(1, sizeof *bench);
    if (!bench)
        return -1;
    bench->em = EM;
    Metrics metrics = type_metrics(&bench->em);
    look_set_metrics(&bench->gui.look, &metrics);
    bench->gui.window = (Rect){0, 0, 300, 220};
    make_pass(bench);
    return 0;
}

static int tear_down(void **state)
{
    Bench *bench = *state;
    gui_free(&bench->gui);
    paint_free(&bench->painter);
    free(bench);
    return 0;
}

static void a_button_acts_on_release_and_leaves_the_keyboard_alone(void **state)
{
    Bench *bench = *state;
    pointer(bench, EVENT_PRESS, 20, 50);
    assert_int_equal(bench->presses, 0);
    pointer(bench, EVENT_RELEASE, 250, 50);
    assert_int_equal(bench->presses, 0);
    click(bench, 20, 50);
    press(bench, "space", 0);
    assert_int_equal(bench->presses, 1);
}

static void tab_goes_round_the_enabled_controls(void **state)
{
    Bench *bench = *state;
    const char *const order[] = {"field", "button", "slider", "list", "field"};
    for (size_t i = 0; i < 5; i++) {
        gui_move_focus(&bench->gui, 1);
        assert_string_equal(bench->gui.focus, order[i]);
    }
    gui_move_focus(&bench->gui, -1);
    assert_string_equal(bench->gui.focus, "list");
    gui_focus(&bench->gui, "button");
    press(bench, "Return", 0);
    assert_int_equal(bench->presses, 1);
}

static void a_slider_follows_the_pointer_beyond_its_ends(void **state)
{
    Bench *bench = *state;
    pointer(bench, EVENT_PRESS, 110, 75);
    assert_int_equal(bench->value, LAST_STOP / 2);
    pointer(bench, EVENT_MOTION, 900, 300);
    assert_int_equal(bench->value, LAST_STOP);
    pointer(bench, EVENT_RELEASE, 900, 300);
    pointer(bench, EVENT_MOTION, 20, 75);
    gui_focus(&bench->gui, "slider");
    press(bench, "Left", 0);
    assert_int_equal(bench->value, LAST_STOP - 1);
}

static void a_list_keeps_its_selection_on_show(void **state)
{
    Bench *bench = *state;
    click(bench, 50, 102 + 2 * ROW_HEIGHT);
    assert_int_equal(bench->list.selected, 2);
    assert_int_equal(bench->opened, 0);
    click(bench, 50, 102 + 2 * ROW_HEIGHT);
    assert_int_equal(bench->opened, 1);
    press(bench, "End", 0);
    assert_int_equal(bench->list.selected, ROWS - 1);
    assert_int_equal(bench->list.top, ROWS - 5);
    pointer(bench, EVENT_PRESS, 205, 195);
    pointer(bench, EVENT_MOTION, 205, -50);
    assert_int_equal(bench->list.top, 0);
}

static void a_field_edits_whole_characters(void **state)
{
    Bench *bench = *state;
    field_set(&bench->field, "old");
    gui_focus(&bench->gui, "field");
    send(bench, text_event(EVENT_KEY, "aé€𝄞z"));
    press(bench, "Left", 0);
    press(bench, "BackSpace", 0);
    assert_string_equal(bench->field.text, "aé€z");
    press(bench, "Left", MOD_SHIFT);
    press(bench, "Left", MOD_SHIFT);
    press(bench, "x", MOD_CONTROL);
    assert_string_equal(bench->field.text, "az");
    assert_string_equal(bench->gui.copied, "é€");
    press(bench, "v", MOD_CONTROL);
    assert_int_equal(bench->gui.paste_request, SELECTION_CLIPBOARD);
    send(bench, text_event(EVENT_PASTE, " two\nlines\xFF\x1B\r\n"));
    assert_string_equal(bench->field.text, "a two lines??z");
    press(bench, "w", MOD_CONTROL);
    assert_string_equal(bench->field.text, "a two z");
    press(bench, "Return", 0);
    assert_int_equal(bench->entries, 1);
}

static void a_field_selects_with_the_pointer(void **state)
{
    Bench *bench = *state;
    field_set(&bench->field, "00112233");
    pointer(bench, EVENT_PRESS, 16 + 2 * 8, 20);
    pointer(bench, EVENT_MOTION, 16 + 6 * 8, 20);
    pointer(bench, EVENT_RELEASE, 16 + 6 * 8, 20);
    press(bench, "-", 0);
    assert_string_equal(bench->field.text, "00-33");
    bench->time += 1;
    click(bench, 20, 20);
    click(bench, 20, 20);
    press(bench, "7", 0);
    assert_string_equal(bench->field.text, "7");
}

static void a_field_stays_sound_under_any_keys(void **state)
{
    static const char *const keys[] = {"Left", "Right", "Home", "End", "BackSpace", "Delete",
                                       "w",    "u",     "k",    "x",   "a",         "space"};
    Bench *bench = *state;
    char flood[3 * 1500 + 1] = "";
    for (size_t i = 0; i + 1 < sizeof flood; i++)
        flood[i] = "€"[i % 3];
    const Field *field = &bench->field;
    uint64_t seed = 7;
    gui_focus(&bench->gui, "field");
    for (int i = 0; i < 3000; i++) {
        if (random_below(&seed, 4) == 0)
            send(bench, text_event(EVENT_PASTE, i % 10 ? "é 𝄞" : flood));
        else
            press(bench, keys[random_below(&seed, 12)], (unsigned)random_below(&seed, 3));
        char clean[FIELD_SIZE];
        memcpy(clean, field->text, sizeof clean);
        make_printable(clean);
        assert_string_equal(clean, field->text);
        assert_in_range(field->cursor, field->first, strlen(field->text));
        assert_int_equal(utf8_floor(field->text, field->cursor), field->cursor);
        assert_int_equal(utf8_floor(field->text, field->anchor), field->anchor);
        assert_in_range(span_width(&bench->gui.look, FONT_REGULAR, field->text + field->first,
                                   field->cursor - field->first),
                        0, field_box.width);
    }
}

static void wrapping_loses_nothing(void **state)
{
    const Look *look = &((Bench *)*state)->gui.look;
    const char *text = "Some words, averyveryverylongwordéééééééééé\n\nand a last line";
    for (int width = 0; width < 300; width += 7) {
        size_t next;
        for (const char *at = text; *at; at += next) {
            size_t size = wrap_line(look, at, width, &next);
            assert_in_range(next, 1, strlen(at));
            assert_in_range(next - size, 0, strspn(at + size, " \n") > 0);
            assert_true(size == utf8_next(at, 0) ||
                        span_width(look, FONT_REGULAR, at, size) <= width);
        }
    }
}

static void a_long_menu_scrolls_and_skips_what_is_disabled(void **state)
{
    Bench *bench = *state;
    Gui *gui = &bench->gui;
    Popup popup = {0};
    popup_open(&popup, gui, "button", button_box);
    for (int i = 0; i < 40; i++) {
        MenuItem *item = popup_add(&popup, i == 38 ? "last" : "other", i == 20 ? "Zebra" : "Item");
        assert_non_null(item);
        snprintf(item->command, sizeof item->command, "%d", i);
        item->disabled = i == 0 || i == 39;
    }
    popup_start(&popup, true);
    assert_int_equal(popup.current, 1);
    Event event = key_event("z", 0);
    assert_null(popup_handle(&popup, gui, &event));
    assert_int_equal(popup.current, 20);
    event = key_event("End", 0);
    assert_null(popup_handle(&popup, gui, &event));
    popup_show(&popup, gui);

    const Control *last = gui_find(gui, "item.last");
    assert_non_null(last);
    assert_true(last->box.y + last->box.height <= gui->window.height);
    event = (Event){EVENT_RELEASE, .x = last->box.x + 5, .y = last->box.y + 5};
    const MenuItem *chosen = popup_handle(&popup, gui, &event);
    assert_non_null(chosen);
    assert_string_equal(chosen->command, "38");
    assert_false(popup.open);
    popup_free(&popup);
}

#define BENCH_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_button_acts_on_release_and_leaves_the_keyboard_alone),
        BENCH_TEST(tab_goes_round_the_enabled_controls),
        BENCH_TEST(a_slider_follows_the_pointer_beyond_its_ends),
        BENCH_TEST(a_list_keeps_its_selection_on_show),
        BENCH_TEST(a_field_edits_whole_characters),
        BENCH_TEST(a_field_selects_with_the_pointer),
        BENCH_TEST(a_field_stays_sound_under_any_keys),
        BENCH_TEST(wrapping_loses_nothing),
        BENCH_TEST(a_long_menu_scrolls_and_skips_what_is_disabled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
