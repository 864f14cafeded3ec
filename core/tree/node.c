#include "tree/node.h"

#include "base/mix.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKETS = 1024, PLANE_BYTES = XG_LEAF_SIDE * sizeof(uint32_t), RELEASE_BATCH = 256 };

_Static_assert(sizeof(XgNode) % sizeof(void *) == 0, "children follow the header directly");

struct Store {
    pthread_mutex_t lock; /* guards the rest, and every node's chain and references */
    XgNode **buckets;
    size_t bucket_count; /* a power of two */
    size_t node_count;
    uint64_t bytes;
};

Store *store_new(void)
{
    Store *store = calloc(1, sizeof *store);
    XgNode **buckets = calloc(FIRST_BUCKETS, sizeof *buckets);
    if (!store || !buckets || pthread_mutex_init(&store->lock, NULL) != 0) {
        free(store);
        free(buckets);
        return NULL;
    }
    store->buckets = buckets;
    store->bucket_count = FIRST_BUCKETS;
    return store;
}

void store_free(Store *store)
{
    if (!store)
        return;
    pthread_mutex_destroy(&store->lock);
    free(store->buckets);
    free(store);
}

uint64_t store_memory(Store *store)
{
    pthread_mutex_lock(&store->lock);
    const uint64_t bytes = store->bytes;
    pthread_mutex_unlock(&store->lock);
    return bytes;
}

size_t node_bytes(const XgNode *node)
{
    const bool is_leaf = node->level == XG_LEAF_LEVEL;
    return sizeof *node + (is_leaf ? node->planes * (size_t)PLANE_BYTES : 4 * sizeof(XgNode *));
}

static XgNode **bucket_of(const Store *store, uint32_t hash)
{
    return &store->buckets[hash & (store->bucket_count - 1)];
}

static void link_node(Store *store, XgNode *node)
{
    XgNode **bucket = bucket_of(store, node->hash);
    node->chain = *bucket;
    *bucket = node;
}

/* Enlarges the hash table. If memory runs out it stays as it is, and is only slower. */
static void grow(Store *store)
{
    XgNode **old = store->buckets;
    const size_t old_count = store->bucket_count;
    XgNode **buckets = calloc(old_count, 4 * sizeof *buckets);
    if (!buckets)
        return;
    store->buckets = buckets;
    store->bucket_count = old_count * 4;
    for (size_t i = 0; i < old_count; i++) {
        for (XgNode *node = old[i], *next = NULL; node; node = next) {
            next = node->chain;
            link_node(store, node);
        }
    }
    free(old);
}

static uint64_t count_bits(uint64_t word)
{
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    word = (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return word * UINT64_C(0x0101010101010101) >> 56;
}

/* Finds the highest state a bit at a time, keeping only the cells that have the bits found so far.
 */
static uint8_t highest_state(const XgNode *leaf)
{
    uint32_t leading[XG_LEAF_SIDE];
    memset(leading, 0xFF, sizeof leading);
    unsigned state = 0;
    for (unsigned plane = leaf->planes; plane-- > 0;) {
        const uint32_t *rows = node_rows(leaf) + plane * XG_LEAF_SIDE;
        uint32_t any = 0;
        for (unsigned y = 0; y < XG_LEAF_SIDE; y++)
            any |= leading[y] & rows[y];
        for (unsigned y = 0; any && y < XG_LEAF_SIDE; y++)
            leading[y] &= rows[y];
        state |= (any ? 1U : 0U) << plane;
    }
    return (uint8_t)state;
}

static void finish_leaf(XgNode *leaf)
{
    for (unsigned y = 0; y < XG_LEAF_SIDE; y += 2)
        leaf->population +=
            count_bits((uint64_t)node_live_row(leaf, y) << 32 | node_live_row(leaf, y + 1));
    leaf->density = (float)leaf->population / (XG_LEAF_SIDE * XG_LEAF_SIDE);
    leaf->top_state = leaf->planes == 1 ? 1 : highest_state(leaf);
}

static void finish_branch(XgNode *node)
{
    for (unsigned i = 0; i < 4; i++) {
        XgNode *child = (XgNode *)node_children(node)[i];
        if (!child)
            continue;
        child->references++;
        if (__builtin_add_overflow(node->population, child->population, &node->population))
            node->population = UINT64_MAX;
        node->density += child->density / 4;
        if (child->top_state > node->top_state) {
            node->top_state = child->top_state;
            node->planes = child->planes;
        }
    }
}

/* `head` gives the hash, the level and a leaf's planes; `body` is what follows the header. */
static XgNode *find_or_add(Store *store, const XgNode *head, const void *body)
{
    const size_t bytes = node_bytes(head);
    const size_t body_size = bytes - sizeof *head;
    XgNode *node = *bucket_of(store, head->hash);
    for (; node; node = node->chain)
        if (node->hash == head->hash && node->level == head->level && node_bytes(node) == bytes &&
            memcmp(node + 1, body, body_size) == 0)
            return node;
    node = malloc(bytes);
    if (!node)
        return NULL;
    *node = *head;
    memcpy(node + 1, body, body_size);
    if (node->level == XG_LEAF_LEVEL)
        finish_leaf(node);
    else
        finish_branch(node);
    link_node(store, node);
    store->bytes += bytes;
    if (++store->node_count > store->bucket_count)
        grow(store);
    return node;
}

static bool intern(Store *store, const XgNode *head, const void *body, const XgNode **result)
{
    pthread_mutex_lock(&store->lock);
    XgNode *node = find_or_add(store, head, body);
    if (node)
        node->references++;
    pthread_mutex_unlock(&store->lock);
    *result = node;
    return node != NULL;
}

static bool is_blank(const uint32_t *plane)
{
    uint32_t any = 0;
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++)
        any |= plane[y];
    return !any;
}

