/* Memory straight from the kernel, which can grow without a copy and be backed by huge pages. */
#ifndef HASHLIFE_PAGES_H
#define HASHLIFE_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is a valid empty range. */
typedef struct Pages {
    void *base;
    size_t size;
} Pages;

/* Keeps the contents, but may move them. A failure changes nothing. */
bool pages_resize(Pages *pages, size_t size);
void pages_free(Pages *pages);

#endif
