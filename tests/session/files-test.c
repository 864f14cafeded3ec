/* Opening, saving, pictures, quitting and the pattern library. */
#include "session/driver.h"

#include "commands/pattern_library.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void test_a_failed_load_changes_nothing(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    write_file("bad.rle", "x = 1, y = 1, rule = B3/S2Z\no!\n");
    assert_refused(d, "open", "bad.rle", "bad.rle:1: ");
    assert_cells(d, "0,0 .1./..1/111");
    assert_string_equal(d->state->path, "start.rle");
    assert_false(session_enabled(d->session, "undo"));
}

static void test_a_stalled_load_shows_and_can_be_cancelled(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    assert_int_equal(mkfifo("pipe.rle", 0600), 0);
    session_run(d->session, "open", "pipe.rle");
    session_run(d->session, "clear", NULL);
    AWAIT(d, d->state->work);
    assert_string_equal(d->state->work, "Opening pipe.rle");
    int scale = d->state->view.scale;
    session_run(d->session, "zoom-out", NULL);
    assert_true(d->state->view.scale < scale);
    perform(d, "cancel", NULL);
    assert_cells(d, "0,0 .1./..1/111");
}

static bool asks_before_quitting(Driver *d)
{
    session_run(d->session, "quit", NULL);
    return session_take_request(d->session).kind == REQUEST_QUIT && !d->state->finished;
}

static void test_only_unsaved_edits_hold_up_a_quit(void **state)
{
    Driver *d = *state;
    driver_open(d, NULL);
    perform(d, "step", NULL);
    assert_false(d->state->unsaved);
    click(d, 200, 200);
    assert_true(asks_before_quitting(d));
    assert_refused(d, "save-as", "nowhere/a.rle", "nowhere");
    assert_true(asks_before_quitting(d));
    perform(d, "undo", NULL);
    assert_false(d->state->unsaved);
    perform(d, "redo", NULL);
    perform(d, "save-as", "a.rle");
    assert_false(asks_before_quitting(d));
    assert_true(d->state->finished);
}

static void test_save_returns_only_to_a_file_saved_before(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    perform(d, "save", NULL);
    assert_int_equal(session_take_request(d->session).kind, REQUEST_SAVE);
    perform(d, "save", "a.mc.gz");
    perform(d, "go-to", "7");
    perform(d, "save", NULL);
    assert_int_equal(session_take_request(d->session).kind, REQUEST_NONE);
    Pattern *saved = copy_present(d);
    perform(d, "randomize", NULL);
    perform(d, "save", NULL);
    assert_int_equal(session_take_request(d->session).kind, REQUEST_SAVE);
    perform(d, "open", "a.mc.gz");
    assert_present(d, saved);
    pattern_release(saved);
}

static void test_the_selection_is_saved_and_pictured(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    session_select(d->session, (XgPoint){1, 1}, (XgPoint){5, 5});
    perform(d, "save-selection", "part.rle");
    if (host_find(d->state->host, XG_KIND_EXPORTER, "png")) {
        perform(d, "export-selection", "part.png");
        perform(d, "save-image", "view.png");
        assert_true(session_export(d->session, &(ImageRequest){.path = "run.gif", .frames = 3}));
        driver_settle(d);
        assert_int_equal(access("part.png", R_OK) | access("run.gif", R_OK), 0);
        assert_refused(d, "save-image", "view.rle", "not a picture format");
        assert_int_equal(generation_of(d), 0);
        perform(d, "open", "view.png");
        assert_cells(d, "0,0 .1./..1/111");
    }
    perform(d, "open", "part.rle");
    assert_cells(d, "1,1 .1/11");
}

static void test_a_cancelled_recording_leaves_no_file(void **state)
{
    Driver *d = *state;
    driver_open(d, NULL);
    if (!host_find(d->state->host, XG_KIND_EXPORTER, "gif")) {
        assert_refused(d, "record-gif", "long.gif", "no plugin writes");
        return;
    }
    session_export(d->session, &(ImageRequest){.path = "long.gif", .frames = 100000});
    AWAIT(d, d->state->work);
    session_run(d->session, "quit", NULL);
    assert_false(d->state->finished);
    perform(d, "cancel", NULL);
    assert_false(d->state->finished);
    driver_close(d);
    assert_int_not_equal(access("long.gif", F_OK), 0);
}