/* Hashes in two independent chains, so that the processor can overlap their multiplications. */
static uint32_t hash_rows(const uint32_t *rows, size_t count)
{
    uint64_t even = 1;
    uint64_t odd = 2;
    for (size_t i = 0; i < count; i += 4) {
        even = mix_in(even, (uint64_t)rows[i + 1] << 32 | rows[i]);
        odd = mix_in(odd, (uint64_t)rows[i + 3] << 32 | rows[i + 2]);
    }
    return (uint32_t)mix_finish(mix_finish(even) + odd);
}

bool store_leaf(Store *store, const uint32_t *rows, unsigned planes, const XgNode **node)
{
    *node = NULL;
    while (planes > 0 && is_blank(rows + (planes - 1) * XG_LEAF_SIDE))
        planes--;
    if (planes == 0)
        return true;
    const XgNode head = {.hash = hash_rows(rows, planes * XG_LEAF_SIDE),
                         .level = XG_LEAF_LEVEL,
                         .planes = (uint8_t)planes};
    return intern(store, &head, rows, node);
}

bool store_branch(Store *store, const XgNode *const children[4], const XgNode **node)
{
    *node = NULL;
    XgNode head = {0};
    uint64_t hash = 1;
    for (unsigned i = 0; i < 4; i++) {
        hash = mix_in(hash, children[i] ? children[i]->hash : 0);
        if (children[i])
            head.level = (uint16_t)(children[i]->level + 1);
    }
    head.hash = (uint32_t)mix_finish(hash);
    return head.level == 0 || intern(store, &head, children, node);
}

void store_retain(Store *store, const XgNode *node)
{
    if (!node)
        return;
    pthread_mutex_lock(&store->lock);
    ((XgNode *)node)->references++;
    pthread_mutex_unlock(&store->lock);
}

/* Releases one reference. A node that has none left moves from the table to the list `dead`. */
static void drop(Store *store, const XgNode *held, XgNode **dead)
{
    XgNode *node = (XgNode *)held;
    if (!node || --node->references > 0)
        return;
    XgNode **link = bucket_of(store, node->hash);
    while (*link != node)
        link = &(*link)->chain;
    *link = node->chain;
    store->node_count--;
    store->bytes -= node_bytes(node);
    node->chain = *dead;
    *dead = node;
}

/* The lock is let go between batches, so that freeing a large tree holds up no other thread. */
void store_release(Store *store, const XgNode *const *nodes, size_t count)
{
    XgNode *dead = NULL;
    while (count > 0 || dead) {
        pthread_mutex_lock(&store->lock);
        for (unsigned turn = 0; turn < RELEASE_BATCH && (count > 0 || dead); turn++) {
            XgNode *node = dead;
            if (!node) {
                drop(store, nodes[--count], &dead);
                continue;
            }
            dead = node->chain;
            for (unsigned i = 0; node->level > XG_LEAF_LEVEL && i < 4; i++)
                drop(store, node_children(node)[i], &dead);
            free(node);
        }
        pthread_mutex_unlock(&store->lock);
    }
}
