/* Counts as people type them and read them, and text made safe for a terminal. */
#include "support/fixture.h"

#include "base/number.h"
#include <stdlib.h>
#include <string.h>

static void test_counts_are_read(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"0", "0"},         {"1000", "1000"},  {"1,234,567", "1234567"},
        {"1e6", "1000000"}, {"2.5E3", "2500"}, {"1e+2", "100"},
        {" 10^3 ", "1000"}, {"7.0", "7"},      {"2^100", "1267650600228229401496703205376"},
    };
    Task task = {0};
    mpz_t value;
    mpz_init(value);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(number_parse(cases[i][0], &task, value), XG_OK);
        char *text = number_decimal(value);
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
    assert_int_equal(number_parse("2^4000", &task, value), XG_OK);
    mpz_clear(value);
}

static void test_wrong_counts_are_refused(void **state)
{
    (void)state;
    static const char *const malformed[] = {"",     "-1", "1.5", "1,5", "2^",
                                            "2^-1", "1e", "ten", "1 2"};
    static const char *const too_large[] = {"2^4001", "1e2000", "9^99999999999999999999"};
    Task task = {0};
    mpz_t value;
    mpz_init(value);
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) {
        assert_int_equal(number_parse(malformed[i], &task, value), XG_FAILED);
        assert_non_null(strstr(task.message, "not a whole number"));
    }
    for (size_t i = 0; i < sizeof too_large / sizeof *too_large; i++) {
        assert_int_equal(number_parse(too_large[i], &task, value), XG_FAILED);
        assert_non_null(strstr(task.message, "limit of 2^4000"));
    }
    mpz_clear(value);
}

static void test_long_numbers_are_abbreviated(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"0", "0"},
        {"999", "999"},
        {"-1000", "-1,000"},
        {"999999999999", "999,999,999,999"},
        {"1000000000000", "1.000e12"},
        {"211275100038038233582783867604", "2.112e29"},
        {"-999999999999999999999", "-9.999e20"},
    };
    mpz_t value;
    mpz_init(value);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[NUMBER_SHORT_SIZE];
        mpz_set_str(value, cases[i][0], 10);
        number_abbreviate(value, text);
        assert_string_equal(text, cases[i][1]);
    }
    mpz_clear(value);
}

static void test_messages_hold_no_escapes(void **state)
{
    (void)state;
    Task task = {0};
    task_fail_at(&task, "a\033[2J", 3, "%s", "caf\xC3\xA9 \xC2\x9B \xFF\xC0\x80 %n\n");
    assert_string_equal(task.message, "a?[2J:3: caf\xC3\xA9 ?? ??? %n?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_counts_are_read),
        cmocka_unit_test(test_wrong_counts_are_refused),
        cmocka_unit_test(test_long_numbers_are_abbreviated),
        cmocka_unit_test(test_messages_hold_no_escapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
