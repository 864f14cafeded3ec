/* The config's keys, and taking up a saved config or a rebuilt plugin. */
#include "session/driver.h"

#include "commands/builtin.h"
#include "session/parts.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

static void await_reload(Driver *d, uint64_t serial)
{
    AWAIT(d, d->state->host_serial != serial && !session_busy(d->session));
}

static void configure(Driver *d, const char *text)
{
    uint64_t serial = d->state->host_serial;
    write_file(CONFIG_FILE, text);
    await_reload(d, serial);
}

static Registry *open_commands(Fixture *fixture)
{
    Registry *commands = NULL;
    assert_ok(fixture, builtin_commands(&fixture->task, &commands));
    return commands;
}

static void test_default_keys_are_valid_and_distinct(void **state)
{
    Driver *d = *state;
    Registry *commands = open_commands(d->fixture);
    Keymap *keymap = keymap_new(commands, &d->fixture->host->config);
    for (size_t i = 0; i < registry_count(commands); i++) {
        const char *id = registry_at(commands, i)->name;
        const Command *command = registry_at(commands, i);
        assert_ptr_equal(registry_find(commands, id), command);
        unsigned keys = command->keys[0] != '\0';
        for (const char *at = command->keys; *at; at++)
            keys += *at == ' ';
        char label[KEY_LABEL_SIZE];
        assert_true(keys == 0 || keymap_label(keymap, id, keys - 1, label));
    }
    assert_string_equal(keymap_find(keymap, "space", 0), "step");
    assert_string_equal(keymap_find(keymap, "plus", KEY_SHIFT), "faster");
    assert_string_equal(keymap_find(keymap, "Z", KEY_CONTROL | KEY_SHIFT), "redo");
    assert_string_equal(keymap_find(keymap, "Z", KEY_CONTROL), "undo"); /* Caps Lock */
    assert_null(keymap_find(keymap, "", 0));
    keymap_free(keymap);
    registry_free(commands);
}

static void test_every_command_can_be_bound(void **state)
{
    Fixture *fixture = ((Driver *)*state)->fixture;
    Registry *commands = open_commands(fixture);
    for (size_t i = 0; i < registry_count(commands); i++) {
        const char *id = registry_at(commands, i)->name;
        fixture_configure(fixture, "keys = { %s = \"ctrl+alt+PageUp\"; };\n", id);
        Keymap *keymap = keymap_new(commands, &fixture->host->config);
        char label[KEY_LABEL_SIZE];
        assert_string_equal(keymap_find(keymap, "Prior", KEY_CONTROL | KEY_ALT), id);
        assert_true(keymap_label(keymap, id, 0, label));
        assert_string_equal(label, "Ctrl+Alt+PageUp");
        assert_false(keymap_label(keymap, id, 1, label));
        keymap_free(keymap);
    }
    registry_free(commands);
}

static void test_bad_bindings_are_located(void **state)
{
    Fixture *fixture = ((Driver *)*state)->fixture;
    Registry *commands = open_commands(fixture);
    fixture_configure(fixture, "keys = {\n fly = \"q\";\n step = \"Hyper+x\";\n fit = \"r\";\n"
                               " clear = \"R\";\n undo = \"Shift+1\";\n quit = [];\n};\n");
    assert_int_equal(keymap_check(commands, &fixture->host->config, &fixture->task), 4);
    assert_contains(fixture->warnings, "test.conf:2: keys: there is no command \"fly\"");
    assert_contains(fixture->warnings, "test.conf:3: keys: \"Hyper+x\" is not a key");
    assert_contains(fixture->warnings, "test.conf:5: keys: \"R\" is already bound to fit");
    assert_contains(fixture->warnings, "test.conf:6: keys: \"Shift+1\" is not a key");
    Keymap *keymap = keymap_new(commands, &fixture->host->config);
    assert_string_equal(keymap_find(keymap, "r", 0), "fit");
    assert_string_equal(keymap_find(keymap, "space", 0), "step");
    assert_null(keymap_find(keymap, "q", KEY_CONTROL));
    keymap_free(keymap);
    registry_free(commands);
}

