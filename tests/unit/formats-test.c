/* Seeded properties of the formats: what is written reads back, and RLE reads the same however
 * it is laid out. */
#include "files/load.h"
#include "files/save.h"
#include "support/fixture.h"
#include "tree/edit.h"
#include "tree/walk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 40 };

static const char *const rules[] = {"B3/S23",  "B36/S23",     "B2-a/S12", "B0/S2",
                                    "345/2/4", "LifeHistory", "/2/256"};

static int64_t random_coordinate(uint64_t *seed)
{
    const uint64_t range = UINT64_C(1) << random_below(seed, 63);
    return (int64_t)random_below(seed, range) - (int64_t)(range / 2);
}

static Pattern *random_pattern(Fixture *fixture, uint64_t *seed, unsigned flags)
{
    const size_t choices = flags & XG_FORMAT_KEEPS_STATES ? sizeof rules / sizeof *rules : 1;
    const XgPoint corner = {random_coordinate(seed), random_coordinate(seed)};
    const XgBox box = {corner.x, corner.y, corner.x + (int64_t)random_below(seed, 200),
                       corner.y + (int64_t)random_below(seed, 70)};
    const double root = (double)random_below(seed, 11) / 10;
    Pattern *soup = fixture_soup(fixture, rules[random_below(seed, choices)], box, root * root,
                                 random_below(seed, UINT32_MAX));
    mpz_t generation;
    mpz_init_set_ui(generation, flags & XG_FORMAT_KEEPS_GENERATION ? random_below(seed, 9) : 0);
    mpz_pow_ui(generation, generation, 1 + random_below(seed, 99));
    Draft draft = pattern_draft(soup);
    draft.generation = generation;
    draft.notes = (Notes){"Caf\u00E9 %s", "A. N. Other", "x = 1, y = 1\n\n  [code]o!\n> ```\n"};
    Pattern *pattern = NULL;
    assert_ok(fixture, pattern_new(&draft, &fixture->task, &pattern));
    mpz_clear(generation);
    pattern_release(soup);
    return pattern;
}

static Bytes write_as(Fixture *fixture, const Plugin *format, const Pattern *pattern)
{
    Bytes text = {0};
    XgOutput *output = NULL;
    assert_ok(fixture, output_open_memory(LOAD_MAX_BYTES, &text, &fixture->task, &output));
    const XgStatus status = save_to(fixture->host, format, pattern, output, &fixture->task);
    assert_ok(fixture, output_close(output, status));
    return text;
}

static void assert_moved_to_origin(Fixture *fixture, const Pattern *copy, const Pattern *pattern)
{
    XgBox box;
    assert_ok(fixture, tree_bounds(pattern->root, &fixture->task, &box));
    XgBuilder *builder = builder_new(fixture->store, &fixture->task);
    assert_ptr_equal(copy->root, tree_translate(builder, pattern->root, -box.left, -box.top));
    builder_free(builder);
}

static void check_round_trips(Fixture *fixture, const char *name, bool keeps_notes)
{
    const Plugin *format = host_find(fixture->host, XG_KIND_FORMAT, name);
    uint64_t seed = 6;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *pattern = random_pattern(fixture, &seed, format->format.flags);
        Bytes text = write_as(fixture, format, pattern);
        Pattern *copy = fixture_parse(fixture, text.data);
        if (format->format.flags & XG_FORMAT_KEEPS_POSITION)
            assert_same_pattern(copy, pattern);
        else
            assert_moved_to_origin(fixture, copy, pattern);
        if (keeps_notes) {
            assert_string_equal(copy->notes.name, pattern->notes.name);
            assert_string_equal(copy->notes.author, pattern->notes.author);
            assert_string_equal(copy->notes.comments, pattern->notes.comments);
        }
        bytes_free(&text);
        pattern_release(copy);
        pattern_release(pattern);
    }
}

static void rle_reads_back(void **state)
{
    check_round_trips(*state, "rle", true);
}

static void macrocell_reads_back(void **state)
{
    check_round_trips(*state, "macrocell", true);
}

static void plaintext_reads_back(void **state)
{
    check_round_trips(*state, "plaintext", true);
}

static void life1_reads_back(void **state)
{
    check_round_trips(*state, "life1", false);
}

/* xglider only reads the next two formats, so the tests write them. */

typedef struct Sheet {
    FILE *file;
    char *text;
    size_t size;
} Sheet;

static void open_sheet(Sheet *sheet, const char *heading)
{
    sheet->file = open_memstream(&sheet->text, &sheet->size);
    assert_non_null(sheet->file);
    fputs(heading, sheet->file);
}

/* Closes the sheet. */
static void assert_sheet_holds(Fixture *fixture, Sheet *sheet, const XgNode *root)
{
    assert_int_equal(fclose(sheet->file), 0);
    Pattern *copy = fixture_parse(fixture, sheet->text);
    assert_ptr_equal(copy->root, root);
    pattern_release(copy);
    free(sheet->text);
}

