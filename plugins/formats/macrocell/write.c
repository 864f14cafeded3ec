#include "formats/common/span.h"
#include "formats/common/writer.h"
#include "formats/macrocell/macrocell.h"

#include <stdlib.h>
#include <string.h>

typedef enum KeyKind { KEY_NODE, KEY_BLOCK, KEY_STATES, KEY_BRANCH } KeyKind;

/* What identifies a square: the host's node, or what its line would say. */
typedef struct Key {
    uint64_t low;
    uint32_t high;
    KeyKind kind;
} Key;

typedef struct Entry {
    uint64_t low;
    uint32_t high;
    uint32_t tag; /* the kind, and above that the square's number; 0 in a free slot */
} Entry;

enum { KIND_BITS = 2, NUMBER_BITS = 24, FIRST_SLOTS = 1 << 12 };
_Static_assert(MAX_SQUARES <= 1 << NUMBER_BITS, "four numbers fit a key");

typedef struct Encoder {
    Writer writer;
    bool blocks;    /* 8x8 leaves, and not 2x2 */
    Entry *entries; /* an open hash table, at most half full */
    size_t slots, filled;
    uint32_t count; /* lines written */
    XgStatus status;
} Encoder;

typedef struct Leaf {
    const uint32_t *rows;
    unsigned planes;
    uint32_t live[XG_LEAF_SIDE];
} Leaf;

static Entry *find(const Encoder *encoder, Key key)
{
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (key.low ^ key.low >> 32) * golden;
    hash = (hash ^ hash >> 32 ^ key.high) * golden;
    for (size_t slot = (size_t)(hash >> 32);; slot++) {
        Entry *entry = &encoder->entries[slot & (encoder->slots - 1)];
        if (entry->tag == 0 || (entry->low == key.low && entry->high == key.high &&
                                entry->tag % (1 << KIND_BITS) == key.kind))
            return entry;
    }
}

/* The number of a square that has been written, or else 0. */
static uint32_t number_of(const Encoder *encoder, Key key)
{
    return find(encoder, key)->tag >> KIND_BITS;
}

static bool resize(Encoder *encoder, size_t slots)
{
    Entry *old = encoder->entries, *entries = calloc(slots, sizeof *entries);
    if (!entries)
        return false;
    const size_t old_slots = encoder->slots;
    encoder->entries = entries;
    encoder->slots = slots;
    for (size_t i = 0; i < old_slots; i++)
        if (old[i].tag != 0)
            *find(encoder, (Key){old[i].low, old[i].high, old[i].tag % (1 << KIND_BITS)}) = old[i];
    free(old);
    return true;
}

static uint32_t remember(Encoder *encoder, Key key, uint32_t number)
{
    if (encoder->status != XG_OK)
        return 0;
    *find(encoder, key) = (Entry){key.low, key.high, number << KIND_BITS | key.kind};
    if (++encoder->filled > encoder->slots / 2 && !resize(encoder, encoder->slots * 2))
        encoder->status = XG_FULL;
    return number;
}

/* Ends the line of a new square, and returns its number. */
static uint32_t finish_line(Encoder *encoder, Key key, char *end)
{
    *end++ = '\n';
    const XgStatus written = writer_commit(&encoder->writer, end);
    if (encoder->status == XG_OK)
        encoder->status = written;
    if (++encoder->count == MAX_SQUARES && encoder->status == XG_OK) {
        encoder->writer.host->fail(encoder->writer.host,
                                   "the pattern is too large for a macrocell file, whose limit is "
                                   "%d nodes",
                                   MAX_SQUARES);
        encoder->status = XG_FULL;
    }
    return remember(encoder, key, encoder->count);
}

static uint32_t put_block(Encoder *encoder, const Leaf *leaf, unsigned x, unsigned y)
{
    Key key = {.kind = KEY_BLOCK};
    for (unsigned row = 0; row < BLOCK_SIDE; row++)
        key.low |= (uint64_t)(leaf->live[y + row] >> x & 0xFF) << row * BLOCK_SIDE;
    const uint32_t known = number_of(encoder, key);
    if (known)
        return known;
    char *to = writer_reserve(&encoder->writer);
    for (uint64_t rows = key.low; rows != 0; rows >>= BLOCK_SIDE) {
        const unsigned row = rows & 0xFF;
        for (unsigned i = 0; i < BLOCK_SIDE; i++)
            to[i] = ".*"[row >> i & 1];
        to += 31 - __builtin_clz(row << 1 | 1);
        *to++ = '$';
    }
    return finish_line(encoder, key, to);
}

