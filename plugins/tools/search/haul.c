#include "tools/search/haul.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

XgStatus haul_fail(HaulError *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return XG_FAILED;
}

/* The index of the first range that ends after a soup. */
static size_t find_range(const Haul *haul, uint64_t soup)
{
    size_t low = 0, high = haul->ranges.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (haul->ranges.at[middle].end <= soup)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool haul_has_soup(const Haul *haul, uint64_t soup)
{
    const size_t index = find_range(haul, soup);
    return index < haul->ranges.count && haul->ranges.at[index].first <= soup;
}

XgStatus haul_add_range(Haul *haul, SoupRange range, HaulError *error)
{
    if (range.first == range.end)
        return XG_OK;
    const size_t count = haul->ranges.count;
    if (!LIST_RESERVE(&haul->ranges, count + 1))
        return XG_FULL;
    SoupRange *ranges = haul->ranges.at;
    size_t before = find_range(haul, range.first), after = before;
    if (after < count && ranges[after].first < range.end)
        return haul_fail(error, "soups %" PRIu64 " to %" PRIu64 " would be counted twice",
                         range.first > ranges[after].first ? range.first : ranges[after].first,
                         (range.end < ranges[after].end ? range.end : ranges[after].end) - 1);
    if (before > 0 && ranges[before - 1].end == range.first)
        range.first = ranges[--before].first;
    if (after < count && ranges[after].first == range.end)
        range.end = ranges[after++].end;
    memmove(ranges + before + 1, ranges + after, (count - after) * sizeof *ranges);
    ranges[before] = range;
    haul->ranges.count = before + 1 + count - after;
    return XG_OK;
}

static XgStatus take_word(char word[HAUL_WORD_SIZE], const char other[HAUL_WORD_SIZE],
                          const char *what, HaulError *error)
{
    if (word[0] && strcmp(word, other) != 0)
        return haul_fail(error, "its %s is %s, but that of the logs before it is %s", what, other,
                         word);
    memcpy(word, other, HAUL_WORD_SIZE);
    return XG_OK;
}

XgStatus haul_merge(Haul *haul, const Haul *other, HaulError *error)
{
    if (take_word(haul->rule, other->rule, "rule", error) != XG_OK ||
        take_word(haul->symmetry, other->symmetry, "symmetry", error) != XG_OK ||
        take_word(haul->root, other->root, "root", error) != XG_OK)
        return XG_FAILED;
    if (tally_total(&haul->tally) + tally_total(&other->tally) > HAUL_LIMIT)
        return haul_fail(error, "there would be more than 10^18 objects");
    for (size_t i = 0; i < other->ranges.count; i++) {
        const XgStatus status = haul_add_range(haul, other->ranges.at[i], error);
        if (status != XG_OK)
            return status;
    }
    return tally_merge(&haul->tally, &other->tally) ? XG_OK : XG_FULL;
}

uint64_t haul_soup_count(const Haul *haul)
{
    uint64_t count = 0;
    for (size_t i = 0; i < haul->ranges.count; i++)
        count += haul->ranges.at[i].end - haul->ranges.at[i].first;
    return count;
}

void haul_free(Haul *haul)
{
    free(haul->ranges.at);
    tally_free(&haul->tally);
    *haul = (Haul){0};
}
