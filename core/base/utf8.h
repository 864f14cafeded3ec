/* Reading UTF-8, and making any bytes safe to show. */
#ifndef CORE_BASE_UTF8_H
#define CORE_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* Returns the length of the character that starts here, or 0 if the bytes are not valid UTF-8.
 * It never reads past a NUL. */
size_t utf8_decode(const char *text, uint32_t *code);

/* Replaces control characters and bytes that are not UTF-8 with '?', in place. */
void make_printable(char *text);

#endif