static uint32_t put_branch(Encoder *encoder, unsigned level, const uint32_t parts[4])
{
    /* The parts' numbers tell their level. */
    const Key key = {parts[0] | (uint64_t)parts[1] << NUMBER_BITS | (uint64_t)parts[2] << 48,
                     parts[2] >> 16 | parts[3] << 8, level == 1 ? KEY_STATES : KEY_BRANCH};
    const uint32_t known = number_of(encoder, key);
    if (known)
        return known;
    char *to = put_count(writer_reserve(&encoder->writer), level);
    for (int i = 0; i < 4; i++) {
        *to++ = ' ';
        to = put_count(to, parts[i]);
    }
    return finish_line(encoder, key, to);
}

static uint32_t state_at(const Leaf *leaf, unsigned x, unsigned y)
{
    uint32_t state = 0;
    for (unsigned plane = 0; plane < leaf->planes; plane++)
        state |= (leaf->rows[plane * XG_LEAF_SIDE + y] >> x & 1) << plane;
    return state;
}

/* Writes the square of a leaf that has its top left at (x, y). */
static uint32_t put_square(Encoder *encoder, const Leaf *leaf, unsigned level, unsigned x,
                           unsigned y)
{
    const unsigned side = 1U << level, half = side / 2;
    uint32_t live = 0;
    for (unsigned row = 0; row < side; row++)
        live |= leaf->live[y + row];
    if ((live >> x & UINT32_MAX >> (XG_LEAF_SIDE - side)) == 0)
        return 0;
    if (encoder->blocks && level == BLOCK_LEVEL)
        return put_block(encoder, leaf, x, y);
    uint32_t parts[4];
    for (unsigned i = 0; i < 4; i++) {
        const unsigned left = x + i % 2 * half, top = y + i / 2 * half;
        parts[i] =
            level > 1 ? put_square(encoder, leaf, level - 1, left, top) : state_at(leaf, left, top);
    }
    return put_branch(encoder, level, parts);
}

static uint32_t put_leaf(Encoder *encoder, const XgNode *node)
{
    Leaf leaf = {0};
    leaf.rows = encoder->writer.host->leaf_rows(node, &leaf.planes);
    for (unsigned i = 0; i < leaf.planes * XG_LEAF_SIDE; i++)
        leaf.live[i % XG_LEAF_SIDE] |= leaf.rows[i];
    return put_square(encoder, &leaf, XG_LEAF_LEVEL, 0, 0);
}

static uint32_t put_node(Encoder *encoder, const XgNode *node)
{
    if (!node || encoder->status != XG_OK)
        return 0;
    const XgHost *host = encoder->writer.host;
    const Key key = {.low = (uintptr_t)node, .kind = KEY_NODE};
    const uint32_t known = number_of(encoder, key);
    if (known)
        return known;
    if (host->level(node) == XG_LEAF_LEVEL)
        return remember(encoder, key, put_leaf(encoder, node));
    uint32_t parts[4];
    for (XgQuadrant i = XG_NW; i <= XG_SE; i++)
        parts[i] = put_node(encoder, host->child(node, i));
    return remember(encoder, key, put_branch(encoder, host->level(node), parts));
}

/* Golly's HashLife reads only 8x8 leaves, and its algorithms for Generations and rule files only
 * 2x2, even where those have two states. So the rule's spelling decides. */
static bool suits_hashlife(const XgRule *rule)
{
    const char *name = rule->name;
    const char *slash = strchr(name, '/');
    if (rule->states > 2)
        return false;
    if (name[0] == 'B')
        return slash && slash[1] == 'S';
    return strncmp(name, "MAP", 3) == 0 || (name[0] == 'W' && is_digit(name[1]));
}

XgStatus macrocell_write(XgHost *host, const XgDocument *document, XgOutput *output)
{
    const XgNode *root = host->translate(document->scratch, document->root, 0, -1);
    if (host->status(document->scratch) != XG_OK)
        return host->status(document->scratch);
    host->print(output, MACROCELL_SIGNATURE " (xglider)\n#R %s\n", document->rule->name);
    if (strcmp(document->generation, "0") != 0)
        host->print(output, "#G %s\n", document->generation);
    write_notes(host, document, (NoteTags){"#N", "#O", "#C"}, output);

    Encoder encoder = {.writer = {.host = host, .output = output},
                       .blocks = suits_hashlife(document->rule)};
    if (!resize(&encoder, FIRST_SLOTS))
        return XG_FULL;
    put_node(&encoder, root);
    free(encoder.entries);
    return encoder.status == XG_OK ? writer_flush(&encoder.writer) : encoder.status;
}
