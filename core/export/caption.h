/* The strip below a picture that gives the generation, the population and the rule. It is laid
 * out once, for the longest texts of all frames, so nothing is clipped and nothing jumps. */
#ifndef CORE_EXPORT_CAPTION_H
#define CORE_EXPORT_CAPTION_H

#include "pattern/pattern.h"

enum { CAPTION_GENERATION, CAPTION_POPULATION, CAPTION_RULE, CAPTION_FIELDS };

/* All zero is a caption that has measured nothing. Text is made of dots, `scale` pixels each. */
typedef struct Caption {
    struct {
        int width;   /* of its longest text, in dots */
        int x, line; /* where it starts */
    } fields[CAPTION_FIELDS];
    int scale;
    int columns, rows; /* dots */
    int width, height; /* pixels */
    uint8_t *dots;
} Caption;

/* Makes room for a frame's texts. */
void caption_measure(Caption *caption, const Pattern *pattern);
/* Lays the strip out for a picture of this size. It is wider only if a number would not fit. */
void caption_arrange(Caption *caption, const Rule *rule, int width, int height);
/* Writes the texts of a pattern that was measured. False if memory ran out. */
bool caption_write(Caption *caption, const Pattern *pattern);
void caption_pixel_row(const Caption *caption, int y, uint8_t paper, uint8_t ink, uint8_t *pixels);
void caption_free(Caption *caption);

#endif
