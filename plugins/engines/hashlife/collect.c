/* The collector marks the root, then nodes with their results from the most lately used back,
 * until they take a set share of the memory. Survivors that lie beyond their own number are copied
 * into the holes below it, and the index, which has to be made again anyway, meanwhile records
 * where each went. The originals stay until all is renumbered, so the root's tree is whole between
 * any two slices. */
#include "collect.h"

#include <stdlib.h>

enum {
    SLICE = 4096,
    /* Sixteenths of the limit. */
    KEEP_RECENT = 6,
    KEEP_AT_MOST = 14,
    LEAST_SHARE = 1 /* of the free memory, for either table */
};

static bool is_marked(const Upkeep *upkeep, TableName name, Ref ref)
{
    return upkeep->marks[name][ref / 64] >> ref % 64 & 1;
}

static void set_mark(Upkeep *upkeep, TableName name, Ref ref)
{
    upkeep->marks[name][ref / 64] |= UINT64_C(1) << ref % 64;
    upkeep->live[name]++;
}

static TableName table_below(const Node *node)
{
    return node->kind & KIND_OF_LEAVES ? LEAVES : NODES;
}

static uint64_t live_bytes(const Space *space)
{
    return space->upkeep.live[NODES] * table_item_cost(&space->tables[NODES]) +
           space->upkeep.live[LEAVES] * table_item_cost(&space->tables[LEAVES]);
}

static bool exceeds(const Space *space, unsigned sixteenths)
{
    return live_bytes(space) > space->limit / 16 * sixteenths ||
           space->upkeep.live[NODES] > TABLE_MAX_CAPACITY / 16 * sixteenths ||
           space->upkeep.live[LEAVES] > TABLE_MAX_CAPACITY / 16 * sixteenths;
}

bool space_collect(Space *space, bool forget)
{
    Upkeep *upkeep = &space->upkeep;
    for (TableName name = 0; name < TABLES; name++) {
        free(upkeep->marks[name]);
        upkeep->marks[name] = calloc(table_used(&space->tables[name]) / 64 + 1, sizeof(uint64_t));
        if (!upkeep->marks[name])
            return false;
        upkeep->live[name] = 0;
        set_mark(upkeep, name, EMPTY);
    }
    upkeep->stamp = STAMP_PINNED;
    upkeep->hole = 0;
    upkeep->crowded = false;
    upkeep->forget = forget;
    upkeep_enter(upkeep, STAGE_MARK_ROOT);
    return true;
}

/* ---- Marking ---- */

/* False if the budget ran out. A node is marked after all below it, so trying again goes on from
 * the same place. */
static bool mark(Space *space, TableName name, Ref ref, unsigned *budget)
{
    if (is_marked(&space->upkeep, name, ref))
        return true;
    if (name == NODES) {
        const Node *node = node_at(space, ref);
        for (unsigned i = 0; i < 4; i++)
            if (!mark(space, table_below(node), node->quad[i], budget))
                return false;
    }
    if (*budget == 0)
        return false;
    --*budget;
    set_mark(&space->upkeep, name, ref);
    return true;
}

static void mark_root_slice(Space *space)
{
    unsigned budget = SLICE;
    if (mark(space, NODES, space->root.ref, &budget))
        upkeep_enter(&space->upkeep, space->upkeep.forget ? STAGE_MOVE : STAGE_MARK_RECENT);
}

static bool mark_with_result(Space *space, Ref ref, unsigned *budget)
{
    const Node *node = node_at(space, ref);
    const Ref result = atomic_load_explicit(&node->result, memory_order_relaxed);
    return quad_is_empty(node->quad) ||
           (mark(space, NODES, ref, budget) &&
            (result >= BUSY || mark(space, table_below(node), result, budget)));
}

/* Passes over the nodes once for each stamp, from the last made to the first. */
static void mark_recent_slice(Space *space)
{
    Upkeep *upkeep = &space->upkeep;
    const uint32_t used = table_used(&space->tables[NODES]);
    const unsigned share = upkeep->stamp == STAMP_PINNED ? KEEP_AT_MOST : KEEP_RECENT;
    unsigned budget = SLICE / 4;
    for (uint32_t left = upkeep_slice(upkeep, used, SLICE); left; left--, upkeep->cursor++) {
        const Ref ref = used - 1 - upkeep->cursor;
        if (atomic_load_explicit(&node_at(space, ref)->stamp, memory_order_relaxed) !=
            upkeep->stamp)
            continue;
        if (exceeds(space, share)) {
            upkeep_enter(upkeep, STAGE_MOVE);
            return;
        }
        if (!mark_with_result(space, ref, &budget))
            return;
    }
    if (upkeep->cursor < used)
        return;
    if (upkeep->stamp == 0) {
        upkeep_enter(upkeep, STAGE_MOVE);
        return;
    }
    upkeep->cursor = 0;
    upkeep->stamp = upkeep->stamp == STAMP_PINNED ? space_clock(space) : upkeep->stamp - 1;
}