static void mcell_reads_back(void **state)
{
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        const XgBox box = {0, 0, (int64_t)seed * 3, 9};
        Pattern *soup = fixture_soup(*state, "/2/256", box, 0.5, seed);
        Sheet sheet;
        open_sheet(&sheet, "#MCell 4.20\n#GAME Generations\n#RULE /2/256");
        for (int64_t y = 0; y <= box.bottom; y++) {
            fputs(y > 0 ? "$\n#L " : "\n#L ", sheet.file);
            for (int64_t x = 0; x <= box.right; x++) {
                const int cell = tree_cell(soup->root, x, y);
                if (cell > 24)
                    fputc('a' + (cell - 25) / 24, sheet.file);
                fputc(cell ? 'A' + (cell - 1) % 24 : '.', sheet.file);
            }
        }
        assert_sheet_holds(*state, &sheet, soup->root);
        pattern_release(soup);
    }
}

static void apgcode_reads_back(void **state)
{
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        const XgBox box = {0, 0, (int64_t)seed, (int64_t)seed / 2};
        Pattern *soup = fixture_soup(*state, "B3/S23", box, 0.4, seed);
        Sheet sheet;
        open_sheet(&sheet, "xp2_");
        for (int64_t y = 0; y <= box.bottom; y += 5) {
            for (int64_t x = 0; x <= box.right; x++) {
                int column = 0;
                for (int row = 0; row < 5; row++)
                    column |= tree_cell(soup->root, x, y + row) << row;
                fputc("0123456789abcdefghijklmnopqrstuv"[column], sheet.file);
            }
            fputc('z', sheet.file);
        }
        assert_sheet_holds(*state, &sheet, soup->root);
        pattern_release(soup);
    }
}

/* Breaks the item at random, within its count too. */
static void put_loose_item(FILE *file, uint64_t count, char symbol, uint64_t *seed)
{
    char item[32];
    if (count == 1 && random_below(seed, 9) > 0)
        snprintf(item, sizeof item, "%c", symbol);
    else
        snprintf(item, sizeof item, "%" PRIu64 "%c", count, symbol);
    for (const char *at = item; *at; at++) {
        if (random_below(seed, 40) == 0)
            fputc("\n \t"[random_below(seed, 3)], file);
        fputc(*at, file);
    }
}

/* The reader has a fast path, and holds back part of a row. Neither may show. */
static void rle_layout_does_not_matter(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 66;
    for (int round = 0; round < ROUNDS; round++) {
        XgBuilder *builder = builder_new(fixture->store, &fixture->task);
        Sheet sheet;
        const char *const symbols = round % 2 ? ".ABC" : "bo";
        open_sheet(&sheet, round % 2 ? "x = 0, y = 0, rule = /2/4\n" : "x = 0, y = 0\n");
        XgPoint next = {0, 0};
        for (int item = 0; item < 20000; item++) {
            const uint64_t count = 1 + random_below(&seed, random_below(&seed, 30) ? 9 : 130);
            const uint64_t cell = random_below(&seed, item < 99 ? 2 : strlen(symbols));
            const char symbol = (char)(random_below(&seed, 3000) ? symbols[cell] : '$');
            put_loose_item(sheet.file, count, symbol, &seed);
            builder_put_run(builder, next.x, next.y, count, (uint8_t)(symbol == '$' ? 0 : cell));
            next.x = symbol == '$' ? 0 : next.x + (int64_t)count;
            next.y += symbol == '$' ? (int64_t)count : 0;
        }
        assert_sheet_holds(fixture, &sheet, builder_take_root(builder));
        builder_free(builder);
    }
}

static void macrocell_keeps_sharing(void **state)
{
    Fixture *fixture = *state;
    enum { TOP_LEVEL = 200 };
    Sheet sheet;
    open_sheet(&sheet, "[M2]\n$.**$.**$\n");
    for (int level = 4; level <= TOP_LEVEL; level++)
        fprintf(sheet.file, "%d %d %d %d %d\n", level, level - 3, level - 3, level - 3, level - 3);
    assert_int_equal(fclose(sheet.file), 0);
    Pattern *blocks = fixture_parse(fixture, sheet.text);
    assert_int_equal(mpz_popcount(blocks->population), 1);
    assert_int_equal(mpz_scan1(blocks->population, 0), 2 * (TOP_LEVEL - 3) + 2);

    Bytes text = write_as(fixture, host_find(fixture->host, XG_KIND_FORMAT, "macrocell"), blocks);
    assert_string_equal(strchr(text.data, '$'), strchr(sheet.text, '$'));
    bytes_free(&text);
    pattern_release(blocks);
    free(sheet.text);
}

