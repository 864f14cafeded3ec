#include "base/values.h"

#include "base/number.h"
#include "base/parse.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* Reads a number that `end` follows, and moves past both. */
static bool read_integer(const char **text, char end, int64_t minimum, int64_t maximum,
                         int64_t *value)
{
    char *rest = NULL;
    errno = 0;
    *value = strtoll(*text, &rest, 10);
    const bool good =
        rest > *text && *rest == end && errno == 0 && *value >= minimum && *value <= maximum;
    *text = *rest ? rest + 1 : rest;
    return good;
}

XgStatus value_integer(const char *text, int64_t minimum, int64_t maximum, Task *task,
                       int64_t *value)
{
    mpz_t number;
    mpz_init(number);
    const bool read = number_parse(text, task, number) == XG_OK && number_get_signed(number, value);
    mpz_clear(number);
    if (read && *value >= minimum && *value <= maximum)
        return XG_OK;
    return task_fail(task, "\"%s\" is not a whole number from %" PRId64 " to %" PRId64, text,
                     minimum, maximum);
}

XgStatus value_seed(const char *text, Task *task, uint64_t *seed)
{
    if (parse_whole(text, seed))
        return XG_OK;
    return task_fail(task, "\"%s\" is not a whole number from 0 to %" PRIu64, text, UINT64_MAX);
}

XgStatus value_size(const char *text, int64_t maximum, Task *task, int64_t *width, int64_t *height)
{
    if (parse_size(text, maximum, width, height))
        return XG_OK;
    return task_fail(task, "\"%s\" is not a size such as 200x100, with sides from 1 to %" PRId64,
                     text, maximum);
}

XgStatus value_density(const char *text, Task *task, double *density)
{
    if (parse_share(text, 1, density))
        return XG_OK;
    return task_fail(task, "\"%s\" is not a share from 0 to 1, such as 0.2 or 20%%", text);
}

XgStatus value_region(const char *text, Task *task, XgBox *box)
{
    const char *rest = text;
    int64_t width = 0;
    int64_t height = 0;
    if (!read_integer(&rest, ',', -XG_REACH, XG_REACH, &box->left) ||
        !read_integer(&rest, ',', -XG_REACH, XG_REACH, &box->top) ||
        !read_integer(&rest, ',', 1, XG_REACH, &width) ||
        !read_integer(&rest, '\0', 1, XG_REACH, &height))
        return task_fail(task, "\"%s\" is not X,Y,W,H with W and H of 1 or more", text);
    box->right = box->left + (width - 1);
    box->bottom = box->top + (height - 1);
    if (box->right > XG_REACH || box->bottom > XG_REACH)
        return task_fail(task, "\"%s\" reaches more than 2^62 cells from the origin", text);
    return XG_OK;
}
