#include "run/settle.h"

#include "run/universe.h"

enum { SPAN = SETTLE_REACH + SETTLE_PROOF };

static XgStatus count_populations(Universe *universe, Task *task, unsigned long counts[SPAN],
                                  Pattern **onward)
{
    mpz_t one;
    mpz_init_set_ui(one, 1);
    XgStatus status = XG_OK;
    for (unsigned i = 0; i < SPAN && status == XG_OK; i++) {
        Pattern *now = NULL;
        status = universe_snapshot(universe, task, &now);
        if (status != XG_OK)
            break;
        counts[i] = mpz_get_ui(now->population); /* the low bits tell a change well enough */
        if (i == SETTLE_REACH)
            *onward = pattern_retain(now);
        pattern_release(now);
        status = universe_advance(universe, one, task);
    }
    mpz_clear(one);
    return status;
}

static Settling find_cycle(const unsigned long counts[SPAN])
{
    for (unsigned period = 1; period <= SETTLE_MAX_PERIOD; period++) {
        unsigned first = SPAN - period;
        while (first > 0 && counts[first - 1] == counts[first - 1 + period])
            first--;
        if (first <= SETTLE_REACH)
            return (Settling){.found = true, .after = first, .period = period};
    }
    return (Settling){0};
}

XgStatus settle_look_ahead(Host *host, const char *engine, Pattern *pattern, Task *task,
                           Settling *settling, Pattern **onward)
{
    Universe *universe = NULL;
    XgStatus status = universe_open(host, engine, pattern, task, &universe);
    if (status != XG_OK)
        return status;
    unsigned long counts[SPAN];
    status = count_populations(universe, task, counts, onward);
    universe_close(universe);
    if (status == XG_OK)
        *settling = find_cycle(counts);
    return status;
}