static void test_a_config_is_taken_up_however_it_is_saved(void **state)
{
    Driver *d = *state;
    driver_open(d, NULL);
    Pattern *start = copy_present(d);
    perform(d, "go-to", "9");
    session_pan(d->session, 31, 7);
    View view = d->state->view;

    configure(d, "engine = \"hashset\"; speed = 7; keys = { step = \"n\"; };\n");
    assert_string_equal(d->state->engine_in_use, "hashset");
    assert_true(d->state->speed.rate == 7);
    assert_string_equal(keymap_find(d->state->keymap, "n", 0), "step");
    assert_int_equal(generation_of(d), 9);
    assert_memory_equal(&d->state->view, &view, sizeof view);
    perform(d, "step-back", NULL);

    perform(d, "run", NULL);
    write_file("new.conf", "engine = \"hashlife\"; speed = 7; colors = { cell = \"#123456\"; };\n");
    assert_int_equal(rename("new.conf", CONFIG_FILE), 0);
    AWAIT(d, strcmp(d->state->engine_in_use, "hashlife") == 0 && generation_of(d) > 9);
    assert_int_equal(d->state->host->config.colors.cell, 0x123456);
    assert_true(d->state->running);
    assert_follows_from(d, start);
    pattern_release(start);
}

static void test_a_linked_config_is_watched_where_it_lies(void **state)
{
    Driver *d = *state;
    write_file("dotfiles/life.conf", "speed = 3;\n");
    assert_int_equal(symlink("dotfiles/life.conf", "link.conf"), 0);
    d->options.host.config_path = "link.conf";
    driver_open(d, GLIDER);
    write_file("dotfiles/life.conf", "speed = 4;\n");
    AWAIT(d, d->state->speed.rate == 4);
    write_file("dotfiles/life.conf", "speed = \"2^10\";\n");
    AWAIT(d, d->state->speed.pace == PACE_LEAPS && d->state->speed.exponent == 10);
}

static void test_a_config_with_a_mistake_changes_nothing(void **state)
{
    static const char *const mistakes[] = {
        "speed = 2;\nengine = = ;\n", "speed = 2;\nengine = \"steam\";\n",
        "speed = 2;\nrule = \"B9\";\n", "speed = 2;\nkeys = { fly = \"f\"; };\n"};
    Driver *d = *state;
    driver_open(d, GLIDER);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        configure(d, "speed = 5;\n");
        assert_null(d->state->config_error);
        write_file(CONFIG_FILE, mistakes[i]);
        AWAIT(d, d->state->config_error);
        assert_contains(d->state->config_error, "xglider.conf:2: ");
        assert_true(d->state->speed.rate == 5);
    }
}

static void test_choices_in_the_window_outlast_other_changes(void **state)
{
    Driver *d = *state;
    driver_open(d, GLIDER);
    perform(d, "engine", "hashset");
    perform(d, "theme", "dark");
    assert_refused(d, "theme", "plaid", "plaid");
    configure(d, "speed = 2;\n");
    assert_string_equal(d->state->engine, "hashset");
    assert_string_equal(d->state->host->config.theme, "dark");
    configure(d, "theme = \"colorblind\";\n");
    assert_string_equal(d->state->host->config.theme, "colorblind");
}

/* Overwrites the file in place, as cp does, which would crash a program that ran it directly. */
static void install_plugin(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/plugins/%s.so", getenv("XGLIDER_BUILD_TREE"), name);
    int from = open(path, O_RDONLY | O_CLOEXEC);
    int to = open("drift.so", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0700);
    assert_true(sendfile(to, from, NULL, 1 << 30) > 0);
    close(from);
    close(to);
}

static size_t open_descriptors(void)
{
    Strings all = {0};
    assert_true(path_list("/proc/self/fd", "", &all));
    size_t count = all.count;
    strings_free(&all);
    return count;
}

static void test_a_rebuilt_rule_takes_over(void **state)
{
    Driver *d = *state;
    char file[] = "./drift.so";
    char *files[] = {file};
    install_plugin("drift-east");
    d->options.host.plugin_files = (Strings){files, 1};
    d->options.rule = "Drift";
    driver_open(d, "x = 1, y = 1\no!");
    perform(d, "go-to", "5");
    AWAIT(d, !d->session->autosave.jobs.first); /* it opens the lock of a recovery slot */
    size_t descriptors = open_descriptors();

    install_plugin("drift-south");
    await_reload(d, d->state->host_serial);
    perform(d, "go-to", "7");
    assert_cells(d, "5,2 1");
    /* The history has let go of the old plugins, which each hold a descriptor. */
    assert_int_equal(open_descriptors(), descriptors);

    write_file("drift.so", "half a plugin");
    AWAIT(d, d->state->config_error);
    assert_contains(d->state->config_error, "drift.so");
    perform(d, "undo", NULL);
    perform(d, "undo", NULL);
    perform(d, "step", NULL);
    assert_cells(d, "0,1 1");

    perform(d, "run", NULL);
    install_plugin("drift-east");
    AWAIT(d, mpz_sgn(d->state->pattern->extent.left) > 0);
    assert_null(d->state->config_error);
}

