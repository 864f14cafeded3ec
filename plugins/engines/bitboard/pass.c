#include "board.h"

#include <assert.h>
#include <stdatomic.h>

/* n threads need n * n times this many vector operations, or their signals cost more than they
 * save: about ten microseconds for two. */
enum { WORK_PER_THREAD = 20000 };
/* Beyond so many words of cells a pass waits for memory, unless it asks some tiles ahead. */
enum { CACHED_WORDS = 1 << 15, LOOK_AHEAD = 6, LINE_WORDS = 8 };

typedef struct Pass {
    XgHost *host;
    const Board *board;
    Job job;
    Advance advance;       /* for a tile away from the edges */
    uint32_t prefetch_end; /* on the agenda */
    _Atomic XgStatus status;
    _Alignas(64) atomic_uint chore_count;
    atomic_uint looked_up;
} Pass;

typedef struct Alarm {
    const Tiles *tiles;
    bool missing;
} Alarm;

static void wake_image(void *user, XgPoint place, XgPoint offset)
{
    (void)offset;
    Alarm *alarm = user;
    const uint32_t index = tiles_find(alarm->tiles, place);
    tiles_wake(alarm->tiles, index);
    alarm->missing |= !index;
}

/* Returns whether one of the tiles that the news is for does not exist. Which ones it is for is
 * too irregular to branch on, so the others' turns go to the tile itself, which has changed too. */
static bool wake_around(const Tiles *shared, const Tile *tile, unsigned news)
{
    const Tiles tiles = *shared; /* a copy that byte stores cannot alias */
    const uint32_t self = tile->around[SELF];
    bool missing = false;
#pragma GCC unroll 9
    for (unsigned side = 0; side < AROUND; side++) {
        const uint32_t concerned = -(news >> side & 1);
        const uint32_t index = self ^ ((self ^ tile->around[side]) & concerned);
        tiles_wake(&tiles, index);
        missing |= !index;
    }
    return missing;
}

static void advance_at_edge(const Pass *pass, Batch *batch, const Tile *tile)
{
    const Board *board = pass->board;
    Edge edge;
    edges_describe(&board->edges, &board->tiles, tile->place, &edge);
    board->kernel->any(&pass->job, batch, tile->around, &edge);
}

static void advance_tile(const Pass *pass, Batch *batch, const Tile *tile)
{
    if (!tile->around[SELF])
        return;
    if (tile->at_edge)
        advance_at_edge(pass, batch, tile);
    else
        pass->advance(&pass->job, batch, tile->around, NULL);
}

static void spread_news(Pass *pass, uint32_t index, unsigned news)
{
    const Board *board = pass->board;
    const Tiles *tiles = &board->tiles;
    Tile *tile = &tiles->at[index];
    if (news != NEWS_EMPTY) {
        if (tile->at_reach &&
            !cells_in_reach(tile->place, tiles_future(tiles, index), tiles->words))
            pass->status = XG_FULL;
        Alarm alarm = {tiles, wake_around(tiles, tile, news & tile->sides)};
        if (tile->at_edge && board->edges.wraps)
            edges_each_image(&board->edges, tile->place, wake_image, &alarm);
        if (!alarm.missing)
            return;
    }
    tile->news = (uint16_t)news;
    tiles->chores[atomic_fetch_add_explicit(&pass->chore_count, 1, memory_order_relaxed)] = index;
}

/* Always inlined, since gcc drops calls to a function that only prefetches. */
static inline __attribute__((always_inline)) void prefetch_area(const Job *job, const Tile *tile)
{
    const uint32_t *around = tile->around;
    for (size_t plane = 0; plane < job->stride / 2; plane += TILE_SIDE) {
        const uint64_t *cells = job->cells + plane;
#pragma GCC unroll 3
        for (unsigned column = 0; column < 3; column++) {
            __builtin_prefetch(cells + around[column] * job->stride + TILE_SIDE - HALO);
            __builtin_prefetch(cells + around[6 + column] * job->stride);
        }
#pragma GCC unroll 6
        for (size_t row = 0; row < TILE_SIDE; row += LINE_WORDS) {
            __builtin_prefetch(cells + around[SELF - 1] * job->stride + row);
            __builtin_prefetch(cells + around[SELF] * job->stride + row);
            __builtin_prefetch(cells + around[SELF + 1] * job->stride + row);
            __builtin_prefetch(job->results + plane + around[SELF] * job->stride + row, 1);
        }
    }
}

