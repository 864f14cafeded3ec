#include "tools/search/log.h"

#include <inttypes.h>
#include <nettle/md5.h>
#include <stdio.h>

static void write_md5(FILE *log, const char *text)
{
    uint8_t digest[MD5_DIGEST_SIZE];
    struct md5_ctx context;
    md5_init(&context);
    md5_update(&context, strlen(text), (const uint8_t *)text);
    md5_digest(&context, sizeof digest, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        fprintf(log, "%02x", digest[i]);
}

static void write_header(FILE *log, const Haul *haul, const char *version)
{
    fprintf(log, "@VERSION %s\n@MD5 ", version);
    write_md5(log, haul->root);
    fprintf(log, "\n@ROOT %s\n@RULE %s\n@SYMMETRY %s\n", haul->root, haul->rule, haul->symmetry);
    fprintf(log, "@NUM_SOUPS %" PRIu64 "\n@NUM_OBJECTS %" PRIu64 "\n", haul_soup_count(haul),
            tally_total(&haul->tally));
    const size_t count = haul->ranges.count;
    if (count == 0 || haul->ranges.at[count - 1].first == 0)
        return;
    fputs("@SOUP_RANGES", log);
    for (const SoupRange *range = haul->ranges.at; range < haul->ranges.at + count; range++)
        fprintf(log, " %" PRIu64 "-%" PRIu64, range->first, range->end - 1);
    fputc('\n', log);
}

static void write_tables(FILE *log, const Tally *tally)
{
    fputs("\n@CENSUS TABLE\n", log);
    for (size_t i = 0; i < tally->kinds.count; i++)
        fprintf(log, "%s %" PRIu64 "\n", tally->kinds.at[i].code, tally->kinds.at[i].count);
    fputs("\n@SAMPLE_SOUPIDS\n", log);
    for (size_t i = 0; i < tally->kinds.count; i++) {
        const Kind *kind = &tally->kinds.at[i];
        fputs(kind->code, log);
        for (unsigned sample = 0; sample < kind->sample_count; sample++)
            fprintf(log, " %" PRIu64, kind->samples[sample]);
        fputc('\n', log);
    }
}

char *log_write(Haul *haul, const char *version, size_t *size)
{
    char *text = NULL;
    FILE *log = open_memstream(&text, size);
    if (!log)
        return NULL;
    tally_sort(&haul->tally);
    write_header(log, haul, version);
    write_tables(log, &haul->tally);
    const bool failed = ferror(log);
    if (fclose(log) == 0 && !failed)
        return text;
    free(text);
    return NULL;
}
