/* A small proportional bitmap font of printable ASCII, so that captions need no installed fonts.
 * Any other byte is drawn as a question mark. */
#ifndef CORE_EXPORT_FONT_H
#define CORE_EXPORT_FONT_H

#include <stddef.h>
#include <stdint.h>

/* Capitals and digits take the first FONT_CAPITALS rows, and the rest are for descenders. */
enum { FONT_CAPITALS = 7, FONT_ROWS = 9 };

/* In dots, with the gap that follows. All digits are equally wide. */
int font_advance(char letter);
/* Sets the letter's dots to 1. */
void font_draw(char letter, uint8_t *top_left, size_t stride);

#endif
