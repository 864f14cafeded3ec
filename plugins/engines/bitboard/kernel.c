#include "convoy.h"
#include "sighting.h"
#include <stdatomic.h>

KERNEL_INLINE void area_keep(Area *area, const Area *mask)
{
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        area->at[i] &= mask->at[i];
}

/* The cells that may live, dealt. */
KERNEL_INLINE void find_room(Area *room, const Edge *edge)
{
    const Stencil stencil = edge && edge->walls ? edge->inside : (Stencil){UINT64_MAX, UINT64_MAX};
    Area ordered;
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        ordered.at[i] = stencil_rows(stencil, i);
    area_deal(room, &ordered);
}

KERNEL_INLINE void report(Batch *batch, uint32_t tile, unsigned news)
{
    *batch->next_report = (Report){tile, news};
    batch->next_report += news != 0;
}

static void advance_any(const Job *job, Batch *batch, const uint32_t around[AROUND],
                        const Edge *edge);

/* An object that the memo lacks is run like any other area, and learnt after the pass. */
static void look_up(const Job *shared, Batch *batch)
{
    Job job = *shared;
    Memo *memo = job.memo;
    job.memo = NULL;
    const unsigned count = batch->sighted;
    const uint64_t *fates[MAX_SIGHTINGS];
    for (unsigned i = 0; i < count; i++)
        fates[i] = memo_find(memo, batch->sightings[i].object);
    for (unsigned i = 0; i < count; i++) {
        const Sighting *sighting = &batch->sightings[i];
        if (fates[i]) {
            report(batch, sighting->around[SELF], write_fate(&job, sighting, fates[i]));
        } else {
            atomic_store_explicit(&memo->missed, sighting->object, memory_order_relaxed);
            advance_any(&job, batch, sighting->around, NULL);
        }
    }
    batch->looked_up += count;
    batch->sighted = 0;
}

/* Takes and leaves the area in row order. */
KERNEL_INLINE void run_two_states(Area *ordered, const Job *job, const Edge *edge, bool is_life)
{
    Area area, room;
    area_deal(&area, ordered);
    const bool walls = edge && edge->walls;
    if (edge)
        find_room(&room, edge);
    for (unsigned done = 0; done < job->generations; done++) {
        if (is_life)
            square_step_life(area.at);
        else
            square_step(area.at,
                        &job->program->logic[(job->phase + done) & (job->program->phases - 1)]);
        if (walls)
            area_keep(&area, &room);
    }
    area_order(ordered, &area);
}

/* Runs the tiles that wait: as a convoy, unless half of its lanes would be idle. */
static void run_waiting(const Job *job, Batch *batch)
{
    Area *areas = (Area *)batch->areas;
    if (CONVOYS && batch->waiting > LANES / 2) {
        if (batch->waiting < LANES)
            areas[LANES - 1] = areas[0];
        convoy_run(areas, job->generations);
    } else {
        for (unsigned i = 0; i < batch->waiting; i++)
            run_two_states(&areas[i], job, NULL, true);
    }
    for (unsigned i = 0; i < batch->waiting; i++) {
        const uint32_t tile = batch->tiles[i];
        report(batch, tile,
               batch->insides[i].rows ? write_two_states(&areas[i], job, tile, &batch->insides[i])
                                      : write_two_states(&areas[i], job, tile, NULL));
    }
    batch->waiting = 0;
}

