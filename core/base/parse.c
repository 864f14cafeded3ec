#include "base/parse.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xglider/host.h>

bool parse_whole(const char *text, uint64_t *number)
{
    text += strspn(text, " ");
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && errno == 0 && !end[strspn(end, " ")];
}

bool parse_size(const char *text, int64_t maximum, int64_t *width, int64_t *height)
{
    char *end = NULL;
    *width = *height = strtoll(text, &end, 10);
    const size_t between = strspn(end, " xX,*");
    if (between > 0 && end[between])
        *height = strtoll(end + between, &end, 10);
    return !end[strspn(end, " ")] && *width >= 1 && *height >= 1 && *width <= maximum &&
           *height <= maximum;
}

bool parse_share(const char *text, double whole, double *share)
{
    char *end = NULL;
    *share = strtod(text, &end);
    *share /= strchr(end, '%') ? 100 : whole;
    return end > text && !end[strspn(end, " %")] && *share >= 0 && *share <= 1;
}

size_t parse_integers(const char **text, int64_t *values, size_t most)
{
    const char *next = *text;
    for (size_t count = 0; count < most; next++) {
        char *end = NULL;
        const int64_t value = values[count++] = strtoll(next, &end, 10);
        if (end == next || value < -XG_REACH || value >= XG_REACH)
            return 0;
        next = end + strspn(end, " \t");
        if (*next == ',')
            continue;
        *text = next;
        return next > end || !*next ? count : 0;
    }
    return 0;
}
