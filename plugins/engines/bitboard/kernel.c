#include "area_per_lane.h"
#include "lone_object.h"
#include <stdatomic.h>

KERNEL_INLINE void area_keep(Area *area, const Area *mask)
{
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        area->at[i] &= mask->at[i];
}

/* The cells that are not behind a wall, in lane order. */
KERNEL_INLINE void find_allowed(Area *allowed, const Edge *edge)
{
    const AreaMask mask = edge && edge->walls ? edge->inside : (AreaMask){UINT64_MAX, UINT64_MAX};
    Area ordered;
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        ordered.at[i] = mask_rows(mask, i);
    area_to_lane_order(allowed, &ordered);
}

KERNEL_INLINE void add_result(Batch *batch, uint32_t tile, unsigned changes)
{
    *batch->next_result = (TileResult){tile, changes};
    batch->next_result += changes != 0;
}

static void advance_any(const KernelJob *job, Batch *batch, const uint32_t around[AROUND],
                        const Edge *edge);

/* An object that the cache lacks is run like any other area, and learnt after the pass. */
static void look_up(const KernelJob *shared, Batch *batch)
{
    KernelJob job = *shared;
    ObjectCache *cache = job.cache;
    job.cache = NULL;
    const unsigned count = batch->lone_count;
    const uint64_t *outcomes[MAX_LONE_OBJECTS];
    for (unsigned i = 0; i < count; i++)
        outcomes[i] = object_cache_find(cache, batch->lone_objects[i].object);
    for (unsigned i = 0; i < count; i++) {
        const LoneObject *lone = &batch->lone_objects[i];
        if (outcomes[i]) {
            add_result(batch, lone->around[SELF], write_outcome(&job, lone, outcomes[i]));
        } else {
            atomic_store_explicit(&cache->missed, lone->object, memory_order_relaxed);
            advance_any(&job, batch, lone->around, NULL);
        }
    }
    batch->looked_up += count;
    batch->lone_count = 0;
}

/* Takes and leaves the area in row order. */
KERNEL_INLINE void run_two_states(Area *ordered, const KernelJob *job, const Edge *edge,
                                  bool is_life)
{
    Area area, allowed;
    area_to_lane_order(&area, ordered);
    const bool walls = edge && edge->walls;
    if (edge)
        find_allowed(&allowed, edge);
    for (unsigned done = 0; done < job->generations; done++) {
        if (is_life)
            square_step_life(area.at);
        else
            square_step(area.at,
                        &job->program->logic[(job->phase + done) & (job->program->phases - 1)]);
        if (walls)
            area_keep(&area, &allowed);
    }
    area_to_row_order(ordered, &area);
}

/* Runs the waiting tiles with one in each lane, or singly if half the lanes would be idle. */
static void run_waiting(const KernelJob *job, Batch *batch)
{
    Area *areas = (Area *)batch->areas;
    if (AREA_PER_LANE && batch->waiting > LANES / 2) {
        if (batch->waiting < LANES)
            areas[LANES - 1] = areas[0];
        lanes_run(areas, job->generations);
    } else {
        for (unsigned i = 0; i < batch->waiting; i++)
            run_two_states(&areas[i], job, NULL, true);
    }
    for (unsigned i = 0; i < batch->waiting; i++) {
        const uint32_t tile = batch->tiles[i];
        add_result(batch, tile,
                   batch->insides[i].rows
                       ? write_two_states(&areas[i], job, tile, &batch->insides[i])
                       : write_two_states(&areas[i], job, tile, NULL));
    }
    batch->waiting = 0;
}

KERNEL_INLINE void advance_two_states(const KernelJob *job, Batch *batch,
                                      const uint32_t around[AROUND], const Edge *edge, bool is_life)
{
    const uint32_t tile = around[SELF];
    const AreaMask *inside = edge ? &edge->inside : NULL;
    Area own, *area = AREA_PER_LANE ? (Area *)batch->areas[batch->waiting] : &own;
    const uint64_t columns = area_read(area, job, around, 0, edge);
    if (!columns) {
        add_result(batch, tile, write_two_states(&(Area){0}, job, tile, NULL) | AREA_EMPTY);
    } else if (!edge && job->cache &&
               find_lone_object(area, columns, &batch->lone_objects[batch->lone_count])) {
        batch->lone_objects[batch->lone_count].around = around;
        if (++batch->lone_count == MAX_LONE_OBJECTS)
            look_up(job, batch);
    } else if (AREA_PER_LANE && is_life && !(edge && edge->walls)) {
        batch->tiles[batch->waiting] = tile;
        batch->insides[batch->waiting] = inside ? *inside : (AreaMask){0, 0};
        if (++batch->waiting == LANES)
            run_waiting(job, batch);
    } else {
        run_two_states(area, job, edge, is_life);
        add_result(batch, tile, write_two_states(area, job, tile, inside));
    }
}

/* The planes hold each state in binary, so ageing is adding one. */
KERNEL_INLINE void step_decaying(Area *planes, const Program *program, const Area *allowed)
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
        const Vector lives = live.at[i] & ~dying.at[i] & allowed->at[i], odd = planes[0].at[i];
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

static unsigned advance_decaying(const KernelJob *job, const uint32_t around[AROUND],
                                 const Edge *edge)
{
    const unsigned count = job->program->planes;
    Area planes[XG_MAX_PLANES], ordered, allowed;
    bool occupied = false;
    for (unsigned plane = 0; plane < count; plane++) {
        occupied |= area_read(&ordered, job, around, plane, edge) != 0;
        area_to_lane_order(&planes[plane], &ordered);
    }
    find_allowed(&allowed, edge);
    for (unsigned done = 0; occupied && done < job->generations; done++)
        step_decaying(planes, job->program, &allowed);
    ChangedColumns columns = {0};
    for (unsigned plane = 0; plane < count; plane++) {
        area_to_row_order(&ordered, &planes[plane]);
        area_write(&ordered, job, around[SELF], plane, edge ? &edge->inside : NULL, &columns);
    }
    return occupied ? tile_changes(&columns) : AREA_EMPTY;
}

static void advance_life(const KernelJob *job, Batch *batch, const uint32_t around[AROUND],
                         const Edge *edge)
{
    (void)edge;
    advance_two_states(job, batch, around, NULL, true);
}

static void advance_any(const KernelJob *job, Batch *batch, const uint32_t around[AROUND],
                        const Edge *edge)
{
    if (job->program->planes > 1)
        add_result(batch, around[SELF], advance_decaying(job, around, edge));
    else if (!job->program->is_life)
        advance_two_states(job, batch, around, edge, false);
    else if (edge)
        advance_two_states(job, batch, around, edge, true);
    else
        advance_life(job, batch, around, NULL);
}

static void finish(const KernelJob *job, Batch *batch)
{
    look_up(job, batch);
    run_waiting(job, batch);
}

const Kernel SIMD_NAME(bitboard_kernel) = {advance_life, advance_any, finish, VECTORS};
