/* Files of Mirek's Cellebration, placed on their board as Golly places them or, for the games that
 * Golly does not read, as MCell does. */
#include "formats/common/pen.h"
#include "formats/common/reader.h"
#include "games.h"

#include <inttypes.h>

#define SIGNATURE "#MCell"
/* MCell's own table for LifeHistory. A longer one numbers its states differently. */
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

enum { LETTERS = 'X' - 'A' + 1, MAX_BOARD = 2000000000 };

typedef struct Board {
    Reader reader;
    Span game, rule;    /* empty if not stated */
    bool native;        /* the rule is in MCell's notation for the game */
    const Game *played; /* NULL until the rule is chosen */
    bool renumbered;
    int64_t width, height; /* 0: no board */
    bool wraps;
    Pen pen;
} Board;

static unsigned probe(const XgText *text)
{
    Span rest = span_of(text);
    return take_signature(&rest, SIGNATURE);
}

static XgStatus read_size(Board *board, Span line)
{
    if (!take_integer(&line, &board->width) || !take_prefix(&line, "x") ||
        !take_integer(&line, &board->height) || !span_empty(line) || board->width < 1 ||
        board->height < 1 || board->width > MAX_BOARD || board->height > MAX_BOARD)
        return reader_fail(&board->reader, line.at,
                           "the board must be WIDTHxHEIGHT, each from 1 to %d", MAX_BOARD);
    return XG_OK;
}

static bool is_data(Span line)
{
    return take_tag(&line, "#L");
}

static XgStatus read_settings(Board *board, Span text)
{
    XgStatus status = XG_OK;
    bool in_remark = false;
    for (Span line; status == XG_OK && take_line(&text, &line);) {
        const bool native = span_opens(line, "#RULE");
        in_remark = *line.at == '#' ? take_tag(&line, "#D") : in_remark;
        if (in_remark) {
            /* An editor or a mailer may have wrapped it onto lines without a tag. */
            status = reader_set_field(&board->reader, XG_FIELD_COMMENT, line);
        } else if (*line.at != '#') {
            status = reader_stray_line(&board->reader, line, &text, is_data, "a line with a # tag");
        } else if (take_tag(&line, "#GAME")) {
            board->game = span_trim(line);
        } else if (span_empty(board->rule) &&
                   (take_tag(&line, "#RULE") || take_tag(&line, "#GOLLY"))) {
            board->rule = span_trim(line);
            board->native = native;
        } else if (take_tag(&line, "#BOARD")) {
            status = read_size(board, line);
        } else if (take_tag(&line, "#WRAP")) {
            board->wraps = take_prefix(&line, "1");
        }
        if (status == XG_OK)
            status = reader_poll(&board->reader, line.at);
    }
    return status;
}

/* Takes a symbol for cells. Returns their state as written, or -1 for something else. */
static int take_symbol(Span *line)
{
    if (take_prefix(line, "."))
        return 0;
    const bool prefixed = *line->at >= 'a' && *line->at <= 'j';
    const char letter = line->at[prefixed];
    if (letter < 'A' || letter > 'X')
        return -1;
    const int state = (prefixed ? *line->at - 'a' + 1 : 0) * LETTERS + letter - 'A' + 1;
    line->at += 1 + prefixed;
    return state;
}

static int highest_state(Span text)
{
    int highest = 0;
    for (Span line; take_line(&text, &line);)
        for (const bool data = take_tag(&line, "#L"); data && !span_empty(line);) {
            const int state = take_symbol(&line);
            line.at += state < 0;
            highest = state > highest && state < XG_MAX_STATES ? state : highest;
        }
    return highest;
}

/* The rule without its grid. `text` is the whole file. */
static void spell_rule(Board *board, Span text, RuleText *rule)
{
    const Span none = {text.end, text.end};
    const Game *game = board->native ? find_game(board->game) : find_game(none);
    Span first = board->rule;
    board->played = find_game(none);
    if (board->native && take_prefix(&first, HISTORY_TABLE)) {
        board->renumbered = !span_empty(first);
        rule_text_add(rule, "LifeHistory");
    } else if (!game) {
        /* Stated like this, it fails as any unknown rule does, unless the user gave another. */
        const size_t name = span_size(board->game);
        rule_text_add(rule, "MCell game %.*s", name < 40 ? (int)name : 40, board->game.at);
    } else if (span_empty(first)) {
        rule_text_add(rule, "B3/S23");
    } else {
        board->played = game;
        rule_text_add(rule, "%s", game->prefix);
        rule_text_join(rule, first, game->golly_reads ? none : (Span){first.end, text.end});
        const int highest = game->open_states ? highest_state(text) : 0;
        if (highest > 1)
            rule_text_add(rule, ",C%d", highest + 1);
    }
}

