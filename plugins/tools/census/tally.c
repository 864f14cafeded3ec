#include "tools/census/tally.h"

enum { FIRST_SLOTS = 64 };

static uint32_t *find_slot(const Tally *tally, const char *code)
{
    uint64_t hash = 0;
    for (const char *next = code; *next; next++)
        hash = (hash + (uint8_t)*next) * UINT64_C(0x9E3779B97F4A7C15);
    for (size_t i = (size_t)(hash >> 32);; i++) {
        uint32_t *slot = &tally->slots.at[i & (tally->slots.count - 1)];
        if (!*slot || strcmp(tally->kinds.at[*slot - 1].code, code) == 0)
            return slot;
    }
}

static void fill_slots(const Tally *tally)
{
    memset(tally->slots.at, 0, tally->slots.count * sizeof *tally->slots.at);
    for (uint32_t i = 0; i < tally->kinds.count; i++)
        *find_slot(tally, tally->kinds.at[i].code) = i + 1;
}

Kind *tally_find(const Tally *tally, const char *code)
{
    const uint32_t slot = tally->kinds.count ? *find_slot(tally, code) : 0;
    return slot ? &tally->kinds.at[slot - 1] : NULL;
}

Kind *tally_enter(Tally *tally, const char *code)
{
    Kind *known = tally_find(tally, code);
    if (known)
        return known;
    if (2 * tally->kinds.count >= tally->slots.count) {
        const size_t count = tally->slots.count ? 2 * tally->slots.count : FIRST_SLOTS;
        if (!LIST_RESERVE(&tally->slots, count))
            return NULL;
        tally->slots.count = count;
        fill_slots(tally);
    }
    const size_t index = tally->kinds.count;
    Kind *kind = LIST_RESERVE(&tally->kinds, index + 1) ? tally->kinds.at + index : NULL;
    char *copy = kind ? strdup(code) : NULL;
    if (!copy)
        return NULL;
    *kind = (Kind){.code = copy};
    *find_slot(tally, code) = (uint32_t)++tally->kinds.count;
    return kind;
}

void kind_add_sample(Kind *kind, uint64_t sample)
{
    unsigned place = kind->sample_count;
    while (place > 0 && kind->samples[place - 1] > sample)
        place--;
    if (place == MAX_SAMPLES || (place > 0 && kind->samples[place - 1] == sample))
        return;
    kind->sample_count += kind->sample_count < MAX_SAMPLES;
    for (unsigned i = kind->sample_count - 1; i > place; i--)
        kind->samples[i] = kind->samples[i - 1];
    kind->samples[place] = sample;
}

bool tally_add(Tally *tally, const char *code, uint64_t sample)
{
    Kind *kind = tally_enter(tally, code);
    if (!kind)
        return false;
    kind->count++;
    kind_add_sample(kind, sample);
    return true;
}

/* Enters all of the other's kinds or none. */
static bool enter_kinds(Tally *tally, const Tally *other)
{
    const size_t before = tally->kinds.count;
    size_t done = 0;
    while (done < other->kinds.count && tally_enter(tally, other->kinds.at[done].code))
        done++;
    while (done < other->kinds.count && tally->kinds.count > before) {
        char *code = tally->kinds.at[--tally->kinds.count].code;
        *find_slot(tally, code) = 0;
        free(code);
    }
    return done == other->kinds.count;
}

bool tally_merge(Tally *tally, const Tally *other)
{
    if (!enter_kinds(tally, other))
        return false;
    for (size_t i = 0; i < other->kinds.count; i++) {
        const Kind *from = &other->kinds.at[i];
        Kind *to = tally_find(tally, from->code);
        to->count += from->count;
        for (unsigned sample = 0; sample < from->sample_count; sample++)
            kind_add_sample(to, from->samples[sample]);
    }
    return true;
}

uint64_t tally_total(const Tally *tally)
{
    uint64_t total = 0;
    for (size_t i = 0; i < tally->kinds.count; i++)
        total += tally->kinds.at[i].count;
    return total;
}

static int compare_kinds(const void *first, const void *second)
{
    const Kind *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(b->code, a->code);
}

void tally_sort(Tally *tally)
{
    if (tally->kinds.count == 0)
        return;
    qsort(tally->kinds.at, tally->kinds.count, sizeof *tally->kinds.at, compare_kinds);
    fill_slots(tally);
}

void tally_free(Tally *tally)
{
    for (size_t i = 0; i < tally->kinds.count; i++)
        free(tally->kinds.at[i].code);
    free(tally->kinds.at);
    free(tally->slots.at);
    *tally = (Tally){0};
}