static bool advance_tiles(void *user, uint32_t first, uint32_t end)
{
    Pass *pass = user;
    if (pass->host->cancelled(pass->host))
        pass->status = XG_CANCELLED;
    if (pass->status != XG_OK)
        return false;
    const Tiles *tiles = &pass->board->tiles;
    /* The news waits, since a mispredicted branch on it would keep kernels from overlapping. */
    Report reports[WORKERS_BATCH];
    Batch batch;
    batch_begin(&batch, reports);
    for (uint32_t i = first; i < end; i++) {
        if (i < pass->prefetch_end) {
            __builtin_prefetch(&tiles->at[tiles->agenda[i + 2 * LOOK_AHEAD]]);
            prefetch_area(&pass->job, &tiles->at[tiles->agenda[i + LOOK_AHEAD]]);
        }
        advance_tile(pass, &batch, &tiles->at[tiles->agenda[i]]);
    }
    pass->board->kernel->finish(&pass->job, &batch);
    if (batch.looked_up)
        atomic_fetch_add_explicit(&pass->looked_up, batch.looked_up, memory_order_relaxed);
    for (const Report *report = reports; report < batch.next_report; report++)
        spread_news(pass, report->tile, report->news);
    return true;
}

static unsigned threads_worth_using(const Board *board, uint32_t tiles, unsigned generations)
{
    /* A tile that is looked up costs about a quarter. */
    tiles -= (board->looked_up < tiles ? board->looked_up : tiles) / 4 * 3;
    const Program *program = &board->program;
    const unsigned gates = 11 + (program->is_life ? 0 : program->logic[0].circuit.gate_count);
    const unsigned per_vector = generations * gates + program->planes * (generations + 20);
    const uint64_t shares = (uint64_t)tiles * board->kernel->vectors * per_vector / WORK_PER_THREAD;
    unsigned threads = 1;
    while (threads < WORKERS_MAX_THREADS && (threads + 1) * (threads + 1) <= shares)
        threads++;
    return threads;
}

/* Advances the `count` tiles on the agenda. XG_FULL if a cell would leave XG_REACH. A failed pass
 * has written only futures, and its tiles stay awake. */
static XgStatus run_pass(XgHost *host, Board *board, uint32_t count, unsigned generations)
{
    Tiles *tiles = &board->tiles;
    Pass pass = {.host = host,
                 .board = board,
                 .job = {&board->program, generations, board->phase, tiles_present(tiles, 0),
                         tiles_future(tiles, 0), 2 * tiles->words, NULL},
                 .advance = board->program.is_life ? board->kernel->life : board->kernel->any};
    if (generations == HALO && board->program.planes == 1 && board->program.phases == 1)
        pass.job.memo = &board->memo;
    if (count * tiles->words > CACHED_WORDS)
        pass.prefetch_end = count - 2 * LOOK_AHEAD;
    workers_run(board->workers, threads_worth_using(board, count, generations), count,
                advance_tiles, &pass);
    if (pass.status != XG_OK) {
        for (uint32_t i = 0; i < count; i++)
            tiles_wake(tiles, tiles->agenda[i]);
        return pass.status;
    }
    tiles->now = !tiles->now;
    board->chore_count = pass.chore_count;
    board->looked_up = pass.looked_up;
    board->phase = (board->phase + generations) % board->program.phases;
    board->last_pass = generations;
    memo_learn(&board->memo, board->kernel, &board->program);
    return XG_OK;
}

/* Whether tiles that the last pass left unchanged would survive this one unchanged too. */
static bool sleepers_may_sleep(const Board *board, unsigned generations)
{
    return generations % board->last_pass == 0 && board->last_pass % board->program.phases == 0;
}

XgStatus board_step(XgHost *host, void *self, uint64_t count, uint64_t *done)
{
    Board *board = self;
    unsigned longest = HALO;
    while (*done < count) {
        XgStatus status = board_do_chores(host, board);
        if (status != XG_OK)
            return status;
        const uint64_t left = count - *done;
        const unsigned generations = left < longest ? (unsigned)left : longest;
        assert(generations > 0);
        if (!sleepers_may_sleep(board, generations))
            tiles_wake_all(&board->tiles);
        const uint32_t awake = tiles_take_awake(&board->tiles);
        if (awake == 0) {
            *done += left - left % generations;
            continue;
        }
        status = run_pass(host, board, awake, generations);
        if (status == XG_OK) {
            *done += generations;
        } else if (status == XG_CANCELLED) {
            return status;
        } else if (generations > 1) {
            longest = 1; /* to stop at the last generation within reach */
        } else {
            host->fail(host, "a cell would lie beyond the limit of 2^62 from the origin");
            return XG_FULL;
        }
    }
    return XG_OK;
}
