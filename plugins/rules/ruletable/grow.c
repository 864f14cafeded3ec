/* Turning a list of transitions into a decision tree, which answers in one load for each input
 * however long the list is.
 *
 * The tree is made a level at a time. A node stands for the set of transitions that the inputs so
 * far allow, and paths that leave the same set share a node. Some tables have no small tree, so
 * the work is limited; those keep their list. */
#include "intern.h"
#include "lookup.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 1 << 22, MAX_LEVEL_WORDS = 1 << 21, MAX_WORK = 1 << 26 };

typedef struct Grower {
    XgHost *host;
    const Lookup *lookup;
    uint32_t *tree;
    size_t entries;
    uint64_t work;     /* words handled */
    uint64_t *allowed; /* a set of transitions in the making */
    uint64_t *certain; /* those that allow any state at every later input */
} Grower;

static void find_certain(Grower *grower, unsigned input)
{
    const Lookup *lookup = grower->lookup;
    memset(grower->certain, 0xFF, lookup->words * sizeof *grower->certain);
    for (unsigned later = input + 1; later < lookup->inputs; later++)
        for (unsigned state = 0; state < lookup->states; state++)
            for (size_t word = 0; word < lookup->words; word++)
                grower->certain[word] &= lookup_accepts(lookup, later, state)[word];
}

/* Makes `allowed` the transitions in both sets, up to the first that is certain to match: those
 * after it can never win, and dropping them lets more paths meet. Returns that one's number. */
static size_t narrow(Grower *grower, const uint64_t *before, const uint64_t *accepts)
{
    size_t words = grower->lookup->words;
    for (size_t word = 0;; word++) {
        grower->allowed[word] = before[word] & accepts[word];
        uint64_t certain = grower->allowed[word] & grower->certain[word];
        if (certain != 0) {
            grower->allowed[word] &= certain ^ (certain - 1);
            memset(grower->allowed + word + 1, 0, (words - word - 1) * sizeof *grower->allowed);
            return 64 * word + (size_t)__builtin_ctzll(certain);
        }
    }
}

/* Appends a level's nodes to the tree, and collects those of the next. XG_FULL past a limit. */
static XgStatus grow_level(Grower *grower, unsigned input, const Interner *level, Interner *next)
{
    const Lookup *lookup = grower->lookup;
    size_t added = (size_t)level->count * lookup->states;
    size_t end = grower->entries + added;
    grower->work += (uint64_t)added * lookup->words;
    if (added == 0 || end > MAX_ENTRIES || grower->work > MAX_WORK)
        return XG_FULL;
    uint32_t *tree = realloc(grower->tree, end * sizeof *tree);
    if (!tree)
        return XG_FULL;
    grower->tree = tree;
    find_certain(grower, input);
    for (uint32_t node = 0; node < level->count; node++) {
        if (grower->host->cancelled(grower->host))
            return XG_CANCELLED;
        for (unsigned state = 0; state < lookup->states; state++) {
            size_t winner =
                narrow(grower, intern_key(level, node), lookup_accepts(lookup, input, state));
            if (input + 1 == lookup->inputs) {
                tree[grower->entries++] = lookup->results[winner];
                continue;
            }
            uint32_t child = intern(next, grower->allowed);
            if (child == NO_KEY || next->count * lookup->words > MAX_LEVEL_WORDS)
                return XG_FULL;
            tree[grower->entries++] = (uint32_t)end + child * lookup->states;
        }
    }
    return XG_OK;
}

static XgStatus grow_levels(Grower *grower)
{
    size_t words = grower->lookup->words;
    Interner level = {.words = words};
    memset(grower->allowed, 0xFF, words * sizeof *grower->allowed);
    XgStatus status = intern(&level, grower->allowed) == NO_KEY ? XG_FULL : XG_OK;
    for (unsigned input = 0; input < grower->lookup->inputs && status == XG_OK; input++) {
        Interner next = {.words = words};
        status = grow_level(grower, input, &level, &next);
        intern_free(&level);
        level = next;
    }
    intern_free(&level);
    return status;
}

XgStatus grow_tree(XgHost *host, Lookup *lookup)
{
    uint64_t *sets = calloc(2 * lookup->words, sizeof *sets);
    if (!sets)
        return XG_FULL;
    Grower grower = {host, lookup, .allowed = sets, .certain = sets + lookup->words};
    XgStatus status = grow_levels(&grower);
    free(sets);
    if (status != XG_OK) {
        free(grower.tree);
        return status == XG_FULL ? XG_OK : status;
    }
    free(lookup->accepts);
    free(lookup->results);
    lookup->accepts = NULL;
    lookup->results = NULL;
    lookup->tree = grower.tree;
    lookup->root = 0;
    lookup->entries = grower.entries;
    return XG_OK;
}
