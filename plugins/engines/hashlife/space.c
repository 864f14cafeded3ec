#include "space.h"

#include "collect.h"
#include <stdlib.h>

enum {
    SMALL_TABLE = 1 << 16, /* items: below this, growth costs more in overheads than in memory */
    CLEAR_SLICE = 1 << 18, /* slots */
    INDEX_SLICE = 1024     /* items */
};

bool space_init(Space *space, const LeafKind *leaves, uint64_t limit)
{
    space->leaves = leaves;
    space->limit = limit;
    space->root = (Tree){EMPTY, XG_LEAF_LEVEL + 1};
    return table_init(&space->tables[NODES], sizeof(Node)) &&
           table_init(&space->tables[LEAVES], leaves->words * sizeof(uint32_t));
}

void space_free(Space *space)
{
    for (TableName name = 0; name < TABLES; name++) {
        table_free(&space->tables[name]);
        free(space->upkeep.marks[name]);
    }
}

uint64_t space_memory(const Space *space)
{
    return table_memory(&space->tables[NODES]) + table_memory(&space->tables[LEAVES]);
}

uint8_t space_clock(const Space *space)
{
    uint64_t filled = 0;
    for (TableName name = 0; name < TABLES; name++) {
        const Table *table = &space->tables[name];
        filled += (table_used(table) - space->survivors[name]) * table_item_cost(table);
    }
    const uint64_t ticks = 1 + filled * STAMP_TICKS / (space->limit + 1);
    return (uint8_t)(ticks < STAMP_TICKS ? ticks : STAMP_TICKS);
}

/* ---- Making squares ---- */

ALWAYS_INLINE uint32_t any_bits(const uint32_t *words, size_t count)
{
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    return any;
}

uint64_t leaf_hash(const Space *space, const uint32_t *leaf)
{
    const unsigned words = space->leaves->words;
    if (words == SMALL_LEAF_WORDS)
        return any_bits(leaf, SMALL_LEAF_WORDS) ? hash_words(leaf, SMALL_LEAF_WORDS) | 1 : 0;
    uint64_t hash = 0;
    uint32_t any = 0;
    for (const uint32_t *block = leaf; block < leaf + words; block += LEAF_BLOCK_WORDS) {
        any |= any_bits(block, LEAF_BLOCK_WORDS);
        hash = hash * 3 + hash_words(block, LEAF_BLOCK_WORDS);
    }
    return any ? hash | 1 : 0;
}

Ref intern_leaf(Maker *maker, const uint32_t *leaf, uint64_t hash)
{
    enum { SMALL = SMALL_LEAF_WORDS * sizeof *leaf };
    if (!hash)
        return EMPTY;
    Table *table = &maker->space->tables[LEAVES];
    Reservation *reservation = &maker->reservations[LEAVES];
    Slot *slot = table_probe(&table->index, hash);
    const size_t size = table->item_size;
    return size == SMALL ? table_intern(table, reservation, leaf, SMALL, SMALL, hash, slot)
                         : table_intern(table, reservation, leaf, size, size, hash, slot);
}

Ref make_node(Maker *maker, const Ref quad[4], unsigned kind)
{
    const uint64_t hash = node_hash(quad, kind);
    const Index *index = &maker->space->tables[NODES].index;
    return hash ? intern_node(maker, quad, kind, hash, table_probe(index, hash)) : EMPTY;
}

void maker_unreserve(Maker *maker)
{
    for (TableName name = 0; name < TABLES; name++)
        table_unreserve(&maker->space->tables[name], &maker->reservations[name]);
}

/* ---- Upkeep ---- */

static bool grow_table(Space *space, TableName name)
{
    Table *table = &space->tables[name];
    const Table *other = &space->tables[name == NODES ? LEAVES : NODES];
    const uint64_t taken = other->capacity * table_item_cost(other);
    const uint64_t allowed =
        space->limit > taken ? (space->limit - taken) / table_item_cost(table) : 0;
    uint64_t wanted = (uint64_t)table->capacity * (table->capacity < SMALL_TABLE ? 4 : 2);
    wanted = wanted < allowed ? wanted : allowed;
    wanted = wanted < TABLE_MAX_CAPACITY ? wanted : TABLE_MAX_CAPACITY;
    if (wanted < (uint64_t)table->capacity + table->capacity / 8)
        return false;
    if (!table_resize(table, (uint32_t)wanted)) {
        /* The system's limit is lower than the user's. */
        space->limit = taken + table->capacity * table_item_cost(table);
        return false;
    }
    space->upkeep.stale[name] = true;
    upkeep_enter(&space->upkeep, STAGE_CLEAR);
    return true;
}

bool space_grow(Space *space)
{
    for (TableName name = 0; name < TABLES; name++) {
        const Table *table = &space->tables[name];
        if (table_used(table) == table->capacity && !grow_table(space, name))
            return false;
    }
    return true;
}

/* New pages are zero already. Writing to them here spreads their page faults over many slices. */
static void clear_slice(Space *space)
{
    Upkeep *upkeep = &space->upkeep;
    const Table *table = &space->tables[upkeep->table];
    const uint32_t end = upkeep->stale[upkeep->table] ? table->index.buckets * BUCKET_SLOTS : 0;
    const uint32_t count = upkeep_slice(upkeep, end, CLEAR_SLICE);
    memset((uint32_t *)table->slots.base + upkeep->cursor, 0, count * sizeof(Slot));
    upkeep_pass(upkeep, count, STAGE_INDEX);
}

static void index_slice(Space *space)
{
    Upkeep *upkeep = &space->upkeep;
    Table *table = &space->tables[upkeep->table];
    const uint32_t end = upkeep->stale[upkeep->table] ? table_used(table) : 0;
    const uint32_t count = upkeep_slice(upkeep, end, INDEX_SLICE);
    uint64_t hashes[INDEX_SLICE];
    for (uint32_t i = 0; i < count; i++) {
        const Ref ref = upkeep->cursor + i;
        hashes[i] = upkeep->table == LEAVES
                        ? leaf_hash(space, leaf_at(space, ref))
                        : node_hash(node_at(space, ref)->quad, node_at(space, ref)->kind);
    }
    if (count)
        table_index(table, upkeep->cursor, hashes, count);
    else
        upkeep->stale[upkeep->table] = false;
    upkeep_pass(upkeep, count, STAGE_DONE);
}

XgStatus space_settle(Space *space, XgHost *host)
{
    while (space->upkeep.stage != STAGE_DONE) {
        if (space->upkeep.stage == STAGE_INDEX)
            index_slice(space);
        else if (space->upkeep.stage == STAGE_CLEAR)
            clear_slice(space);
        else
            collect_slice(space);
        if (host->cancelled(host))
            return XG_CANCELLED;
    }
    return XG_OK;
}
