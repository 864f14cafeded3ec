#include "transitions.h"

#include <assert.h>
#include <stdlib.h>

/* The second keeps Lookup.accepts within 72 MiB. */
enum { MAX_TRANSITIONS = 1 << 20, MAX_TRANSITIONS_TIMES_STATES = 1 << 26 };

XgStatus transitions_begin(Transitions *list, unsigned states, unsigned inputs, Symmetry symmetry)
{
    *list = (Transitions){states, inputs, symmetry, .sets.words = SET_WORDS};
    uint64_t all[SET_WORDS] = {0};
    for (unsigned state = 0; state < states; state++) {
        uint64_t one[SET_WORDS] = {0};
        one[state / 64] = UINT64_C(1) << state % 64;
        all[state / 64] |= one[state / 64];
        if (intern(&list->sets, one) == NO_KEY)
            return XG_FULL;
    }
    return intern(&list->sets, all) == NO_KEY ? XG_FULL : XG_OK;
}

static XgStatus append(Transitions *list, Transition transition)
{
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        Transition *items = realloc(list->items, capacity * sizeof *items);
        if (!items)
            return XG_FULL;
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = transition;
    return XG_OK;
}

static int compare_sets(const void *first, const void *second)
{
    return *(const uint16_t *)first - *(const uint16_t *)second;
}

static void swap(uint16_t *first, uint16_t *second)
{
    uint16_t kept = *first;
    *first = *second;
    *second = kept;
}

/* Steps to the next distinct order, as a dictionary has them. False after the last. */
static bool next_order(uint16_t *ring, unsigned size)
{
    unsigned tail = size - 1;
    while (tail > 0 && ring[tail - 1] >= ring[tail])
        tail--;
    if (tail == 0)
        return false;
    unsigned larger = size - 1;
    while (ring[larger] <= ring[tail - 1])
        larger--;
    swap(&ring[tail - 1], &ring[larger]);
    for (unsigned last = size - 1; tail < last; tail++, last--)
        swap(&ring[tail], &ring[last]);
    return true;
}

static XgStatus add_permuted(Transitions *list, Transition transition)
{
    uint16_t *ring = transition.sets + 1;
    qsort(ring, list->inputs - 1, sizeof *ring, compare_sets);
    XgStatus status = append(list, transition);
    while (status == XG_OK && next_order(ring, list->inputs - 1))
        status = append(list, transition);
    return status;
}

static XgStatus add_turned(Transitions *list, Transition transition, bool mirrored)
{
    unsigned size = list->inputs - 1;
    XgStatus status = XG_OK;
    for (unsigned turn = 0; turn < size && status == XG_OK; turn += size / list->symmetry.turns) {
        Transition turned = transition;
        for (unsigned i = 0; i < size; i++)
            turned.sets[1 + i] = transition.sets[1 + (turn + (mirrored ? size - i : i)) % size];
        status = append(list, turned);
    }
    return status;
}

XgStatus transitions_add(Transitions *list, const Scanner *scanner, Transition transition)
{
    XgStatus status = list->symmetry.permute ? add_permuted(list, transition)
                                             : add_turned(list, transition, false);
    if (status == XG_OK && list->symmetry.reflect)
        status = add_turned(list, transition, true);
    size_t most = MAX_TRANSITIONS_TIMES_STATES / list->states;
    if (most > MAX_TRANSITIONS)
        most = MAX_TRANSITIONS;
    if (list->count > most)
        return FAULT(scanner,
                     "the table is too large: with its symmetries and repeated variables written "
                     "out, it has over %zu transitions",
                     most);
    return status;
}

/* Fills in one word of each state's bits for an input. */
static void fill_word(const Transitions *list, unsigned input, size_t word, Lookup *lookup)
{
    uint64_t by_state[XG_MAX_STATES] = {0};
    uint64_t any_state = 0;
    for (size_t i = 64 * word; i < 64 * (word + 1) && i < list->count; i++) {
        uint64_t bit = UINT64_C(1) << i % 64;
        uint16_t number = list->items[i].sets[input];
        if (number == list->states) {
            any_state |= bit;
            continue;
        }
        const uint64_t *set = intern_key(&list->sets, number);
        for (unsigned part = 0; part < SET_WORDS; part++)
            for (uint64_t states = set[part]; states != 0; states &= states - 1)
                by_state[64 * part + (unsigned)__builtin_ctzll(states)] |= bit;
    }
    for (unsigned state = 0; state < list->states; state++)
        lookup_accepts(lookup, input, state)[word] = by_state[state] | any_state;
}

XgStatus transitions_finish(Transitions *list, XgHost *host, Lookup *lookup)
{
    for (unsigned state = 0; state < list->states; state++) {
        Transition unchanged = {{(uint16_t)state}, (uint8_t)state};
        for (unsigned input = 1; input < list->inputs; input++)
            unchanged.sets[input] = (uint16_t)list->states;
        if (append(list, unchanged) != XG_OK)
            return XG_FULL;
    }
    lookup->words = (list->count + 63) / 64;
    assert(list->inputs * list->states * lookup->words != 0);
    lookup->accepts = calloc(list->inputs * list->states * lookup->words, sizeof(uint64_t));
    lookup->results = malloc(list->count);
    if (!lookup->accepts || !lookup->results)
        return XG_FULL;
    for (size_t i = 0; i < list->count; i++)
        lookup->results[i] = list->items[i].result;
    for (size_t word = 0; word < lookup->words; word++) {
        if (host->cancelled(host))
            return XG_CANCELLED;
        for (unsigned input = 0; input < list->inputs; input++)
            fill_word(list, input, word, lookup);
    }
    return XG_OK;
}

void transitions_free(Transitions *list)
{
    intern_free(&list->sets);
    free(list->items);
}
