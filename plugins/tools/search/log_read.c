/* A log that was cut short or edited must not pass for a smaller search, so its parts are checked
 * against one another. Header lines that a merge does not need are passed over. */
#include "tools/search/log.h"

#include <inttypes.h>

#define BLANKS " \t"
#define NOT_GIVEN UINT64_MAX

typedef enum Section { IN_HEADER, IN_CENSUS, IN_SAMPLES } Section;

typedef struct LogReader {
    Haul *haul;
    HaulError *error;
    Section section;
    bool has_ranges;
    uint64_t soups, objects; /* as the header says */
    uint64_t total;          /* of the census so far */
} LogReader;

const char *read_number(const char *text, uint64_t *number)
{
    const char *end = text;
    for (*number = 0; *end >= '0' && *end <= '9' && *number <= HAUL_LIMIT; end++)
        *number = *number * 10 + (uint64_t)(*end - '0');
    return end > text && *number <= HAUL_LIMIT ? end : NULL;
}

static bool is_number(const char *word, uint64_t *number)
{
    const char *end = read_number(word, number);
    return end && !*end;
}

/* Ends the next word with a NUL, and moves past the blanks after it. */
static const char *take_word(char **rest)
{
    char *word = *rest, *end = word + strcspn(word, BLANKS);
    *rest = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

static XgStatus read_text(const LogReader *reader, const char *key, const char *value,
                          char text[HAUL_WORD_SIZE])
{
    if (text[0])
        return haul_fail(reader->error, "%s is given twice", key);
    if (!value[0] || strlen(value) >= HAUL_WORD_SIZE)
        return haul_fail(reader->error, "%s takes 1 to %d characters", key, HAUL_WORD_SIZE - 1);
    memcpy(text, value, strlen(value) + 1);
    return XG_OK;
}

static XgStatus read_total(const LogReader *reader, const char *key, const char *value,
                           uint64_t *total)
{
    if (*total != NOT_GIVEN)
        return haul_fail(reader->error, "%s is given twice", key);
    if (!is_number(value, total))
        return haul_fail(reader->error, "%s takes a whole number up to 10^18", key);
    return XG_OK;
}

static XgStatus read_ranges(LogReader *reader, char *rest)
{
    reader->has_ranges = true;
    XgStatus status = XG_OK;
    while (status == XG_OK && *rest) {
        const char *word = take_word(&rest);
        uint64_t first = 0, last = 0;
        const char *dash = read_number(word, &first);
        if (!dash || *dash != '-' || !is_number(dash + 1, &last) || last < first ||
            last == HAUL_LIMIT)
            return haul_fail(reader->error, "\"%.40s\" is not a range of soups, like 100-199",
                             word);
        status = haul_add_range(reader->haul, (SoupRange){first, last + 1}, reader->error);
    }
    return status;
}

static XgStatus end_header(LogReader *reader)
{
    Haul *haul = reader->haul;
    const char *missing = !haul->root[0]                 ? "@ROOT"
                          : !haul->rule[0]               ? "@RULE"
                          : !haul->symmetry[0]           ? "@SYMMETRY"
                          : reader->soups == NOT_GIVEN   ? "@NUM_SOUPS"
                          : reader->objects == NOT_GIVEN ? "@NUM_OBJECTS"
                                                         : NULL;
    reader->section = IN_CENSUS;
    if (missing)
        return haul_fail(reader->error, "%s is missing before the census", missing);
    if (!reader->has_ranges)
        return haul_add_range(haul, (SoupRange){0, reader->soups}, reader->error);
    if (haul_soup_count(haul) != reader->soups)
        return haul_fail(reader->error, "@NUM_SOUPS is %" PRIu64 ", but @SOUP_RANGES has %" PRIu64,
                         reader->soups, haul_soup_count(haul));
    return XG_OK;
}

static XgStatus read_header_line(LogReader *reader, const char *key, char *rest)
{
    if (key[0] != '@')
        return haul_fail(reader->error, "this is not the log of a search: expected a line such as "
                                        "\"@ROOT text\"");
    if (strcmp(key, "@ROOT") == 0)
        return read_text(reader, key, rest, reader->haul->root);
    if (strcmp(key, "@RULE") == 0)
        return read_text(reader, key, rest, reader->haul->rule);
    if (strcmp(key, "@SYMMETRY") == 0)
        return read_text(reader, key, rest, reader->haul->symmetry);
    if (strcmp(key, "@NUM_SOUPS") == 0)
        return read_total(reader, key, rest, &reader->soups);
    if (strcmp(key, "@NUM_OBJECTS") == 0)
        return read_total(reader, key, rest, &reader->objects);
    if (strcmp(key, "@SOUP_RANGES") == 0)
        return read_ranges(reader, rest);
    return strcmp(key, "@CENSUS") == 0 ? end_header(reader) : XG_OK;
}

static XgStatus read_count(LogReader *reader, const char *code, const char *rest)
{
    uint64_t count = 0;
    if (!is_number(rest, &count) || count == 0)
        return haul_fail(reader->error, "expected a code and a count, such as \"xs4_33 12\"");
    reader->total += count;
    if (reader->total > reader->objects)
        return haul_fail(reader->error, "the counts add up to more than @NUM_OBJECTS, %" PRIu64,
                         reader->objects);
    Kind *kind = tally_enter(&reader->haul->tally, code);
    if (!kind)
        return XG_FULL;
    if (kind->count)
        return haul_fail(reader->error, "%.80s is in the census twice", code);
    kind->count = count;
    return XG_OK;
}

static XgStatus read_samples(const LogReader *reader, const char *code, char *rest)
{
    Kind *kind = tally_find(&reader->haul->tally, code);
    if (!kind)
        return haul_fail(reader->error, "%.80s has sample soups but is not in the census", code);
    while (*rest) {
        const char *word = take_word(&rest);
        uint64_t soup = 0;
        if (!is_number(word, &soup) || !haul_has_soup(reader->haul, soup))
            return haul_fail(reader->error, "\"%.40s\" is not one of this log's soups", word);
        kind_add_sample(kind, soup);
    }
    return XG_OK;
}

static XgStatus read_line(LogReader *reader, char *line)
{
    for (const char *next = line; *next; next++)
        if (((uint8_t)*next < ' ' && *next != '\t') || *next == '\x7F')
            return haul_fail(reader->error, "a log cannot hold control characters");
    for (size_t size = strlen(line); size > 0 && strchr(BLANKS, line[size - 1]);)
        line[--size] = '\0';
    char *rest = line + strspn(line, BLANKS);
    const char *word = take_word(&rest);
    if (!word[0])
        return XG_OK;
    if (reader->section == IN_HEADER)
        return read_header_line(reader, word, rest);
    if (reader->section == IN_CENSUS && strcmp(word, "@SAMPLE_SOUPIDS") == 0) {
        reader->section = IN_SAMPLES;
        return XG_OK;
    }
    if (word[0] == '@')
        return haul_fail(reader->error, "%.40s comes after the census: a file holds one log", word);
    return reader->section == IN_CENSUS ? read_count(reader, word, rest)
                                        : read_samples(reader, word, rest);
}

static XgStatus check_end(const LogReader *reader)
{
    const Tally *tally = &reader->haul->tally;
    if (reader->section != IN_SAMPLES)
        return haul_fail(reader->error, "the log is cut short: it ends before %s",
                         reader->section == IN_HEADER ? "@CENSUS TABLE" : "@SAMPLE_SOUPIDS");
    if (reader->total != reader->objects)
        return haul_fail(reader->error, "the counts add up to %" PRIu64 ", not to @NUM_OBJECTS",
                         reader->total);
    for (size_t i = 0; i < tally->kinds.count; i++)
        if (tally->kinds.at[i].sample_count == 0)
            return haul_fail(reader->error, "the log is cut short: %.80s has no sample soups",
                             tally->kinds.at[i].code);
    return XG_OK;
}

XgStatus log_read(const char *text, size_t size, Haul *haul, HaulError *error)
{
    error->line = 0;
    if (memchr(text, '\0', size))
        return haul_fail(error, "this is not the log of a search, nor any text");
    char *copy = strndup(text, size);
    LogReader reader = {haul, error, .soups = NOT_GIVEN, .objects = NOT_GIVEN};
    XgStatus status = copy ? XG_OK : XG_FULL;
    for (char *rest = copy; status == XG_OK && rest && *rest;) {
        error->line++;
        status = read_line(&reader, strsep(&rest, "\n"));
    }
    free(copy);
    return status == XG_OK ? check_end(&reader) : status;
}