/* ---- Compacting ---- */

static void move_slice(Space *space)
{
    Upkeep *upkeep = &space->upkeep;
    const TableName name = upkeep->table;
    const Table *table = &space->tables[name];
    char *items = table->items.base;
    uint32_t *moved_to = table->slots.base;
    const uint32_t count = upkeep_slice(upkeep, table_used(table) - upkeep->live[name], SLICE);
    const Ref first = upkeep->live[name] + upkeep->cursor;
    for (Ref ref = first; ref < first + count; ref++) {
        if (!is_marked(upkeep, name, ref))
            continue;
        while (is_marked(upkeep, name, upkeep->hole))
            upkeep->hole++;
        memcpy(items + upkeep->hole * table->item_size, items + ref * table->item_size,
               table->item_size);
        moved_to[ref] = upkeep->hole++;
    }
    if (count == 0)
        upkeep->hole = 0;
    upkeep_pass(upkeep, count, STAGE_RENUMBER);
}

static Ref new_ref(const Space *space, TableName name, Ref ref)
{
    const uint32_t *moved_to = space->tables[name].slots.base;
    return ref < space->upkeep.live[name] ? ref : moved_to[ref];
}

static void renumber(const Space *space, Node *node)
{
    const TableName below = table_below(node);
    for (unsigned i = 0; i < 4; i++)
        node->quad[i] = new_ref(space, below, node->quad[i]);
    const Ref result = atomic_load_explicit(&node->result, memory_order_relaxed);
    const bool kept = result < BUSY && is_marked(&space->upkeep, below, result);
    atomic_store_explicit(&node->result, kept ? new_ref(space, below, result) : UNKNOWN,
                          memory_order_relaxed);
    node_stamp(node, 0);
}

/* Divides the free memory between the tables in the proportion in which they filled since the last
 * collection, because a pattern's needs change as it runs. */
static void share_out(Space *space)
{
    const uint64_t live = live_bytes(space);
    const double spare = space->limit > live ? (double)(space->limit - live) : 0;
    double filled[TABLES];
    for (TableName name = 0; name < TABLES; name++) {
        const Table *table = &space->tables[name];
        filled[name] =
            (double)((table_used(table) - space->survivors[name] + 1) * table_item_cost(table));
    }
    for (TableName name = 0; name < TABLES; name++) {
        Table *table = &space->tables[name];
        const double recent = filled[name] / (filled[NODES] + filled[LEAVES]);
        const double share = (LEAST_SHARE + (16 - TABLES * LEAST_SHARE) * recent) / 16;
        const uint32_t survivors = space->upkeep.live[name];
        double capacity = survivors + spare * share / (double)table_item_cost(table);
        capacity = capacity < TABLE_MAX_CAPACITY ? capacity : TABLE_MAX_CAPACITY;
        capacity = capacity > TABLE_MIN_CAPACITY ? capacity : TABLE_MIN_CAPACITY;
        /* If the system refuses, the old capacity serves. */
        table_resize(table, (uint32_t)capacity);
        atomic_store_explicit(&table->used, survivors, memory_order_relaxed);
        space->survivors[name] = survivors;
    }
}

static void renumber_slice(Space *space)
{
    Upkeep *upkeep = &space->upkeep;
    const uint32_t count = upkeep_slice(upkeep, upkeep->live[NODES], SLICE);
    for (uint32_t i = 0; i < count; i++)
        renumber(space, node_at(space, upkeep->cursor++));
    if (count)
        return;
    space->root.ref = new_ref(space, NODES, space->root.ref);
    upkeep->crowded = exceeds(space, KEEP_AT_MOST);
    share_out(space);
    for (TableName name = 0; name < TABLES; name++) {
        free(upkeep->marks[name]);
        upkeep->marks[name] = NULL;
        upkeep->stale[name] = true;
    }
    upkeep_enter(upkeep, STAGE_CLEAR);
}

void collect_slice(Space *space)
{
    space->epoch++;
    if (space->upkeep.stage == STAGE_MARK_ROOT)
        mark_root_slice(space);
    else if (space->upkeep.stage == STAGE_MARK_RECENT)
        mark_recent_slice(space);
    else if (space->upkeep.stage == STAGE_MOVE)
        move_slice(space);
    else
        renumber_slice(space);
}
