#include "formats/common/rule_section.h"
#include "formats/macrocell/macrocell.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One line of the file. Below XG_LEAF_LEVEL it is kept as it was written, to be painted into the
 * leaves that use it. */
typedef struct Square {
    union {
        uint64_t block;     /* row y is byte y */
        uint32_t parts[4];  /* numbers of squares, or at level 1 states */
        const XgNode *node; /* from XG_LEAF_LEVEL up */
    };
    uint16_t level;
    bool is_block;
    bool used; /* by a later square */
} Square;

typedef struct Tree {
    Reader reader;
    Square *squares; /* numbered from 1 */
    uint32_t count, capacity;
    unsigned planes; /* that the states so far need */
    bool timeline;   /* there are several roots */
} Tree;

typedef uint32_t Planes[XG_MAX_PLANES * XG_LEAF_SIDE];

static void paint(const Tree *tree, const Square *square, unsigned x, unsigned y, Planes rows)
{
    if (square->is_block) {
        for (unsigned row = 0; row < BLOCK_SIDE; row++)
            rows[y + row] |= (uint32_t)(square->block >> row * BLOCK_SIDE & 0xFF) << x;
        return;
    }
    const unsigned half = 1U << (square->level - 1);
    for (unsigned i = 0; i < 4; i++) {
        const unsigned left = x + i % 2 * half, top = y + i / 2 * half;
        const uint32_t part = square->parts[i];
        if (square->level > 1 && part != 0)
            paint(tree, &tree->squares[part], left, top, rows);
        for (unsigned plane = 0; square->level == 1 && part >> plane != 0; plane++)
            rows[plane * XG_LEAF_SIDE + top] |= (part >> plane & 1) << left;
    }
}

/* A leaf with the square at its top left. */
static const XgNode *make_leaf(const Tree *tree, const Square *square)
{
    Planes rows;
    memset(rows, 0, sizeof *rows * XG_LEAF_SIDE * tree->planes);
    paint(tree, square, 0, 0, rows);
    return tree->reader.host->make_leaf(tree->reader.cells, rows, tree->planes);
}

static const XgNode *make_node(const Tree *tree, const Square *square)
{
    if (square->level == XG_LEAF_LEVEL)
        return make_leaf(tree, square);
    const XgNode *children[4];
    for (int i = 0; i < 4; i++)
        children[i] = square->parts[i] ? tree->squares[square->parts[i]].node : NULL;
    return tree->reader.host->make_node(tree->reader.cells, children);
}

static XgStatus add_square(Tree *tree, Span line, const Square *square)
{
    if (tree->count == MAX_SQUARES)
        return reader_fail(&tree->reader, line.at, "there are over %d nodes, which is the limit",
                           MAX_SQUARES);
    if (tree->count + 1 >= tree->capacity) {
        const uint32_t capacity = tree->capacity * 2 + 1024;
        Square *squares = realloc(tree->squares, capacity * sizeof *squares);
        if (!squares)
            return XG_FULL;
        tree->squares = squares;
        tree->capacity = capacity;
    }
    tree->squares[++tree->count] = *square;
    return XG_OK;
}

/* Takes a well-formed block a row at a time. False for any other line, or too near the end. */
static bool parse_block_quickly(Span line, const char *end_of_text, uint64_t *block)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), gather = UINT64_C(0x0102040810204080);
    const unsigned live_bit = '.' ^ '*';
    if (end_of_text - line.end < BLOCK_SIDE)
        return false;
    *block = 0;
    for (unsigned y = 0; y < BLOCK_SIDE && line.at < line.end; y++) {
        uint64_t text;
        memcpy(&text, line.at, sizeof text);
        text = le64toh(text) ^ '.' * ones;
        const uint64_t others = text & ~(live_bit * ones);
        const unsigned width = others ? (unsigned)__builtin_ctzll(others) / 8 : BLOCK_SIDE;
        if (line.at[width] != '$')
            return false;
        const uint64_t row = (text / live_bit & ones) * gather >> 56;
        *block |= (row & ((1U << width) - 1)) << y * BLOCK_SIDE;
        line.at += width + 1;
    }
    return line.at == line.end;
}

static XgStatus add_block(Tree *tree, Span line, uint64_t block)
{
    return add_square(tree, line,
                      &(Square){.block = block, .level = BLOCK_LEVEL, .is_block = true});
}

static XgStatus read_block(Tree *tree, Span line)
{
    uint64_t block = 0;
    if (parse_block_quickly(line, span_of(tree->reader.text).end, &block))
        return add_block(tree, line, block);
    block = 0;
    unsigned x = 0, y = 0;
    bool outside = false;
    for (const char *at = line.at; at < line.end; at++) {
        if (*at == '$') {
            x = 0;
            y++;
            continue;
        }
        if ((*at | ('.' ^ '*')) != '.') /* one test for both, as they come in no order */
            return reader_unexpected(&tree->reader, at, "in a block of . * and $");
        outside |= (x | y) >= BLOCK_SIDE;
        block |= (uint64_t)(*at == '*') << (y * BLOCK_SIDE + x++) % 64;
    }
    if (outside)
        return reader_fail(&tree->reader, line.at, "the block is larger than 8x8");
    return add_block(tree, line, block);
}

static XgStatus use_state(Tree *tree, Span line, uint64_t state)
{
    const XgStatus status = reader_need_rule(&tree->reader);
    if (status != XG_OK)
        return status;
    if (state >= tree->reader.rule->states)
        return reader_bad_state(&tree->reader, line.at, state);
    while (state >> tree->planes != 0)
        tree->planes++;
    return XG_OK;
}

