/* The symmetries that a soup can have, by Catagolue's names. */
#ifndef CORE_TREE_SYMMETRY_H
#define CORE_TREE_SYMMETRY_H

#include "base/task.h"

enum { SYMMETRY_NAME_SIZE = 8 };

typedef enum Parity { PARITY_ANY, PARITY_ODD, PARITY_EVEN } Parity;

typedef struct SoupSymmetry {
    const char *name;
    const char *title;     /* for a menu */
    unsigned orientations; /* bit n is set if tree_orient's orientation n leaves a soup as it is */
    Parity width, height;  /* an axis runs through cells if the side is odd */
} SoupSymmetry;

/* It ends with a NULL name. The first is C1, which is no symmetry; elsewhere NULL stands for it. */
extern const SoupSymmetry SOUP_SYMMETRIES[];

/* By its name in either letter case. The message lists the names. */
XgStatus symmetry_parse(const char *name, Task *task, const SoupSymmetry **symmetry);
const char *symmetry_text(const SoupSymmetry *symmetry);
/* Makes a size as much smaller as the symmetry needs, except that 1 may become 2. */
void symmetry_fit(const SoupSymmetry *symmetry, int64_t *width, int64_t *height);
/* A number that a cell of such a rectangle shares with its images, and with no other cell. */
uint64_t symmetry_class(const SoupSymmetry *symmetry, int64_t width, int64_t height, XgPoint cell);

#endif
