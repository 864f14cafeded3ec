#include "lookups.h"

enum { AHEAD = 16 }; /* look-ups between asking for a node and reading it */

ALWAYS_INLINE void find_slot(const Index *index, const Node *nodes, Lookup *lookup)
{
    lookup->slot = table_probe(index, lookup->hash);
    prefetch_node(&nodes[table_read(index, lookup->slot)]);
}

bool lookups_finish(Maker *maker, Lookup *first, const Lookup *end, unsigned kind)
{
    const Index index = maker->space->tables[NODES].index;
    const Node *nodes = node_at(maker->space, EMPTY);
    Lookup *ahead = first;
    while (ahead < end && ahead - first < AHEAD)
        find_slot(&index, nodes, ahead++);
    for (const Lookup *lookup = first; lookup < end; lookup++) {
        if (ahead < end)
            find_slot(&index, nodes, ahead++);
        Ref ref = table_read(&index, lookup->slot);
        if (memcmp(nodes[ref].quad, lookup->quad, sizeof lookup->quad) != 0 ||
            nodes[ref].kind != kind) {
            ref = intern_node(maker, lookup->quad, kind, lookup->hash, lookup->slot);
            if (ref == NO_REF)
                return false;
        }
        *lookup->answer = ref;
    }
    return true;
}

bool intern_leaves(Maker *maker, const uint32_t *leaves, unsigned count, Ref *refs)
{
    const Space *space = maker->space;
    const Index *index = &space->tables[LEAVES].index;
    const size_t words = space->leaves->words;
    uint64_t hashes[MAX_LEAF_BATCH];
    for (unsigned i = 0; i < count; i++) {
        hashes[i] = leaf_hash(space, leaves + i * words);
        __builtin_prefetch(table_home(index, hashes[i]));
    }
    for (unsigned i = 0; i < count; i++)
        prefetch_leaf(space, table_read(index, table_probe(index, hashes[i])));
    for (unsigned i = 0; i < count; i++) {
        refs[i] = intern_leaf(maker, leaves + i * words, hashes[i]);
        if (refs[i] == NO_REF)
            return false;
    }
    return true;
}
