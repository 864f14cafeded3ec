/* Arrays that grow. */
#ifndef CORE_BASE_ARRAY_H
#define CORE_BASE_ARRAY_H

#include <stdlib.h>

/* Makes room for one more item in an array of `count`, whose capacity is implied by that count.
 * Returns the array, perhaps moved, or NULL with the old one intact. */
static inline void *array_grow(void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    return reallocarray(items, count ? count * 2 : 1, item_size);
}

#endif