/* Blocks of 2x2 cells tile only a board with even sides. */
static int64_t grid_side(const Board *board, int64_t side)
{
    return board->played->blocks ? side + side % 2 : side;
}

static XgStatus choose_rule(Board *board, Span text)
{
    RuleText rule = {0};
    spell_rule(board, text, &rule);
    if (board->width > 0 && !strchr(rule.text, ':'))
        rule_text_add(&rule, ":%c%" PRId64 ",%" PRId64, board->wraps ? 'T' : 'P',
                      grid_side(board, board->width), grid_side(board, board->height));
    if (rule.too_long)
        return reader_fail(&board->reader, board->rule.at, "the rule is too long");
    return reader_name_rule(&board->reader, board->rule.at, rule.text);
}

/* As take_symbol, but gives a state that the rule has. */
static int take_state(const Board *board, Span *line)
{
    int state = take_symbol(line);
    if (board->renumbered)
        state = state == 3 ? 5 : state == 5 ? 3 : state == 8 ? 4 : state;
    return state < (int)board->reader.rule->states ? state : 1;
}

static XgStatus read_cells(Board *board, Span line)
{
    Reader *reader = &board->reader;
    XgStatus status = XG_OK;
    while (status == XG_OK && !span_empty(line)) {
        uint64_t count = 1;
        take_count(&line, &count);
        line = span_trim(line);
        if (span_empty(line) || count == 0)
            return reader_fail(reader, line.at, "a number must be a count of the symbol after it");
        const int state = take_state(board, &line);
        if (state < 0 && !take_prefix(&line, "$"))
            return reader_unexpected(reader, line.at, "among the cells");
        if (!(state < 0 ? pen_new_row(&board->pen, 0, count)
                        : pen_run(&board->pen, count, (uint8_t)state)))
            return reader_beyond_reach(reader, line.at);
        status = reader_poll(reader, line.at);
    }
    return status == XG_OK ? reader_built(reader, line.at) : status;
}

/* How far to move cells that lie from `first` to `last` along one side of the board. */
static int64_t centring_shift(const Board *board, int64_t side, int64_t first, int64_t last)
{
    if (board->played->golly_reads)
        return -(side / 2) + (side - (last - first)) / 2;
    const int64_t edge = -(grid_side(board, side) / 2), margin = (side - (last + 1)) / 2;
    if (!board->played->blocks || edge % 2 == 0)
        return edge + margin;
    /* MCell's blocks start at the board's edge, and ours at even coordinates. */
    return edge + margin + (margin + last + 1 < grid_side(board, side) ? 1 : -1);
}

/* Puts a run on the torus. It may start one cell above it or to its left. */
static XgStatus put_wrapped(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    const Board *board = user;
    XgHost *host = board->reader.host;
    const int64_t width = grid_side(board, board->width), height = grid_side(board, board->height);
    y += y == -height / 2 - 1 ? height : 0;
    const bool outside = x == -width / 2 - 1;
    host->put_run(board->reader.cells, x + width, y, outside, state);
    return host->put_run(board->reader.cells, x + outside, y, length - outside, state);
}

static XgStatus centre(Board *board)
{
    XgHost *host = board->reader.host;
    XgBuilder *cells = board->reader.cells;
    const XgNode *root = host->take_root(cells);
    XgBox box;
    const XgStatus status = host->bounds(host, root, &box);
    if (status != XG_OK)
        return status;
    root = host->translate(cells, root, centring_shift(board, board->width, box.left, box.right),
                           centring_shift(board, board->height, box.top, box.bottom));
    return board->played->blocks && board->wraps ? host->each_run(host, root, put_wrapped, board)
                                                 : host->put_root(cells, root);
}

static XgStatus read_mcell(XgHost *host, const XgText *text, XgBuilder *cells)
{
    Span rest = span_of(text);
    take_signature(&rest, SIGNATURE);
    const Span none = {rest.at, rest.at};
    Board board = {.reader = reader_start(host, text, cells),
                   .game = none,
                   .rule = none,
                   .pen = {.host = host, .cells = cells}};
    XgStatus status = read_settings(&board, rest);
    if (status == XG_OK)
        status = choose_rule(&board, rest);
    board.reader.next_poll = rest.at;
    for (Span line; status == XG_OK && take_line(&rest, &line);)
        if (take_tag(&line, "#L"))
            status = read_cells(&board, line);
    pen_flush(&board.pen);
    return status == XG_OK && board.width > 0 ? centre(&board) : status;
}

static const XgFormatPlugin mcell = {
    .name = "mcell",
    .description = "Mirek's Cellebration files (read only)",
    .extensions = "mcl",
    .probe = probe,
    .read = read_mcell,
};

XG_REGISTER_FORMAT(mcell);
