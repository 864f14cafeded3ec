/* Files of Mirek's Cellebration, placed on their board as Golly places them. */
#include "formats/common/pen.h"
#include "formats/common/reader.h"

#include <inttypes.h>
#include <stdio.h>

#define SIGNATURE "#MCell"
/* MCell's own table for LifeHistory. A longer one numbers its states differently. */
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

enum { LETTERS = 'X' - 'A' + 1, MAX_BOARD = 2000000000, RULE_SIZE = 512 };

typedef struct Board {
    Reader reader;
    Span game, rule; /* empty if not stated */
    bool native;     /* the rule is in MCell's notation for the game */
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
    for (Span line; status == XG_OK && take_line(&text, &line);) {
        const bool native = span_opens(line, "#RULE");
        if (*line.at != '#') {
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
        } else if (take_tag(&line, "#D")) {
            status = reader_set_field(&board->reader, XG_FIELD_COMMENT, line);
        }
        if (status == XG_OK)
            status = reader_poll(&board->reader, line.at);
    }
    return status;
}

/* The rules of other games can look like S/B, and mean something else. */
static bool known_game(Span game)
{
    return span_empty(game) || span_opens(game, "Life") || span_opens(game, "Generations") ||
           span_opens(game, "Larger than Life");
}

static XgStatus choose_rule(Board *board)
{
    Span rule = board->rule;
    const char *place = rule.at;
    char text[RULE_SIZE];
    int size;
    if (board->native && take_prefix(&rule, HISTORY_TABLE)) {
        board->renumbered = !span_empty(rule);
        size = snprintf(text, sizeof text, "LifeHistory");
    } else if (board->native && !known_game(board->game)) {
        /* Stated like this, it fails as any unknown rule does, unless the user gave another. */
        const size_t name = span_size(board->game);
        size = snprintf(text, sizeof text, "MCell game %.*s", name < 40 ? (int)name : 40,
                        board->game.at);
    } else if (span_size(rule) > RULE_SIZE / 2) {
        return reader_fail(&board->reader, place, "the rule is too long");
    } else {
        size = span_empty(rule)
                   ? snprintf(text, sizeof text, "B3/S23")
                   : snprintf(text, sizeof text, "%.*s", (int)span_size(rule), rule.at);
    }
    if (board->width > 0 && !strchr(text, ':'))
        snprintf(text + size, sizeof text - (size_t)size, ":%c%" PRId64 ",%" PRId64,
                 board->wraps ? 'T' : 'P', board->width, board->height);
    return reader_name_rule(&board->reader, place, text);
}

/* Takes a symbol for cells. Returns their state, or -1 for something else. */
static int take_state(const Board *board, Span *line)
{
    if (take_prefix(line, "."))
        return 0;
    const bool prefixed = *line->at >= 'a' && *line->at <= 'j';
    const char letter = line->at[prefixed];
    if (letter < 'A' || letter > 'X')
        return -1;
    int state = (prefixed ? *line->at - 'a' + 1 : 0) * LETTERS + letter - 'A' + 1;
    line->at += 1 + prefixed;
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

static int64_t centring_shift(int64_t side, int64_t first, int64_t last)
{
    return -(side / 2) + (side - (last - first)) / 2;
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
    return host->put_root(
        cells, host->translate(cells, root, centring_shift(board->width, box.left, box.right),
                               centring_shift(board->height, box.top, box.bottom)));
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
        status = choose_rule(&board);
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