static XgStatus use_square(Tree *tree, Span line, uint64_t number, unsigned level)
{
    if (number == 0)
        return XG_OK;
    if (number > tree->count)
        return reader_fail(&tree->reader, line.at, "node %" PRIu64 " is not defined above", number);
    Square *square = &tree->squares[number];
    if (square->level != level)
        return reader_fail(&tree->reader, line.at,
                           "node %" PRIu64 " has level %u, where level %u is needed", number,
                           square->level, level);
    square->used = true;
    return XG_OK;
}

static XgStatus read_branch(Tree *tree, Span line)
{
    uint64_t numbers[5];
    Span rest = line;
    for (int i = 0; i < 5; i++)
        if (!take_count(&rest, &numbers[i]) || (i == 4 && !span_empty(rest)))
            return reader_fail(&tree->reader, line.at, "a node must be a level and four numbers");
    if (numbers[0] < 1 || numbers[0] > MAX_ROOT_LEVEL)
        return reader_fail(&tree->reader, line.at, "a node's level must be from 1 to %d",
                           MAX_ROOT_LEVEL);
    Square square = {.level = (uint16_t)numbers[0]};
    for (int i = 0; i < 4; i++) {
        const XgStatus status = square.level == 1
                                    ? use_state(tree, line, numbers[i + 1])
                                    : use_square(tree, line, numbers[i + 1], square.level - 1U);
        if (status != XG_OK)
            return status;
        square.parts[i] = (uint32_t)numbers[i + 1];
    }
    if (square.level >= XG_LEAF_LEVEL)
        square.node = make_node(tree, &square);
    const XgStatus status = reader_built(&tree->reader, line.at);
    return status == XG_OK ? add_square(tree, line, &square) : status;
}

/* Gives the host the rule file that stands, behind marks, in the lines from `first` on. */
static XgStatus read_rule_lines(Reader *reader, Span first, Span *rest)
{
    Span text = {first.at, rest->end}, line;
    while (take_raw_line(&text, &line) && take_prefix(&line, RULE_LINE_MARK))
        *rest = text;
    text = (Span){first.at, rest->at};
    char *copy = malloc(span_size(text) + 2), *to = copy;
    if (!copy)
        return XG_FULL;
    while (take_raw_line(&text, &line)) {
        take_prefix(&line, RULE_LINE_MARK);
        memcpy(to, line.at, span_size(line));
        to += span_size(line);
        *to++ = '\n';
    }
    *to = '\0';
    const XgStatus status = carry_rule_section(reader, first.at, (Span){copy, to});
    free(copy);
    return status;
}

static XgStatus read_tag(Tree *tree, Span line, Span *rest)
{
    Span marked = line;
    if (take_prefix(&marked, RULE_LINE_MARK) && opens_rule_section(marked))
        return read_rule_lines(&tree->reader, line, rest);
    if (take_tag(&line, "#R"))
        return reader_set_rule(&tree->reader, line);
    if (take_tag(&line, "#G"))
        return reader_set_field(&tree->reader, XG_FIELD_GENERATION, line);
    if (!span_opens(line, "#FRAME"))
        return reader_note(&tree->reader, line);
    tree->timeline = true;
    return XG_OK;
}

/* The last node of a file that was cut short would pass for the root of a smaller pattern, were
 * it not for the nodes at least as large that nothing uses. */
static bool is_truncated(const Tree *tree)
{
    for (uint32_t i = 1; i < tree->count && !tree->timeline; i++)
        if (!tree->squares[i].used && tree->squares[i].level >= tree->squares[tree->count].level)
            return true;
    return false;
}

static XgStatus place_root(Tree *tree, const char *place)
{
    XgHost *host = tree->reader.host;
    XgBuilder *cells = tree->reader.cells;
    if (is_truncated(tree))
        return reader_fail(&tree->reader, place,
                           "the file is truncated: its last node does not hold the others");
    const Square *last = &tree->squares[tree->count];
    const XgNode *root = last->level >= XG_LEAF_LEVEL ? last->node : make_leaf(tree, last);
    int64_t shift = 0;
    if (last->level <= XG_LEAF_LEVEL) {
        root = host->make_node(cells, (const XgNode *[4]){[XG_SE] = root});
        shift = -(INT64_C(1) << (last->level - 1));
    }
    host->put_root(cells, host->translate(cells, root, shift, shift + 1));
    return reader_built(&tree->reader, place);
}

static void stop_at_next_pattern(Tree *tree, Span line, Span *rest)
{
    reader_warn_of_more(&tree->reader, line.at);
    rest->at = rest->end = line.at;
}

static bool is_data(Span line)
{
    return span_only(line, ".*$") || span_only(line, DIGITS BLANKS);
}

XgStatus macrocell_read(XgHost *host, const XgText *text, XgBuilder *cells)
{
    Tree tree = {.reader = reader_start(host, text, cells), .planes = 1};
    Span rest = span_of(text), line;
    macrocell_take_signature(&rest);
    XgStatus status = XG_OK;
    while (status == XG_OK && take_line(&rest, &line)) {
        if (is_digit(*line.at))
            status = read_branch(&tree, line);
        else if (*line.at == '.' || *line.at == '*' || *line.at == '$')
            status = read_block(&tree, line);
        else if (*line.at == '#')
            status = read_tag(&tree, line, &rest);
        else if (span_opens(line, MACROCELL_SIGNATURE))
            stop_at_next_pattern(&tree, line, &rest);
        else
            status = reader_stray_line(&tree.reader, line, &rest, is_data, "a node");
        if (status == XG_OK)
            status = reader_poll(&tree.reader, line.at);
    }
    if (status == XG_OK && tree.count > 0)
        status = place_root(&tree, rest.end);
    free(tree.squares);
    return status;
}
