/* All the squares that an instance knows, and the upkeep that makes room for more. hashlife.c
 * explains the layout. */
#ifndef HASHLIFE_SPACE_H
#define HASHLIFE_SPACE_H

#include "leaf.h"
#include "table.h"

/* Values of Node.result that are not results, and are above every Ref. BUSY says that a thread is
 * working on the node, and SHARED that several are. They are hints and not locks. */
#define UNKNOWN NO_REF
#define SHARED (NO_REF - 1)
#define BUSY (NO_REF - 2)

enum {
    KIND_OF_LEAVES = 1, /* the quadrants and the result are leaves */
    KIND_ODD = 2,       /* the result starts with the second phase of a rule that has two */
    /* The other bits are 0 for a result at full pace, or else one more than the exponent. Values
     * above any exponent mark the nodes that serve streams.h. */
    KIND_PACE_SHIFT = 2,
    KIND_OVERLAY = (XG_MAX_LEVEL + 2) << KIND_PACE_SHIFT,
    KIND_SURVEY = (XG_MAX_LEVEL + 4) << KIND_PACE_SHIFT, /* this and the next are for four axes */
    KIND_SPLIT = (XG_MAX_LEVEL + 8) << KIND_PACE_SHIFT,
    /* A stamp is 0 for a node unused since the last collection, and otherwise tells when it was
     * last used: the clock ticks each time that a share of the memory has been filled. */
    STAMP_TICKS = 16,
    STAMP_PINNED = STAMP_TICKS + 1 /* a leap that ran out of room will need it again */
};

typedef struct Node {
    Ref quad[4];
    uint16_t kind; /* with `quad`, the key */
    _Atomic uint8_t stamp;
    _Atomic uint8_t guess; /* for survey.c; 0 until it has looked */
    _Atomic Ref result;
} Node;

_Static_assert(sizeof(Node) == 24, "the essay in hashlife.c gives this size");

typedef struct Tree {
    Ref ref;
    unsigned level;
} Tree;

typedef enum TableName { NODES, LEAVES, TABLES } TableName;

/* Upkeep goes through these in order. Growth alone starts at STAGE_CLEAR. */
typedef enum Stage {
    STAGE_DONE,
    STAGE_MARK_ROOT,
    STAGE_MARK_RECENT,
    STAGE_MOVE,
    STAGE_RENUMBER,
    STAGE_CLEAR,
    STAGE_INDEX
} Stage;

typedef struct Upkeep {
    Stage stage;
    TableName table;    /* that the stage has reached */
    uint32_t cursor;    /* within that table */
    bool stale[TABLES]; /* the index has to be made again */

    /* For a collection. */
    uint64_t *marks[TABLES];
    uint32_t live[TABLES];
    uint32_t hole;  /* no unmarked item lies below */
    unsigned stamp; /* the nodes with this stamp are being marked */
    bool forget;    /* keep no results, only the root */
    bool crowded;   /* what must be kept leaves too little room to go on */
} Upkeep;

typedef struct Space {
    Table tables[TABLES];
    const LeafKind *leaves;
    uint64_t limit; /* bytes */
    Tree root;      /* the cells, centred on the origin */
    uint32_t survivors[TABLES];
    /* Rises whenever a collection is at work. All Refs but the root's then lose their meaning. */
    uint64_t epoch;
    Upkeep upkeep;
} Space;

/* What one thread needs to add to a space. */
typedef struct Maker {
    Space *space;
    Reservation reservations[TABLES];
    uint8_t now; /* the stamp for what it uses */
} Maker;

/* Takes a zeroed space, which must be freed even after a failure. */
bool space_init(Space *space, const LeafKind *leaves, uint64_t limit);
void space_free(Space *space);
uint64_t space_memory(const Space *space);
uint8_t space_clock(const Space *space);

/* Gives up the unused items. Every maker must do so before a space grows or collects. */
void maker_unreserve(Maker *maker);
/* Grows the full tables. False if the limit or the system does not allow it. */
bool space_grow(Space *space);
/* Keeps the root and, unless `forget`, what was used most lately. False without memory. */
bool space_collect(Space *space, bool forget);
/* Carries on with any upkeep. Until it gives XG_OK, only the root's tree may be used, to read. */
XgStatus space_settle(Space *space, XgHost *host);

