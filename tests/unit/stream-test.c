/* Going through a file or pipe of many patterns. */
#include "base/output.h"
#include "files/stream.h"
#include "support/fixture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_SIZE = 128, LIST_SIZE = 1024, MANY = 3000 };

static const char mixed[] =
    "\uFEFF#N First\nx = 3, y = 1\n3o!\nA remark.\n\n"
    "#N Second\n\n#C More\nx = 1, y = 1, rule = Drop\no!\n"
    "@RULE Drop\nFor one:\nx = 2, y = 1\n2o!\nxs4_33\n"
    "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"
    "xq4_153\n\n\nxs5_33\n"
    "x = 2, y = 2\n2o$\n2z!\n"
    "bo$2bo$\n3o!\n4o!\n"
    "https://catagolue.hatsya.com/object/xs4_33/b36s23\n# The end.\n";

static const char entries[] = "1:First:3:B3/S23 6:Second:1:Drop 21:xq4_153:5:B3/S23 24:fails at 24 "
                              "25:fails at 27 28::5:B3/S23 30::4:B3/S23 31:xs4_33:4:B36/S23 ";

/* Lists "LINE:NAME:POPULATION:RULE " for each entry, as far as there is room, and counts them. */
static size_t list_entries(Fixture *fixture, const char *path, char list[LIST_SIZE])
{
    const LoadSetup setup = {fixture->host, fixture->store, NULL};
    Stream *stream = NULL;
    assert_ok(fixture, stream_open(fixture->host, path, &fixture->task, &stream));
    StreamEntry entry;
    size_t count = 0;
    XgStatus status = XG_OK;
    list[0] = '\0';
    for (; (status = stream_next(stream, &fixture->task, &entry)) == XG_OK; count++) {
        Pattern *pattern = NULL;
        char *end = list + strlen(list);
        const size_t room = LIST_SIZE - strlen(list);
        if (stream_load(&setup, path, &entry, &fixture->task, &pattern) == XG_OK)
            gmp_snprintf(end, room, "%" PRIu64 ":%s:%Zd:%s ", entry.line, pattern->notes.name,
                         pattern->population, pattern->rule->name);
        else
            snprintf(end, room, "%" PRIu64 ":fails at %ld ", entry.line,
                     strtol(fixture->task.message + strlen(path) + 1, NULL, 10));
        pattern_release(pattern);
    }
    assert_int_equal(status, XG_DECLINED);
    stream_close(stream);
    return count;
}

/* Writes the text so many times, with each \n as `line_end`. */
static void write_stream(Fixture *fixture, const char *path, const char *text, const char *line_end,
                         int times)
{
    XgOutput *output = NULL;
    assert_ok(fixture, output_open(path, output_flags_for(path), &fixture->task, &output));
    for (int i = 0; i < times; i++)
        for (const char *at = text; *at; at++)
            output_write(output, *at == '\n' ? line_end : at, *at == '\n' ? strlen(line_end) : 1);
    assert_ok(fixture, output_close(output, XG_OK));
}

static void a_stream_is_cut_between_patterns(void **state)
{
    Fixture *fixture = *state;
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
    for (size_t i = 0; i < 8; i++) {
        char path[PATH_SIZE], list[LIST_SIZE];
        snprintf(path, sizeof path, "%s/in%s", fixture->folder, i < 4 ? "" : ".gz");
        write_stream(fixture, path, mixed, line_ends[i % 4], 1);
        list_entries(fixture, path, list);
        assert_string_equal(list, entries);
    }
    assert_string_equal(fixture->warnings, "");
}

static void entries_may_straddle_the_reads(void **state)
{
    Fixture *fixture = *state;
    for (int packed = 0; packed < 2; packed++) {
        char path[PATH_SIZE], list[LIST_SIZE];
        snprintf(path, sizeof path, "%s/in%s", fixture->folder, packed ? ".gz" : "");
        write_stream(fixture, path, "#C A glider\nx = 3, y = 3\nbo$2bo$3o!\n", "\r\n", MANY);
        assert_int_equal(list_entries(fixture, path, list), MANY);
        assert_string_equal(fixture->warnings, "");
    }
}

static void other_files_are_one_entry(void **state)
{
    Fixture *fixture = *state;
    char path[PATH_SIZE], list[LIST_SIZE];
    snprintf(path, sizeof path, "%s/in", fixture->folder);
    write_file(path, "!Name: Rows\n.O\n\nOOO\n");
    list_entries(fixture, path, list);
    assert_string_equal(list, "1:Rows:4:B3/S23 ");
    list_entries(fixture, "xp2_7", list);
    assert_string_equal(list, "1:xp2_7:3:B3/S23 ");
}

static void an_apgcode_does_not_wait_for_the_next(void **state)
{
    Fixture *fixture = *state;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/pipe", fixture->folder);
    assert_int_equal(mkfifo(path, 0600), 0);
    Stream *stream = NULL;
    assert_ok(fixture, stream_open(fixture->host, path, &fixture->task, &stream));
    FILE *writer = fopen(path, "w");
    fputs("xs4_33\n", writer);
    fflush(writer);
    StreamEntry entry;
    fixture->task.deadline = clock_now() + 60;
    assert_ok(fixture, stream_next(stream, &fixture->task, &entry));
    assert_string_equal(entry.text.data, "xs4_33\n");
    bytes_free(&entry.text);
    fclose(writer);
    assert_int_equal(stream_next(stream, &fixture->task, &entry), XG_DECLINED);
    stream_close(stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_stream_is_cut_between_patterns),
        FIXTURE_TEST(entries_may_straddle_the_reads),
        FIXTURE_TEST(other_files_are_one_entry),
        FIXTURE_TEST(an_apgcode_does_not_wait_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
