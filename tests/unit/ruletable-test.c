/* Rule files: where they are found, their colours, their faults and their limits. */
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADING(states) "@TABLE\nn_states:" #states "\nneighborhood:vonNeumann\nsymmetries:none\n"
#define TREE "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"

static FILE *create(const Fixture *fixture, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", fixture->folder, name);
    return create_file(path);
}

static void write_in_home(const Fixture *fixture, const char *name, const char *text)
{
    FILE *file = create(fixture, name);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static Rule *open_rule(Fixture *fixture, const char *name)
{
    Rule *rule = NULL;
    assert_ok(fixture, rule_open(fixture->host, name, fixture->folder, &fixture->task, &rule));
    return rule;
}

static void assert_states(Fixture *fixture, const char *name, unsigned states)
{
    Rule *rule = open_rule(fixture, name);
    assert_int_equal(rule->run.states, states);
    rule_release(rule);
}

static void assert_refused(Fixture *fixture, const char *name, const char *words)
{
    Rule *rule = NULL;
    XgStatus status = rule_open(fixture->host, name, fixture->folder, &fixture->task, &rule);
    if (status != XG_FAILED || !strstr(fixture->task.message, words))
        fail_msg("expected \"%s\", got \"%s\"", words, fixture->task.message);
}

static void nearer_folders_win(void **state)
{
    Fixture *fixture = *state;
    fixture_configure(fixture, "rule_dirs = [\"%s/extra\"];", fixture->folder);
    /* Golly's folders follow the user's; do without them. */
    Strings *folders = &fixture->host->config.rule_dirs;
    while (folders->count > 1)
        free(folders->items[--folders->count]);
    assert_refused(fixture, "Codd", "unknown rule");
    assert_states(fixture, "LifeHistory", 7);
    assert_states(fixture, "WireWorld", 4);
    write_in_home(fixture, "extra/WireWorld.rule", HEADING(5));
    assert_states(fixture, "WireWorld", 5);
    write_in_home(fixture, ".local/share/xglider/rules/WireWorld.rule", HEADING(6));
    assert_states(fixture, "WireWorld", 6);
    write_in_home(fixture, "WireWorld.rule", HEADING(7));
    assert_states(fixture, "WireWorld", 7);
}

static void names_stay_inside_the_folders(void **state)
{
    write_in_home(*state, "inner/Secret.rule", HEADING(3));
    assert_refused(*state, "inner/Secret", "unknown rule");
    assert_refused(*state, "./inner/../inner/Secret", "unknown rule");
}

static void a_file_may_be_named_like_a_wrong_rule(void **state)
{
    write_in_home(*state, "B3-sand.rule", HEADING(3));
    assert_states(*state, "B3-sand", 3);
    write_in_home(*state, "B3-sand.rule", HEADING(1));
    assert_refused(*state, "B3-sand", "B3-sand.rule:2: n_states must be from 2 to 256");
}

static void a_file_wins_over_a_built_in_name(void **state)
{
    static const char *const names[] = {"LifeHistory", "JvN29",      "Critters",
                                        "Phoenix",     "B2o_S2m34H", "B3-S23"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char file[64];
        snprintf(file, sizeof file, ".golly/Rules/%s.rule", names[i]);
        write_in_home(*state, file, "@RULE Name\n@COLORS\n1 255 0 0\n");
        Rule *rule = open_rule(*state, names[i]);
        assert_string_not_equal(rule->plugin->name, "ruletable");
        rule_release(rule);
        write_in_home(*state, file, HEADING(3));
        assert_states(*state, names[i], 3);
    }
}

static void gollys_slow_table_gives_way(void **state)
{
    Rule *rule = open_rule(*state, "LifeHistory");
    assert_string_equal(rule->plugin->name, "history");
    rule_release(rule);
}

static void old_files_are_read_with_their_colors(void **state)
{
    write_in_home(
        *state, "Old.tree",
        "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n");
    assert_states(*state, "Old", 2);
    write_in_home(*state, "Old.table",
                  "# Old\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n010003\n"
                  "symmetries:rotate4\n");
    write_in_home(*state, "Old.colors", "gradient = 0 0 0 200 100 50\ncolor=1 1 2 3\n");
    Rule *rule = open_rule(*state, "Old");
    const XgColor colors[] = {XG_THEME_COLOR, 0x010203, 0x643219, 0xC86432};
    assert_memory_equal(rule->info.colors, colors, sizeof colors);
    assert_int_equal(rule->run.next(&rule->run, 0, (uint8_t[9]){[XG_CELL_W] = 1}), 3);
    rule_release(rule);
    write_in_home(*state, "Old.table", "n_states:1\n");
    assert_refused(*state, "Old", "Old.table:1: n_states must be");
}

static void colors_and_loose_spelling(void **state)
{
    write_in_home(
        *state, "Loose.rule",
        "\xEF\xBB\xBF@RULE Loose\r\n@COLORS\r\n0 0 0 200 100 50\r\n2 1 2 3 blue\r\nwhat\r\n"
        "@ICONS\r\n1 9 9 9\r\n@TABLE\r\nsymmetries: rotate4\r\nn_states: 5 # five\r\n"
        "neighborhood:vonneumann\r\n010004\r\n");
    Rule *rule = open_rule(*state, "Loose");
    const XgColor colors[] = {XG_THEME_COLOR, 0, 0x010203, 0x854221, 0xC86432, XG_THEME_COLOR};
    assert_memory_equal(rule->info.colors, colors, sizeof colors);
    assert_int_equal(rule->run.next(&rule->run, 0, (uint8_t[9]){[XG_CELL_W] = 1}), 4);
    assert_int_equal(rule->run.next(&rule->run, 0, (uint8_t[9]){[XG_CELL_CENTRE] = 3}), 3);
    rule_release(rule);
}

static void faults_name_their_line(void **state)
{
    static const char *const cases[][2] = {
        {"@RULE Bad\n", "Bad.rule: it has neither"},
        {"@TABLE\nn_states:2\n0,0,0,0,0,0\n", ":3: a table begins with"},
        {"@TABLE\nneighborhood:Margolus\n", ":2: unknown neighborhood \"Margolus\""},
        {"@TABLE\nsymmetries:rotate8\nn_states:2\nneighborhood:hexagonal\n",
         ":2: hexagonal has no symmetry \"rotate8\""},
        {HEADING(3) "0,1,0,0,1\n", ":5: a transition has 6 entries, not 5"},
        {HEADING(3) "\n0,1,0,0,3,1\n", ":6: there is no state 3"},
        {HEADING(3) "0,1,0,0,q,1\n", ":5: \"q\" is neither"},
        {HEADING(3) "var a={}\n", ":5: a variable needs"},
        {HEADING(3) "var a={1,2}\n0,1,0,0,0,a\n", ":6: the result \"a\" is not among"},
        {HEADING(3) "0,0,0,0,0,2\n", "birth in empty space"},
        {"@TREE\nnum_neighbors=6\n", ":2: num_neighbors must be 4 or 8"},
        {"@TREE\nnum_states=256\nnum_neighbors=4\nnum_nodes=8000000\n",
         ":4: the tree is too large"},
        {TREE "1 0 2\n", ":5: a state must be from 0 to 1"},
        {TREE "1 0 1 1\n", ":5: a node has its depth and 2 entries"},
        {TREE "1 0 1\n2 0 1\n", ":6: node 1 is not an earlier node"},
        {TREE "1 0 1\n3 0 0\n", ":6: node 0 is not an earlier node of depth 2"},
        {TREE "1 0 1\n", "ends after 1 of its 5 nodes"},
        {TREE "1 0 1\n2 0 0\n3 1 1\n4 2 2\n4 2 2\n", ":9: the last node is the root"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_in_home(*state, "Bad.rule", cases[i][0]);
        assert_refused(*state, "Bad", cases[i][1]);
    }
}

static void a_table_that_explodes_is_refused(void **state)
{
    write_in_home(
        *state, "Huge.rule",
        "@TABLE\nn_states:9\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1,2,3,4,5,6,7,8}\n"
        "var b={a}\nvar c={a}\nvar d={a}\nvar e={a}\na,a,b,b,c,c,d,d,e,e\n");
    assert_refused(*state, "Huge", "Huge.rule:10: the table is too large");
}

/* Random sets of states leave nothing for a tree to share, so this table is searched as a list. */
static void a_table_without_a_small_tree_still_runs(void **state)
{
    enum { STATES = 16, LINES = 200 };
    static const uint8_t order[9] = {4, 1, 2, 5, 8, 7, 6, 3, 0};
    uint64_t seed = 1;
    uint64_t sets[LINES][9];
    FILE *file = create(*state, "Dense.rule");
    fputs("@TABLE\nn_states:16\nneighborhood:Moore\nsymmetries:none\n", file);
    for (unsigned line = 0; line < LINES; line++) {
        for (unsigned i = 0; i < 9; i++) {
            sets[line][i] = (random_below(&seed, 1 << STATES) | 2) & (i == 0 ? ~1U : ~0U);
            fprintf(file, "var v%u={", i);
            for (unsigned member = 0; member < STATES; member++)
                if (sets[line][i] >> member & 1)
                    fprintf(file, "%u,", member);
            fputs("}\n", file);
        }
        fprintf(file, "v0,v1,v2,v3,v4,v5,v6,v7,v8,%u\n", line % STATES);
    }
    assert_int_equal(fclose(file), 0);

    Rule *rule = open_rule(*state, "Dense");
    for (unsigned round = 0; round < 3000; round++) {
        uint8_t cells[9];
        for (unsigned i = 0; i < 9; i++)
            cells[i] = (uint8_t)random_below(&seed, STATES);
        unsigned expected = cells[XG_CELL_CENTRE];
        for (unsigned line = LINES; line-- > 0;) {
            bool matches = true;
            for (unsigned i = 0; i < 9; i++)
                matches = matches && sets[line][i] >> cells[order[i]] & 1;
            expected = matches ? line % STATES : expected;
        }
        assert_int_equal(rule->run.next(&rule->run, 0, cells), expected);
    }
    rule_release(rule);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(nearer_folders_win),
        FIXTURE_TEST(names_stay_inside_the_folders),
        FIXTURE_TEST(a_file_may_be_named_like_a_wrong_rule),
        FIXTURE_TEST(a_file_wins_over_a_built_in_name),
        FIXTURE_TEST(gollys_slow_table_gives_way),
        FIXTURE_TEST(old_files_are_read_with_their_colors),
        FIXTURE_TEST(colors_and_loose_spelling),
        FIXTURE_TEST(faults_name_their_line),
        FIXTURE_TEST(a_table_that_explodes_is_refused),
        FIXTURE_TEST(a_table_without_a_small_tree_still_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
