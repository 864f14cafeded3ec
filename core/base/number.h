/* Whole numbers of any size, to and from text. */
#ifndef CORE_BASE_NUMBER_H
#define CORE_BASE_NUMBER_H

#include "base/task.h"
#include <gmp.h>

/* No count of generations exceeds 2^NUMBER_MAX_EXPONENT. */
enum { NUMBER_MAX_EXPONENT = 4000 };
enum { NUMBER_SHORT_SIZE = 32 };

/* Reads a count: "1000", "1,000", "1e6", "2.5e3" or "2^100". */
XgStatus number_parse(const char *text, Task *task, mpz_t value);
bool number_in_limit(const mpz_t value);
/* Plain decimal, allocated; NULL if memory ran out. */
char *number_decimal(const mpz_t value);
/* For people: "1,234,567", and from 10^12 on "2.112e29". */
void number_abbreviate(const mpz_t value, char text[NUMBER_SHORT_SIZE]);
/* The quotient, even of numbers too large for a double; 1 if `whole` is 0. */
double number_ratio(const mpz_t part, const mpz_t whole);

/* GMP's own calls take a long, which may have 32 bits. */
void number_set_unsigned(mpz_t value, uint64_t from);
void number_set_signed(mpz_t value, int64_t from);
/* False, leaving `*to` alone, if the value does not fit. */
bool number_get_signed(const mpz_t value, int64_t *to);

#endif
