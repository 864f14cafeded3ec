#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_IN_FULL = 12 };

/* Digits, perhaps with commas between groups of three. Returns how many. */
static unsigned long read_digits(const char **text, mpz_t value)
{
    unsigned long count = 0;
    for (;; (*text)++) {
        if (count && **text == ',' && strspn(*text + 1, "0123456789") == 3)
            continue;
        if (!isdigit((unsigned char)**text))
            return count;
        if (mpz_sizeinbase(value, 2) <= 4 * NUMBER_MAX_EXPONENT) {
            mpz_mul_ui(value, value, 10);
            mpz_add_ui(value, value, (unsigned long)(**text - '0'));
        }
        count++;
    }
}

/* An exponent too large to be worth computing is cut down to one that still breaks the limit. */
static bool read_exponent(const char **text, unsigned long *exponent)
{
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return false;
    *exponent = strtoul(*text, &end, 10);
    if (*exponent > NUMBER_MAX_EXPONENT)
        *exponent = NUMBER_MAX_EXPONENT + 1;
    *text = end;
    return true;
}

/* Multiplies by 10^up and divides by 10^down. False if that leaves a fraction. */
static bool scale_by_tens(mpz_t value, unsigned long up, unsigned long down)
{
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, 10, up > down ? up - down : down - up);
    const bool whole = up > down || mpz_divisible_p(value, power);
    if (up > down)
        mpz_mul(value, value, power);
    else
        mpz_tdiv_q(value, value, power);
    mpz_clear(power);
    return whole;
}

static bool read_count(const char *text, mpz_t value)
{
    unsigned long exponent = 0;
    unsigned long decimals = 0;
    text += strspn(text, " ");
    mpz_set_ui(value, 0);
    if (!read_digits(&text, value))
        return false;
    if (*text == '^') {
        text++;
        if (!read_exponent(&text, &exponent))
            return false;
        mpz_pow_ui(value, value, exponent);
        return !text[strspn(text, " ")];
    }
    if (*text == '.') {
        text++;
        decimals = read_digits(&text, value);
    }
    if (*text == 'e' || *text == 'E') {
        text += text[1] == '+' ? 2 : 1;
        if (!read_exponent(&text, &exponent))
            return false;
    }
    return !text[strspn(text, " ")] && scale_by_tens(value, exponent, decimals);
}

bool number_in_limit(const mpz_t value)
{
    return mpz_sizeinbase(value, 2) <= NUMBER_MAX_EXPONENT ||
           (mpz_popcount(value) == 1 && mpz_scan1(value, 0) == NUMBER_MAX_EXPONENT);
}

XgStatus number_parse(const char *text, Task *task, mpz_t value)
{
    if (!read_count(text, value))
        return task_fail(task, "\"%.60s\" is not a whole number such as 1000, 1e6 or 2^100", text);
    if (!number_in_limit(value))
        return task_fail(task, "%.60s is more than the limit of 2^%d", text, NUMBER_MAX_EXPONENT);
    return XG_OK;
}

char *number_decimal(const mpz_t value)
{
    char *text = malloc(mpz_sizeinbase(value, 10) + 2);
    if (text)
        mpz_get_str(text, 10, value);
    return text;
}

static void group_digits(const char *digits, char *text)
{
    for (size_t left = strlen(digits); left > 0; left--) {
        *text++ = *digits++;
        if (left > 1 && left % 3 == 1)
            *text++ = ',';
    }
    *text = '\0';
}

void number_abbreviate(const mpz_t value, char text[NUMBER_SHORT_SIZE])
{
    const bool negative = mpz_sgn(value) < 0;
    /* Dropping all but the leading digits first keeps the conversion short. */
    const size_t length = mpz_sizeinbase(value, 10);
    const size_t dropped = length > LONGEST_IN_FULL + 2 ? length - LONGEST_IN_FULL - 2 : 0;
    char digits[NUMBER_SHORT_SIZE];
    mpz_t leading;
    mpz_init(leading);
    mpz_abs(leading, value);
    scale_by_tens(leading, 0, dropped);
    mpz_get_str(digits, 10, leading);
    mpz_clear(leading);
    text[0] = '-';
    if (strlen(digits) <= LONGEST_IN_FULL)
        group_digits(digits, text + negative);
    else
        snprintf(text + negative, NUMBER_SHORT_SIZE - 1, "%c.%.3se%zu", digits[0], digits + 1,
                 strlen(digits) + dropped - 1);
}

double number_ratio(const mpz_t part, const mpz_t whole)
{
    long part_exponent = 0;
    long whole_exponent = 0;
    const double top = mpz_get_d_2exp(&part_exponent, part);
    const double bottom = mpz_get_d_2exp(&whole_exponent, whole);
    return bottom == 0 ? 1 : scalbln(top / bottom, part_exponent - whole_exponent);
}

void number_set_unsigned(mpz_t value, uint64_t from)
{
    mpz_import(value, 1, 1, sizeof from, 0, 0, &from);
}

void number_set_signed(mpz_t value, int64_t from)
{
    number_set_unsigned(value, from < 0 ? 0 - (uint64_t)from : (uint64_t)from);
    if (from < 0)
        mpz_neg(value, value);
}

bool number_get_signed(const mpz_t value, int64_t *to)
{
    if (mpz_sizeinbase(value, 2) > 63)
        return false;
    uint64_t size = 0;
    mpz_export(&size, NULL, 1, sizeof size, 0, 0, value);
    *to = mpz_sgn(value) < 0 ? -(int64_t)size : (int64_t)size;
    return true;
}