/* Rule tables in which a cell takes the state of its western, or its northern, neighbour. */
#define MINE "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n"
#define EASTWARD MINE "0,0,0,0,1,1\n1,0,0,0,0,0\n"
#define SOUTHWARD MINE "0,1,0,0,0,1\n1,0,0,0,0,0\n"
#define CELL_OF_MINE "x = 1, y = 1, rule = Mine\no!\n"

static void test_rule_files_of_one_name_stay_apart(void **state)
{
    Driver *d = *state;
    write_file("Mine.rule", EASTWARD);
    write_file("south/Mine.rule", SOUTHWARD);
    write_file("south/cell.rle", CELL_OF_MINE);
    driver_open(d, CELL_OF_MINE);
    perform(d, "open", "south/cell.rle");
    perform(d, "theme", "dark");
    perform(d, "undo", NULL);
    perform(d, "step", NULL);
    assert_cells(d, "1,0 1");
}

static void test_entering_a_rule_again_reads_its_file_again(void **state)
{
    Driver *d = *state;
    write_file("Mine.rule", EASTWARD);
    driver_open(d, CELL_OF_MINE);
    const Rule *before = d->state->pattern->rule;
    write_file("Mine.rule", SOUTHWARD);
    assert_true(session_run(d->session, "rule", "Mine"));
    assert_ptr_not_equal(d->state->pattern->rule, before);
    perform(d, "step", NULL);
    assert_cells(d, "0,1 1");
}

static void test_a_saved_rule_file_takes_over(void **state)
{
    Driver *d = *state;
    write_file("far/Mine.rule", EASTWARD);
    write_file("far/cell.rle", CELL_OF_MINE);
    driver_open(d, GLIDER);
    perform(d, "open", "far/cell.rle");
    perform(d, "step", NULL);

    write_file("far/Mine.rule", MINE "0,7\n");
    AWAIT(d, d->state->config_error);
    assert_contains(d->state->config_error, "Mine.rule:6");
    perform(d, "step", NULL);
    assert_cells(d, "2,0 1");

    write_file("far/Mine.rule", SOUTHWARD);
    await_reload(d, d->state->host_serial);
    assert_null(d->state->config_error);
    perform(d, "step", NULL);
    assert_cells(d, "2,1 1");
}

static void test_a_running_rule_takes_up_its_settings(void **state)
{
    Driver *d = *state;
    char file[1024];
    snprintf(file, sizeof file, "%s/tests/plugins/rainbow-example.so",
             getenv("XGLIDER_BUILD_TREE"));
    char *files[] = {file};
    d->options.host.plugin_files = (Strings){files, 1};
    d->options.rule = "Rainbow";
    driver_open(d, GLIDER);
    perform(d, "edges", "wrap");
    configure(d, "plugins = { rainbow = { hues = 24; }; };\n");
    assert_string_equal(d->state->pattern->rule->name_without_grid, "Rainbow24");
    assert_int_equal(d->state->edges, EDGES_WRAP);

    /* The glider now has hues that the next setting lacks. */
    perform(d, "go-to", "12");
    configure(d, "plugins = { rainbow = { hues = 2; }; };\n");
    assert_string_equal(d->state->pattern->rule->name_without_grid, "Rainbow2");
    perform(d, "go-to", "+4");
    assert_int_equal(population_of(d), 5);

    perform(d, "rule", "Rainbow6");
    configure(d, "plugins = { rainbow = { hues = 9; }; };\n");
    assert_string_equal(d->state->pattern->rule->name_without_grid, "Rainbow6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(test_default_keys_are_valid_and_distinct),
        DRIVER_TEST(test_every_command_can_be_bound),
        DRIVER_TEST(test_bad_bindings_are_located),
        DRIVER_TEST(test_a_config_is_taken_up_however_it_is_saved),
        DRIVER_TEST(test_a_linked_config_is_watched_where_it_lies),
        DRIVER_TEST(test_a_config_with_a_mistake_changes_nothing),
        DRIVER_TEST(test_choices_in_the_window_outlast_other_changes),
        DRIVER_TEST(test_a_rebuilt_rule_takes_over),
        DRIVER_TEST(test_rule_files_of_one_name_stay_apart),
        DRIVER_TEST(test_entering_a_rule_again_reads_its_file_again),
        DRIVER_TEST(test_a_saved_rule_file_takes_over),
        DRIVER_TEST(test_a_running_rule_takes_up_its_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