static inline Node *node_at(const Space *space, Ref ref)
{
    return (Node *)space->tables[NODES].items.base + ref;
}

/* One node in four lies across two cache lines. */
ALWAYS_INLINE void prefetch_node(const Node *node)
{
    __builtin_prefetch(node);
    __builtin_prefetch(&node->result);
}

static inline const uint32_t *leaf_at(const Space *space, Ref ref)
{
    return (const uint32_t *)space->tables[LEAVES].items.base + (size_t)ref * space->leaves->words;
}

ALWAYS_INLINE void prefetch_leaf(const Space *space, Ref ref)
{
    __builtin_prefetch(leaf_at(space, ref));
    __builtin_prefetch(leaf_at(space, ref) + space->leaves->words - 1);
}

static inline LeafQuad leaves_of(const Space *space, const Ref quad[4])
{
    return (LeafQuad){{leaf_at(space, quad[0]), leaf_at(space, quad[1]), leaf_at(space, quad[2]),
                       leaf_at(space, quad[3])}};
}

static inline Ref result_of(const Node *node)
{
    return atomic_load_explicit(&node->result, memory_order_acquire);
}

static inline void set_result(Node *node, Ref result)
{
    atomic_store_explicit(&node->result, result, memory_order_release);
}

/* The kind of the nodes of a level that make up trees. */
static inline unsigned tree_kind(const Space *space, unsigned level)
{
    return level == space->leaves->level + 1 ? KIND_OF_LEAVES : 0;
}

static inline unsigned axis_kind(unsigned kind, unsigned axis)
{
    return kind + (axis << KIND_PACE_SHIFT);
}

/* The four squares from (x, y) in a grid of the given side. */
ALWAYS_INLINE void take_quad(const Ref *grid, unsigned side, unsigned x, unsigned y, Ref quad[4])
{
    memcpy(quad, grid + y * side + x, 2 * sizeof(Ref));
    memcpy(quad + 2, grid + (y + 1) * side + x, 2 * sizeof(Ref));
}

/* Puts the four squares of a quadrant into a grid of side 4. */
ALWAYS_INLINE void put_quad(Ref grid[16], unsigned quadrant, const Ref quad[4])
{
    Ref *corner = grid + quadrant / 2 * 8 + quadrant % 2 * 2;
    memcpy(corner, quad, 2 * sizeof(Ref));
    memcpy(corner + 4, quad + 2, 2 * sizeof(Ref));
}

static inline bool quad_is_empty(const Ref quad[4])
{
    return (quad[0] | quad[1] | quad[2] | quad[3]) == EMPTY;
}

/* Hashes are 0 for an empty square and for nothing else. */
ALWAYS_INLINE uint64_t node_hash(const Ref quad[4], unsigned kind)
{
    const uint32_t key[] = {quad[0], quad[1], quad[2], quad[3], kind};
    return quad_is_empty(quad) ? 0 : hash_words(key, 5) | 1;
}

uint64_t leaf_hash(const Space *space, const uint32_t *leaf);

static inline void node_stamp(Node *node, uint8_t stamp)
{
    /* Reading first keeps the cache line clean, and shared between threads. */
    if (atomic_load_explicit(&node->stamp, memory_order_relaxed) != stamp)
        atomic_store_explicit(&node->stamp, stamp, memory_order_relaxed);
}

/* These three give NO_REF if the table is full. */
ALWAYS_INLINE Ref intern_node(Maker *maker, const Ref quad[4], unsigned kind, uint64_t hash,
                              Slot *slot)
{
    const Node node = {
        {quad[0], quad[1], quad[2], quad[3]}, (uint16_t)kind, maker->now, 0, UNKNOWN};
    return table_intern(&maker->space->tables[NODES], &maker->reservations[NODES], &node,
                        sizeof node, offsetof(Node, stamp), hash, slot);
}

Ref intern_leaf(Maker *maker, const uint32_t *leaf, uint64_t hash);
Ref make_node(Maker *maker, const Ref quad[4], unsigned kind);

#endif
