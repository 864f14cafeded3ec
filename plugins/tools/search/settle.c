/* A census costs as much as a few hundred generations, so one is taken only when the soup looks
 * settled: when the number of changing cells, sampled every 24 generations, repeats. That is only a
 * hint. The census decides, and where it sees a ship bound for something, the soup runs on. */
#include "tools/search/settle.h"

#include <math.h>

enum {
    SAMPLE_ROUNDS = 3,
    SAMPLE_GENERATIONS = SAMPLE_ROUNDS * ROUND_GENERATIONS,
    MAX_LAG = 32,
    /* Young soups seldom need long periods, and are watched only for the shortest. */
    YOUNG_SAMPLES = 64,
    /* The population is counted after so many samples, and whenever so many cells are changing. */
    POPULATION_SAMPLES = 128,
    BUSY_CELLS = SETTLE_MAX_POPULATION / 4,
    CENSUS_BUDGET = 1 << 19,
    LONGEST_WAIT_SHIFT = 12
};

typedef struct Rhythm {
    uint32_t samples[MAX_LAG]; /* the latest first */
    uint32_t repeats[MAX_LAG]; /* how many in a row have equalled the one so many before */
} Rhythm;

bool settler_open(Settler *settler, const XgRule *rule, Simd simd)
{
    *settler = (Settler){plane_new(rule, simd), census_new((PhasedRule){rule, 0}), {0}};
    return settler->plane && settler->census;
}

void settler_close(Settler *settler)
{
    plane_free(settler->plane);
    census_free(settler->census);
    free(settler->cells.at);
}

/* Whether the samples have gone through some cycle twice, and one sample more. */
static bool rhythm_repeats(Rhythm *rhythm, uint32_t sample, unsigned lags)
{
    unsigned found = sample == 0;
    for (unsigned i = 0; i < lags; i++) {
        rhythm->repeats[i] = rhythm->samples[i] == sample ? rhythm->repeats[i] + 1 : 0;
        found |= rhythm->repeats[i] > i + 1;
    }
    for (unsigned i = lags; i-- > 1;)
        rhythm->samples[i] = rhythm->samples[i - 1];
    rhythm->samples[0] = sample;
    return found;
}

/* XG_DECLINED if the soup is not proved to have settled. */
static XgStatus take_census(Settler *settler, unsigned horizon)
{
    if (!plane_read(settler->plane, &settler->cells))
        return XG_FULL;
    const XgStatus status = census_take(settler->census, points_of(&settler->cells),
                                        (Effort){horizon, CENSUS_BUDGET, NULL});
    return status == XG_OK && !census_is_final(settler->census) ? XG_DECLINED : status;
}

/* The longer that a soup keeps a rhythm and yet fails the census, the longer its period must be. */
static unsigned horizon_after(unsigned failures)
{
    unsigned horizon = CENSUS_FIRST_HORIZON;
    for (unsigned i = 0; i < failures / 2 && horizon < CENSUS_LAST_HORIZON; i++)
        horizon *= CENSUS_HORIZON_FACTOR;
    return horizon;
}

/* The samples to let pass after a census that failed. */
static unsigned wait_after(const Census *census, unsigned *failures)
{
    if (census->unsettled == 0)
        return (unsigned)fmin(census->meeting.end, SETTLE_MAX_GENERATIONS) / SAMPLE_GENERATIONS;
    const unsigned shift = *failures < 4 ? *failures : 2 * *failures - 4;
    ++*failures;
    return (1U << (shift < LONGEST_WAIT_SHIFT ? shift : LONGEST_WAIT_SHIFT)) - 1;
}

XgStatus settle_soup(Settler *settler, const uint32_t rows[SOUP_ROWS], const atomic_bool *stop)
{
    if (!plane_load(settler->plane, rows, SOUP_ROWS))
        return XG_FULL;
    Rhythm rhythm = {{0}, {0}};
    unsigned failures = 0, wait = 0;
    for (unsigned sample = 1; sample <= SETTLE_MAX_GENERATIONS / SAMPLE_GENERATIONS; sample++) {
        uint32_t changed;
        if (!plane_advance(settler->plane, SAMPLE_ROUNDS, &changed))
            return XG_FULL;
        if (atomic_load_explicit(stop, memory_order_relaxed))
            return XG_CANCELLED;
        if ((sample % POPULATION_SAMPLES == 0 || changed > BUSY_CELLS) &&
            plane_population(settler->plane) > SETTLE_MAX_POPULATION)
            return XG_DECLINED;
        if (!rhythm_repeats(&rhythm, changed, sample < YOUNG_SAMPLES ? 1 : MAX_LAG)) {
            failures = wait = 0;
        } else if (wait > 0) {
            wait--;
        } else {
            const XgStatus status = take_census(settler, horizon_after(failures));
            if (status != XG_DECLINED)
                return status;
            wait = wait_after(settler->census, &failures);
        }
    }
    return take_census(settler, CENSUS_LAST_HORIZON);
}