KERNEL_INLINE void advance_two_states(const Job *job, Batch *batch, const uint32_t around[AROUND],
                                      const Edge *edge, bool is_life)
{
    const uint32_t tile = around[SELF];
    const Stencil *inside = edge ? &edge->inside : NULL;
    Area own, *area = CONVOYS ? (Area *)batch->areas[batch->waiting] : &own;
    const uint64_t columns = area_read(area, job, around, 0, edge);
    if (!columns) {
        report(batch, tile, write_two_states(&(Area){0}, job, tile, NULL) | NEWS_EMPTY);
    } else if (!edge && job->memo && sight(area, columns, &batch->sightings[batch->sighted])) {
        batch->sightings[batch->sighted].around = around;
        if (++batch->sighted == MAX_SIGHTINGS)
            look_up(job, batch);
    } else if (CONVOYS && is_life && !(edge && edge->walls)) {
        batch->tiles[batch->waiting] = tile;
        batch->insides[batch->waiting] = inside ? *inside : (Stencil){0, 0};
        if (++batch->waiting == LANES)
            run_waiting(job, batch);
    } else {
        run_two_states(area, job, edge, is_life);
        report(batch, tile, write_two_states(area, job, tile, inside));
    }
}

/* The planes hold each state in binary, so ageing is adding one. */
KERNEL_INLINE void step_decaying(Area *planes, const Program *program, const Area *room)
{
    Area dying = {0}, oldest, live, carry;
    memset(&oldest, 0xFF, sizeof oldest);
    for (unsigned plane = 0; plane < program->planes; plane++) {
        const uint64_t flip = (program->states - 1) >> plane & 1 ? 0 : UINT64_MAX;
        const uint64_t high = plane > 0 ? UINT64_MAX : 0;
        UNROLLED
        for (unsigned i = 0; i < VECTORS; i++) {
            dying.at[i] |= planes[plane].at[i] & high;
            oldest.at[i] &= planes[plane].at[i] ^ flip;
        }
    }
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        live.at[i] = planes[0].at[i] & ~dying.at[i];
    square_step(live.at, &program->logic[0]);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++) {
        const Vector lives = live.at[i] & ~dying.at[i] & room->at[i], odd = planes[0].at[i];
        carry.at[i] = odd & ~lives;
        planes[0].at[i] = lives | (dying.at[i] & ~odd & ~oldest.at[i]);
    }
    for (unsigned plane = 1; plane < program->planes; plane++) {
        UNROLLED
        for (unsigned i = 0; i < VECTORS; i++) {
            const Vector bit = planes[plane].at[i];
            planes[plane].at[i] = (bit ^ carry.at[i]) & ~oldest.at[i];
            carry.at[i] &= bit;
        }
    }
}

static unsigned advance_decaying(const Job *job, const uint32_t around[AROUND], const Edge *edge)
{
    const unsigned count = job->program->planes;
    Area planes[XG_MAX_PLANES], ordered, room;
    bool occupied = false;
    for (unsigned plane = 0; plane < count; plane++) {
        occupied |= area_read(&ordered, job, around, plane, edge) != 0;
        area_deal(&planes[plane], &ordered);
    }
    find_room(&room, edge);
    for (unsigned done = 0; occupied && done < job->generations; done++)
        step_decaying(planes, job->program, &room);
    Changes changes = {0};
    for (unsigned plane = 0; plane < count; plane++) {
        area_order(&ordered, &planes[plane]);
        area_write(&ordered, job, around[SELF], plane, edge ? &edge->inside : NULL, &changes);
    }
    return occupied ? changes_news(&changes) : NEWS_EMPTY;
}

static void advance_life(const Job *job, Batch *batch, const uint32_t around[AROUND],
                         const Edge *edge)
{
    (void)edge;
    advance_two_states(job, batch, around, NULL, true);
}

static void advance_any(const Job *job, Batch *batch, const uint32_t around[AROUND],
                        const Edge *edge)
{
    if (job->program->planes > 1)
        report(batch, around[SELF], advance_decaying(job, around, edge));
    else if (!job->program->is_life)
        advance_two_states(job, batch, around, edge, false);
    else if (edge)
        advance_two_states(job, batch, around, edge, true);
    else
        advance_life(job, batch, around, NULL);
}

static void finish(const Job *job, Batch *batch)
{
    look_up(job, batch);
    run_waiting(job, batch);
}

const Kernel SIMD_NAME(bitboard_kernel) = {advance_life, advance_any, finish, VECTORS};
