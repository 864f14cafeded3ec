/* @TREE: a decision tree, listed from its leaves to its root. */
#include "lookup.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 1 << 23 };

typedef struct Sizes {
    uint32_t states, neighbours, nodes;
} Sizes;

static XgStatus read_sizes(Scanner *scanner, Sizes *sizes)
{
    XgStatus status = XG_OK;
    while (status == XG_OK && (sizes->states == 0 || sizes->neighbours == 0 || sizes->nodes == 0)) {
        Word key = {"", 0};
        if (next_line(scanner))
            next_word(scanner, &key);
        if (word_is(key, "num_states"))
            status = read_number(scanner, "num_states", 2, XG_MAX_STATES, &sizes->states);
        else if (word_is(key, "num_neighbors"))
            status = read_number(scanner, "num_neighbors", 4, 8, &sizes->neighbours);
        else if (word_is(key, "num_nodes"))
            status = read_number(scanner, "num_nodes", 1, MAX_ENTRIES, &sizes->nodes);
        else
            return FAULT(scanner, "a tree begins with num_states, num_neighbors and num_nodes");
        if (status == XG_OK && sizes->neighbours % 4 != 0)
            return FAULT(scanner, "num_neighbors must be 4 or 8");
    }
    if (status == XG_OK && sizes->nodes * sizes->states > MAX_ENTRIES)
        return FAULT(scanner, "the tree is too large: its nodes times its states exceed %d",
                     MAX_ENTRIES);
    return status;
}

static XgStatus read_entry(Scanner *scanner, const Lookup *lookup, const uint8_t *depths,
                           uint32_t node, uint32_t *entry)
{
    if (depths[node] == 1)
        return read_number(scanner, "a state", 0, lookup->states - 1, entry);
    XgStatus status = read_number(scanner, "a node's number", 0, MAX_ENTRIES, entry);
    if (status != XG_OK)
        return status;
    if (*entry >= node || depths[*entry] != depths[node] - 1)
        return FAULT(scanner, "node %" PRIu32 " is not an earlier node of depth %d", *entry,
                     depths[node] - 1);
    *entry *= lookup->states;
    return XG_OK;
}

static XgStatus read_node(Scanner *scanner, Lookup *lookup, uint8_t *depths, uint32_t node)
{
    uint32_t depth = 0;
    XgStatus status = read_number(scanner, "a node's depth", 1, lookup->inputs, &depth);
    depths[node] = (uint8_t)depth;
    uint32_t *entries = lookup->tree + node * lookup->states;
    for (unsigned state = 0; state < lookup->states && status == XG_OK; state++)
        status = read_entry(scanner, lookup, depths, node, &entries[state]);
    Word extra;
    if (status == XG_OK && next_word(scanner, &extra))
        return FAULT(scanner, "a node has its depth and %u entries, but more follow",
                     lookup->states);
    return status;
}

static XgStatus read_nodes(Scanner *scanner, Lookup *lookup, uint8_t *depths, uint32_t nodes)
{
    for (uint32_t node = 0; node < nodes; node++) {
        if (node % 256 == 0 && scanner->host->cancelled(scanner->host))
            return XG_CANCELLED;
        if (!next_line(scanner))
            return FAULT(scanner, "the tree ends after %" PRIu32 " of its %" PRIu32 " nodes", node,
                         nodes);
        XgStatus status = read_node(scanner, lookup, depths, node);
        if (status != XG_OK)
            return status;
    }
    if (depths[nodes - 1] != lookup->inputs)
        return FAULT(scanner, "the last node is the root, and must have depth %u", lookup->inputs);
    if (next_line(scanner))
        return FAULT(scanner, "there are more nodes than num_nodes says");
    lookup->root = (nodes - 1) * lookup->states;
    return XG_OK;
}

XgStatus read_tree(Scanner *scanner, Lookup *lookup)
{
    /* With four neighbours, the corners are left out. */
    static const uint8_t order[9] = {XG_CELL_NW, XG_CELL_NE, XG_CELL_SW, XG_CELL_SE,    XG_CELL_N,
                                     XG_CELL_W,  XG_CELL_E,  XG_CELL_S,  XG_CELL_CENTRE};
    Sizes sizes = {0};
    XgStatus status = read_sizes(scanner, &sizes);
    if (status != XG_OK)
        return status;
    assert(sizes.nodes != 0 && sizes.states != 0);
    lookup->states = sizes.states;
    lookup->inputs = sizes.neighbours + 1;
    memcpy(lookup->cells, order + 9 - lookup->inputs, lookup->inputs);
    lookup->entries = (size_t)sizes.nodes * sizes.states;
    lookup->tree = calloc(sizes.nodes, sizes.states * sizeof *lookup->tree);
    uint8_t *depths = calloc(sizes.nodes, 1);
    status = lookup->tree && depths ? read_nodes(scanner, lookup, depths, sizes.nodes) : XG_FULL;
    free(depths);
    return status;
}
