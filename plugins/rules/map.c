/* Rules written as their whole table, in base64. */
#include "twostate.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { PREFIX = 3, MOORE_DIGITS = 86, HEXAGONAL_DIGITS = 22, VON_NEUMANN_DIGITS = 6 };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static size_t count_digits(const char *text, size_t size)
{
    bool padded = size >= PREFIX + 2 && text[size - 1] == '=' && text[size - 2] == '=';
    return size - PREFIX - (padded ? 2 : 0);
}

/* The cells that make up an index into the map, from its highest bit, as XG_CELL_ numbers. */
static const char *cell_order(size_t digits, MapFamily family)
{
    if (digits == HEXAGONAL_DIGITS)
        return family == MAP_LIFELIKE ? "7834501" : "0134578";
    return digits == MOORE_DIGITS ? "012345678" : "13457";
}

bool looks_like_map(const char *text)
{
    return strncmp(text, "MAP", PREFIX) == 0 ||
           (strncasecmp(text, "MAP", PREFIX) == 0 && strlen(text) >= PREFIX + VON_NEUMANN_DIGITS);
}

bool is_map_size(const char *text, size_t size)
{
    size_t digits = count_digits(text, size);
    return digits == MOORE_DIGITS || digits == HEXAGONAL_DIGITS || digits == VON_NEUMANN_DIGITS;
}

unsigned map_neighbours(const char *text, size_t size)
{
    size_t digits = count_digits(text, size);
    return digits == MOORE_DIGITS ? MOORE : digits == HEXAGONAL_DIGITS ? HEXAGONAL : VON_NEUMANN;
}

void spell_map(const Table *table, char text[MAP_TEXT_SIZE])
{
    char *at = stpcpy(text, "MAP");
    for (unsigned first = 0; first < NEIGHBOURHOODS; first += 6) {
        unsigned value = 0;
        for (unsigned index = first; index < first + 6; index++)
            value = value << 1 | (index < NEIGHBOURHOODS && table->next[index]);
        *at++ = base64[value];
    }
    *at = '\0';
}

XgStatus read_map(XgHost *host, const char *text, size_t size, MapFamily family, Table *table,
                  char canonical[MAP_TEXT_SIZE])
{
    size_t digits = count_digits(text, size);
    if (!is_map_size(text, size))
        return host->fail(host, "MAP is followed by %d, %d or %d characters, not %zu", MOORE_DIGITS,
                          HEXAGONAL_DIGITS, VON_NEUMANN_DIGITS, digits);
    unsigned values[MOORE_DIGITS] = {0};
    for (size_t i = 0; i < digits; i++) {
        const char *digit = strchr(base64, text[PREFIX + i]);
        if (!digit)
            return host->fail(host, "at \"%.20s\": a MAP has only letters, digits, + and /",
                              text + PREFIX + i);
        values[i] = (unsigned)(digit - base64);
    }
    snprintf(canonical, MAP_TEXT_SIZE, "MAP%.*s", (int)digits, text + PREFIX);

    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned index = 0;
        for (const char *cell = cell_order(digits, family); *cell != '\0'; cell++)
            index = index << 1 | (cells >> ('8' - *cell) & 1);
        table->next[cells] = values[index / 6] >> (5 - index % 6) & 1;
    }
    return XG_OK;
}
