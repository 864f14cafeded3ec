/* A generation: the jobs are shared among the threads, each at a desk of its own. */
#include "board.h"

#include <stdlib.h>

/* Nanoseconds of work: that makes another thread worth waking, that a thread takes at once, and
 * that may pass between two questions whether to stop. */
static const float THREAD_WORK = 5000, BATCH_WORK = 1500, POLL_WORK = 20000;
/* What a tile and a cell cost besides the rule. */
static const float TILE_COST = 100, CELL_COST = 0.05F;

enum { DESK_SHARE = 8 }; /* the fraction of the memory cap for desks, and again for their caches */

/* ---- Desks ---- */

Desk *desk_new(Board *board)
{
    Tiles *tiles = &board->tiles;
    const size_t width = (size_t)tiles->width, height = (size_t)tiles->height;
    const size_t range = (size_t)tiles->range, stride = (size_t)board->stride;
    /* Two spare rows at each end hold the margins, and what a kernel may read beyond them. */
    const size_t above = (range + 2) * stride;
    const size_t cells = 2 * above + height * stride;
    const size_t scratch = xg_scratch_size(board->rule->scratch, board->rule->range,
                                           (unsigned)width, (unsigned)height);
    uint8_t *memory = tiles_allocate(tiles, sizeof(Desk) + cells + width * height + scratch);
    if (!memory)
        return NULL;
    Desk *desk = (void *)memory;
    desk->cells = memory + sizeof *desk + above;
    desk->next = memory + sizeof *desk + cells;
    desk->scratch = desk->next + width * height;
    desk->slice = STRIP;
    return desk;
}

void desk_free(Desk *desk)
{
    if (desk)
        cache_free(&desk->cache);
    free(desk);
}

/* Returns how many of the desks wanted are ready. They leave most of the memory to the tiles. */
static unsigned provide_desks(Board *board, unsigned wanted)
{
    Tiles *tiles = &board->tiles;
    const uint64_t share = tiles->memory_limit / DESK_SHARE;
    for (unsigned i = 0; i < wanted; i++) {
        if (i == board->desk_count) {
            const uint64_t before = tiles->memory;
            board->desks[i] = board->desk_memory < share ? desk_new(board) : NULL;
            if (!board->desks[i])
                return i;
            board->desk_memory += tiles->memory - before;
            board->desk_count++;
        }
        if (board->forms.sparse == EACH_BY_CACHE &&
            !cache_grow(&board->desks[i]->cache, board->rule, tiles, share / board->threads))
            return i;
    }
    return wanted;
}

/* ---- Passes ---- */

typedef struct Pass {
    XgHost *host;
    const Board *board;
    unsigned desks;
    uint32_t batch;     /* jobs that a thread takes at once */
    uint32_t poll_jobs; /* and that it does between two questions whether to stop */
    atomic_bool stopped;
} Pass;

static float job_cost(const Board *board, const Job *job)
{
    const uint64_t bands = job->due.bands | !job->due.bands;
    const int rows = (BANDS - __builtin_clzll(bands) - __builtin_ctzll(bands))
                     << board->tiles.band_shift;
    const int columns = (job->due.right | (STRIP - 1)) + 1 - (job->due.left & -STRIP);
    return TILE_COST + (float)(rows * columns) * (CELL_COST + board->forms.dense_cost);
}

/* Does a desk's own share of the jobs, and then what is left of the others'. */
static bool work_at_desk(Pass *pass, unsigned own)
{
    const Board *board = pass->board;
    uint32_t unpolled = 0;
    for (unsigned i = 0; i < pass->desks; i++) {
        Desk *owner = board->desks[(own + i) % pass->desks];
        uint32_t index = 0;
        while ((index = atomic_fetch_add_explicit(&owner->next_job, pass->batch,
                                                  memory_order_relaxed)) < owner->end_job)
            for (const uint32_t end = index + pass->batch; index < end && index < owner->end_job;
                 index++) {
                Job *job = &board->tiles.jobs[index];
                if (!job->due.bands)
                    continue;
                if (unpolled++ == pass->poll_jobs) {
                    unpolled = 1;
                    if (pass->host->cancelled(pass->host))
                        return false;
                }
                if (!advance_tile(pass->host, board, board->desks[own], job))
                    return false;
            }
    }
    return true;
}

static bool work_at_desks(void *user, uint32_t first, uint32_t end)
{
    Pass *pass = user;
    for (uint32_t desk = first; desk < end; desk++)
        if (atomic_load(&pass->stopped) || !work_at_desk(pass, desk))
            atomic_store(&pass->stopped, true);
    return true;
}

/* Gives a run of the jobs to each desk that is worth using. Returns what they all cost. */
static float share_jobs(Board *board, Pass *pass)
{
    const Tiles *tiles = &board->tiles;
    float total = 0;
    for (uint32_t i = 0; i < tiles->job_count; i++)
        total += job_cost(board, &tiles->jobs[i]);
    const float jobs_a_nanosecond = (float)tiles->job_count / (total + 1);
    const bool quick = tiles->range == 1; /* of a wide rule's cost there is only a guess */
    pass->batch = 1 + (uint32_t)((float)quick * BATCH_WORK * jobs_a_nanosecond);
    pass->poll_jobs = 1 + (uint32_t)((float)quick * POLL_WORK * jobs_a_nanosecond);
    pass->desks = 1;
    while (pass->desks < board->threads && pass->desks < tiles->job_count &&
           total > THREAD_WORK * (float)(pass->desks + 1))
        pass->desks++;
    pass->desks = provide_desks(board, pass->desks);
    for (unsigned i = 0; i < pass->desks; i++) {
        const uint64_t count = tiles->job_count;
        atomic_store_explicit(&board->desks[i]->next_job, (uint32_t)(count * i / pass->desks),
                              memory_order_relaxed);
        board->desks[i]->end_job = (uint32_t)(count * (i + 1) / pass->desks);
    }
    return total;
}

static void add_generations(Board *board, uint64_t count)
{
    const XgRule *rule = board->rule;
    board->generation += count;
    board->phase = (unsigned)((board->phase + count % rule->phases) % rule->phases);
    board->tiles.now ^= (unsigned)(count % 2);
    /* Only a rule that repeats after two generations can let a tile sleep. */
    if (!(rule->needs & XG_NEEDS_RANDOM) && rule->phases <= 2)
        board->marking = MARK_DIFFERENT;
}

XgStatus board_step(XgHost *host, void *self, uint64_t count, uint64_t *done)
{
    Board *board = self;
    for (float unpolled = 0; *done < count;) {
        if (unpolled > POLL_WORK || board->tiles.range > 1) {
            unpolled = 0;
            if (host->cancelled(host))
                return XG_CANCELLED;
        }
        const XgStatus status = board->in_pass ? XG_OK : plan_pass(host, board);
        if (status != XG_OK)
            return status;
        Pass pass = {.host = host, .board = board};
        unpolled += share_jobs(board, &pass);
        workers_run(board->workers, pass.desks, pass.desks, work_at_desks, &pass);
        board->in_pass = atomic_load(&pass.stopped);
        if (board->in_pass)
            return XG_CANCELLED;
        /* Once all tiles sleep, they do so for ever. */
        const uint64_t passed = board->tiles.job_count ? 1 : count - *done;
        add_generations(board, passed);
        *done += passed;
    }
    return XG_OK;
}