static void test_the_library_lists_filters_and_previews(void **state)
{
    enum { SIDE = 40 };
    Driver *d = *state;
    write_file(".local/share/xglider/patterns/qz-finds/my-ship.rle", "#C Mine.\n" GLIDER);
    write_file(".local/share/xglider/patterns/qz-finds/notes.odt", "no pattern");
    write_file("qz-club/patterns/broken.rle", "x = 1, y = 1, rule = B3/S2Z\no!\n");
    write_file(CONFIG_FILE, "pattern_dirs = [\"~/qz-club/patterns\"];\n");
    driver_open(d, NULL);
    Library *library = session_open_library(d->session);
    AWAIT(d, library_count(library) > 0);
    library_filter(library, "QZ");
    assert_int_equal(library_count(library), 2);
    AWAIT(d, library_entry(library, 1, SIDE)->description);
    assert_string_equal(library_entry(library, 1, SIDE)->category, "Qz club");
    assert_contains(library_entry(library, 1, SIDE)->description, "broken.rle:1: ");

    library_filter(library, "ship yours");
    assert_int_equal(library_count(library), 1);
    AWAIT(d, library_entry(library, 0, SIDE)->thumbnail);
    const LibraryEntry *entry = library_entry(library, 0, SIDE);
    assert_string_equal(entry->title, "My ship");
    assert_string_equal(entry->category, "Yours / Qz finds");
    assert_string_equal(entry->description, "5 cells, B3/S23. Mine.");
    unsigned ink = 0;
    for (size_t i = 0; i < (size_t)entry->width * SIDE; i++)
        ink += entry->thumbnail[i];
    assert_in_range(ink, 5 * 4 * 4, 5 * 8 * 8);

    library_filter(library, "glider");
    assert_string_equal(library_entry(library, 0, SIDE)->title, "Glider");
    assert_string_equal(library_entry(library, 1, SIDE)->title, "Gosper glider gun");

    library_filter(library, "guns gosper");
    perform(d, "open", library_entry(library, 0, SIDE)->path);
    assert_int_equal(population_of(d), 36);
}

/* The save goes to a pipe, so it cannot end until the test reads it. */
static void test_a_slow_save_belongs_to_its_own_document(void **state)
{
    Driver *d = *state;
    d->options.soup_width = d->options.soup_height = 1000;
    driver_open(d, NULL);
    click(d, 0, 0);
    write_file("other.rle", GLIDER);
    assert_int_equal(mkfifo("soup.rle", 0600), 0);
    int reader = open("soup.rle", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_true(session_run(d->session, "save-as", "soup.rle"));
    assert_true(session_run(d->session, "open", "other.rle"));
    AWAIT(d, population_of(d) == 5);
    assert_true(session_busy(d->session));

    static char text[1 << 16];
    assert_int_equal(fcntl(reader, F_SETFL, 0), 0);
    AWAIT(d, read(reader, text, 1) == 1);
    while (read(reader, text, sizeof text) > 0)
        continue;
    close(reader);
    driver_settle(d);
    assert_string_equal(d->state->message, "Saved soup.rle");
    assert_string_equal(d->state->path, "other.rle");
    perform(d, "undo", NULL);
    assert_string_equal(d->state->path, "soup.rle");
    assert_false(d->state->unsaved);
}

static void test_undoing_an_open_brings_the_file_back(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    write_file("other.rle", "x = 1, y = 1\no!\n");
    perform(d, "save-as", "mine.rle");
    perform(d, "open", "other.rle");
    perform(d, "undo", NULL);
    assert_string_equal(d->state->path, "mine.rle");
    perform(d, "save", NULL);
    assert_string_equal(d->state->message, "Saved mine.rle");
    perform(d, "redo", NULL);
    assert_string_equal(d->state->path, "other.rle");
    perform(d, "save", NULL);
    assert_int_equal(session_take_request(d->session).kind, REQUEST_SAVE);
}

static void the_library_keeps_ten_copies_and_whole_comments(void **state)
{
    Driver *d = *state;
    write_file(".local/share/xglider/patterns/a/b/told.rle",
               "#C A sentence that\n#C goes on.\n#C\n#C Another.\nx = 1, y = 1\no!\n");
    driver_open(d, "x = 12, y = 1\n12o!\n");
    static const int lengths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 5};
    const XgPoint left = {mpz_get_si(d->state->pattern->extent.left),
                          mpz_get_si(d->state->pattern->extent.top)};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        session_select(d->session, left, (XgPoint){left.x + lengths[i] - 1, left.y});
        perform(d, "copy", NULL);
    }
    Library *library = session_open_library(d->session);
    library_filter_category(library, "Recent copies");
    AWAIT(d, library_count(library) > 0);
    assert_int_equal(library_count(library), 10);
    static const int kept[] = {5, 12, 11, 10, 9, 8, 7, 6, 4, 3};
    for (size_t i = 0; i < 10; i++) {
        AWAIT(d, library_entry(library, i, 16)->description);
        assert_int_equal(strtol(library_entry(library, i, 16)->description, NULL, 10), kept[i]);
    }

    Strings categories = {0};
    assert_true(library_categories(library, &categories));
    assert_true(strings_contain(&categories, "Yours / A"));
    strings_free(&categories);
    library_filter_category(library, "Yours / A");
    assert_int_equal(library_count(library), 1);
    AWAIT(d, library_entry(library, 0, 16)->description);
    assert_contains(library_entry(library, 0, 16)->description,
                    "A sentence that goes on.\n\nAnother.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(test_a_failed_load_changes_nothing),
        DRIVER_TEST(test_a_stalled_load_shows_and_can_be_cancelled),
        DRIVER_TEST(test_only_unsaved_edits_hold_up_a_quit),
        DRIVER_TEST(test_save_returns_only_to_a_file_saved_before),
        DRIVER_TEST(test_the_selection_is_saved_and_pictured),
        DRIVER_TEST(test_a_cancelled_recording_leaves_no_file),
        DRIVER_TEST(test_the_library_lists_filters_and_previews),
        DRIVER_TEST(test_a_slow_save_belongs_to_its_own_document),
        DRIVER_TEST(test_undoing_an_open_brings_the_file_back),
        DRIVER_TEST(the_library_keeps_ten_copies_and_whole_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