/* A format may refuse a pattern, but what it writes, plain or compressed, must open. */
static void assert_every_format_reopens(Fixture *fixture, const Pattern *pattern)
{
    static const char *const names[] = {"a.rle", "a.mc", "a.lif", "a.rle.gz", "a.mc.gz"};
    const LoadSetup setup = {fixture->host, fixture->store, NULL};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char *path = path_join(fixture->folder, names[i]);
        const Plugin *format = NULL;
        assert_ok(fixture, host_find_writer(fixture->host, path, NULL, &fixture->task, &format));
        if (save_file(fixture->host, format, pattern, path, &fixture->task) == XG_OK) {
            Pattern *copy = NULL;
            assert_ok(fixture, load_file(&setup, path, &fixture->task, &copy));
            assert_ptr_equal(copy->root, pattern->root);
            pattern_release(copy);
            assert_int_equal(remove(path), 0);
        } else {
            assert_false(format->format.flags & XG_FORMAT_KEEPS_STATES);
        }
        fixture->warnings[0] = '\0';
        free(path);
    }
}

static void what_is_saved_opens_however_sparse(void **state)
{
    Fixture *fixture = *state;
    uint64_t seed = 16;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *soup = fixture_soup(fixture, rules[round % (int)(sizeof rules / sizeof *rules)],
                                     (XgBox){0, 0, 5, 5}, 0.3, (uint64_t)round);
        XgBuilder *builder = builder_new(fixture->store, &fixture->task);
        Draft draft = pattern_draft(soup);
        /* Each copy doubles the cells, at any distance up to the reach. */
        for (uint64_t copies = 1 + random_below(&seed, 8); copies > 0; copies--) {
            const XgNode *moved = tree_translate(builder, draft.root, random_coordinate(&seed) / 8,
                                                 random_coordinate(&seed) / 8);
            draft.root = tree_combine(builder, draft.root, moved, COMBINE_OVER);
        }
        Pattern *pattern = NULL;
        assert_ok(fixture, pattern_new(&draft, &fixture->task, &pattern));
        assert_every_format_reopens(fixture, pattern);
        pattern_release(pattern);
        pattern_release(soup);
        builder_free(builder);
    }
}

static bool opens_with_x(const void *user, const Bytes *start)
{
    (void)user;
    return start->data[0] == 'x';
}

/* The real limits are too large to reach here, so these are small ones. */
static void only_a_signed_file_may_pass_the_first_limit(void **state)
{
    Fixture *fixture = *state;
    enum { FIRST = 100000, RAISED = 300000 };
    const InputLimit limit = {FIRST, RAISED, opens_with_x, NULL};
    static const size_t sizes[] = {FIRST, FIRST + 1, FIRST + 2, RAISED, RAISED + 1};
    for (size_t i = 0; i < 4 * sizeof sizes / sizeof *sizes; i++) {
        const size_t size = sizes[i / 4];
        const bool is_signed = i & 1;
        char *path = path_join(fixture->folder, i & 2 ? "a.gz" : "a");
        XgOutput *output = NULL;
        uint64_t seed = i + 1;
        assert_ok(fixture, output_open(path, output_flags_for(path), &fixture->task, &output));
        for (size_t at = 0; at < size; at++)
            output_write(output, at == 0 && is_signed ? "x" : &"bo"[random_below(&seed, 2)], 1);
        assert_ok(fixture, output_close(output, XG_OK));
        Bytes bytes;
        size_t stored = 0;
        const XgStatus status = input_read_within(path, limit, &fixture->task, &bytes, &stored);
        const bool allowed = size <= (is_signed ? RAISED : FIRST);
        assert_int_equal(status, allowed ? XG_OK : XG_FAILED);
        assert_int_equal(bytes.size, allowed ? size : 0);
        bytes_free(&bytes);
        free(path);
    }
}

static void a_load_can_be_cancelled(void **state)
{
    Fixture *fixture = *state;
    static const char *const texts[] = {"x = 1, y = 1\no!",  "[M2]\n*$\n",     "!Name:\nO\n",
                                        "#Life 1.06\n0 0\n", "#MCell\n#L A\n", "xs4_33"};
    const LoadSetup setup = {fixture->host, fixture->store, NULL};
    task_cancel(&fixture->task);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Pattern *pattern = NULL;
        assert_int_equal(
            load_bytes(&setup, "in", texts[i], strlen(texts[i]), &fixture->task, &pattern),
            XG_CANCELLED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(rle_reads_back),
        FIXTURE_TEST(macrocell_reads_back),
        FIXTURE_TEST(plaintext_reads_back),
        FIXTURE_TEST(life1_reads_back),
        FIXTURE_TEST(mcell_reads_back),
        FIXTURE_TEST(apgcode_reads_back),
        FIXTURE_TEST(rle_layout_does_not_matter),
        FIXTURE_TEST(macrocell_keeps_sharing),
        FIXTURE_TEST(what_is_saved_opens_however_sparse),
        FIXTURE_TEST(only_a_signed_file_may_pass_the_first_limit),
        FIXTURE_TEST(a_load_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
