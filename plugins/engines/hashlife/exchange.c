#include "exchange.h"

#include <stdlib.h>

enum { FIRST_LEDGER_SIZE = 256, POLL_INTERVAL = 256 };

/* The key is the node when loading, and the ref with its table when storing. 0 is a free entry. */
typedef struct LedgerEntry {
    uint64_t key;
    union {
        const XgNode *node;
        Ref ref;
    };
} LedgerEntry;

typedef struct Copy {
    XgHost *host;
    const Space *space;
    Maker *maker;     /* when loading */
    XgBuilder *cells; /* when storing */
    Ledger *ledger;
    XgStatus status;
    bool out_of_memory;
} Copy;

void ledger_clear(Ledger *ledger)
{
    free(ledger->entries);
    *ledger = (Ledger){0};
}

/* The entry with this key, or the free one where it belongs. */
static LedgerEntry *ledger_place(const Ledger *ledger, uint64_t key)
{
    size_t index = hash_scramble(key) & (ledger->size - 1);
    while (ledger->entries[index].key && ledger->entries[index].key != key)
        index = (index + 1) & (ledger->size - 1);
    return &ledger->entries[index];
}

static const LedgerEntry *ledger_find(const Ledger *ledger, uint64_t key)
{
    const LedgerEntry *entry = ledger->size ? ledger_place(ledger, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

static bool ledger_add(Ledger *ledger, LedgerEntry entry)
{
    if (ledger->count >= ledger->size / 4 * 3) {
        Ledger larger = {NULL, ledger->count, ledger->size ? 2 * ledger->size : FIRST_LEDGER_SIZE};
        larger.entries = calloc(larger.size, sizeof entry);
        if (!larger.entries)
            return false;
        for (size_t i = 0; i < ledger->size; i++)
            if (ledger->entries[i].key)
                *ledger_place(&larger, ledger->entries[i].key) = ledger->entries[i];
        free(ledger->entries);
        *ledger = larger;
    }
    *ledger_place(ledger, entry.key) = entry;
    ledger->count++;
    return true;
}

static void record(Copy *copy, LedgerEntry entry)
{
    if (!ledger_add(copy->ledger, entry)) {
        copy->out_of_memory = true;
        copy->status = XG_FULL;
    } else if (copy->ledger->count % POLL_INTERVAL == 0 && copy->host->cancelled(copy->host)) {
        copy->status = XG_CANCELLED;
    }
}

static Twins twins_below(const Copy *copy, Twins twins, unsigned quadrant)
{
    if (!twins.node)
        return twins;
    return (Twins){copy->host->child(twins.node, quadrant),
                   node_at(copy->space, twins.ref)->quad[quadrant]};
}

static Twins usable_precedent(const Space *space, const Precedent *precedent, unsigned level)
{
    return precedent->era == space->era && precedent->level == level ? precedent->root : (Twins){0};
}

/* ---- Loading ---- */

/* The square at (x, y) in a host leaf. */
static Ref load_cells(Maker *maker, const uint32_t *rows, unsigned planes, unsigned x, unsigned y,
                      unsigned level)
{
    const Space *space = maker->space;
    if (level == space->leaves->level) {
        uint32_t leaf[BIT_LEAF_WORDS];
        space->leaves->pack(rows, planes, x, y, leaf);
        return intern_leaf(maker, leaf, leaf_hash(space, leaf));
    }
    const unsigned half = 1U << (level - 1);
    Ref quad[4];
    for (unsigned i = 0; i < 4; i++) {
        quad[i] = load_cells(maker, rows, planes, x + i % 2 * half, y + i / 2 * half, level - 1);
        if (quad[i] == NO_REF)
            return NO_REF;
    }
    return make_node(maker, quad, tree_kind(space, level));
}

static Ref load_square(Copy *copy, const XgNode *node, unsigned level, Twins before)
{
    if (!node)
        return EMPTY;
    if (node == before.node)
        return before.ref;
    const LedgerEntry *known = ledger_find(copy->ledger, (uintptr_t)node);
    if (known)
        return known->ref;
    Ref ref = NO_REF;
    if (level == XG_LEAF_LEVEL) {
        unsigned planes = 0;
        const uint32_t *rows = copy->host->leaf_rows(node, &planes);
        ref = load_cells(copy->maker, rows, planes, 0, 0, level);
    } else {
        Ref quad[4];
        for (unsigned i = 0; i < 4; i++) {
            quad[i] = load_square(copy, copy->host->child(node, i), level - 1,
                                  twins_below(copy, before, i));
            if (copy->status != XG_OK)
                return NO_REF;
        }
        ref = make_node(copy->maker, quad, tree_kind(copy->space, level));
    }
    if (ref == NO_REF)
        copy->status = XG_FULL;
    else
        record(copy, (LedgerEntry){.key = (uintptr_t)node, .ref = ref});
    return ref;
}

XgStatus exchange_load(XgHost *host, Maker *maker, Precedent *precedent, Ledger *ledger,
                       const XgNode *root, bool *out_of_memory)
{
    Space *space = maker->space;
    Copy copy = {.host = host, .space = space, .maker = maker, .ledger = ledger};
    const unsigned level = root ? host->level(root) : XG_LEAF_LEVEL + 1;
    const Ref ref = load_square(&copy, root, level, usable_precedent(space, precedent, level));
    *out_of_memory = copy.out_of_memory;
    if (copy.status == XG_OK) {
        space->root = (Tree){ref, level};
        *precedent = (Precedent){{root, ref}, level, space->era};
    }
    return copy.status;
}

/* ---- Storing ---- */

static void store_cells(const Space *space, Ref ref, unsigned x, unsigned y, unsigned level,
                        uint32_t *rows)
{
    if (ref == EMPTY)
        return;
    if (level == space->leaves->level) {
        space->leaves->unpack(leaf_at(space, ref), x, y, rows);
        return;
    }
    const unsigned half = 1U << (level - 1);
    for (unsigned i = 0; i < 4; i++)
        store_cells(space, node_at(space, ref)->quad[i], x + i % 2 * half, y + i / 2 * half,
                    level - 1, rows);
}

OWN_FRAME const XgNode *store_leaf(const Copy *copy, Ref ref)
{
    const unsigned planes = copy->space->leaves == &byte_leaves ? XG_MAX_PLANES : 1;
    uint32_t rows[XG_MAX_PLANES * XG_LEAF_SIDE];
    memset(rows, 0, planes * sizeof(uint32_t[XG_LEAF_SIDE]));
    store_cells(copy->space, ref, 0, 0, XG_LEAF_LEVEL, rows);
    return copy->host->make_leaf(copy->cells, rows, planes);
}

static const XgNode *store_square(Copy *copy, Ref ref, unsigned level, Twins before)
{
    if (ref == EMPTY || copy->status != XG_OK)
        return NULL;
    if (ref == before.ref)
        return before.node;
    const uint64_t key = (uint64_t)ref << 1 | (level == copy->space->leaves->level);
    const LedgerEntry *known = ledger_find(copy->ledger, key);
    if (known)
        return known->node;
    const XgNode *node = NULL;
    if (level == XG_LEAF_LEVEL) {
        node = store_leaf(copy, ref);
    } else {
        const XgNode *children[4];
        for (unsigned i = 0; i < 4; i++)
            children[i] = store_square(copy, node_at(copy->space, ref)->quad[i], level - 1,
                                       twins_below(copy, before, i));
        if (copy->status != XG_OK)
            return NULL;
        node = copy->host->make_node(copy->cells, children);
    }
    if (node)
        record(copy, (LedgerEntry){.key = key, .node = node});
    else
        copy->status = copy->host->status(copy->cells);
    return node;
}

XgStatus exchange_store(XgHost *host, const Space *space, Precedent *precedent, XgBuilder *cells)
{
    Ledger ledger = {0};
    Copy copy = {.host = host, .space = space, .cells = cells, .ledger = &ledger};
    const Tree root = space->root;
    const XgNode *node =
        store_square(&copy, root.ref, root.level, usable_precedent(space, precedent, root.level));
    ledger_clear(&ledger);
    *precedent = (Precedent){0};
    if (copy.out_of_memory)
        host->fail(host, "out of memory");
    if (copy.status == XG_OK)
        copy.status = host->put_root(cells, node);
    if (copy.status == XG_OK)
        *precedent = (Precedent){{node, root.ref}, root.level, space->era};
    return copy.status;
}
