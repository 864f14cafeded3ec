#include "area.h"
#include "common/gates.h"
#include "memo.h"
#include <stdatomic.h>

KERNEL_INLINE RowSum sum_of(Vector rows)
{
    return row_sum(rows + rows, rows, rows >> 1);
}

/* The sums of three consecutive vectors, moving down a dealt area. Each is computed once, before
 * its vector may be overwritten. */
typedef struct Sums {
    RowSum above, here, below;
    RowSum last, beyond;
} Sums;

KERNEL_INLINE Sums sums_start(const Area *area)
{
    const RowSum first = sum_of(area->at[0]), last = sum_of(area->at[VECTORS - 1]);
    return (Sums){.here = {rows_above(last.ones), rows_above(last.twos)},
                  .below = first,
                  .last = last,
                  .beyond = {rows_below(first.ones), rows_below(first.twos)}};
}

KERNEL_INLINE void sums_move_to(Sums *sums, const Area *area, unsigned index)
{
    sums->above = sums->here;
    sums->here = sums->below;
    if (index + 2 < VECTORS)
        sums->below = sum_of(area->at[index + 1]);
    else
        sums->below = index + 2 == VECTORS ? sums->last : sums->beyond;
}

KERNEL_INLINE void step_life(Area *area)
{
    Sums sums = sums_start(area);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i += 2) {
        sums_move_to(&sums, area, i);
        const RowSum above = sums.above;
        sums_move_to(&sums, area, i + 1);
        life_pair(above, sums.above, sums.here, sums.below, &area->at[i], &area->at[i + 1]);
    }
}

KERNEL_INLINE void put_row(Vector *slots, unsigned index, unsigned row, Vector rows)
{
    circuit_put_row(slots, VECTORS, index, row, rows + rows, rows, rows >> 1);
}

KERNEL_INLINE void step_circuit(Area *area, const Circuit *circuit)
{
    Vector slots[CIRCUIT_MAX_SLOTS * VECTORS];
    Sums sums = sums_start(area);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++) {
        sums_move_to(&sums, area, i);
        if (i % 2)
            circuit_put_sums(slots, VECTORS, i, sums.above, sums.here, sums.below, area->at[i]);
        else
            circuit_put_sums(slots, VECTORS, i, sums.here, sums.below, sums.above, area->at[i]);
    }
    if (circuit->reads_neighbours) {
        UNROLLED
        for (unsigned i = 0; i < VECTORS; i++) {
            put_row(slots, i, 0, i > 0 ? area->at[i - 1] : rows_above(area->at[VECTORS - 1]));
            put_row(slots, i, 1, area->at[i]);
            put_row(slots, i, 2, i + 1 < VECTORS ? area->at[i + 1] : rows_below(area->at[0]));
        }
    }
    const Vector *next = circuit_run(circuit, slots, VECTORS);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        area->at[i] = next[i];
}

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

/* If the area, in row order, is one small object that the memo knows, puts its fate in place of
 * the tile's rows. */
KERNEL_INLINE bool recall(Area *area, uint64_t columns, Memo *memo)
{
    const int left = __builtin_ctzll(columns);
    if (columns >> left >> OBJECT_SIDE)
        return false;
    const uint64_t rows = area_rows(area);
    const int top = __builtin_ctzll(rows | UINT64_C(1) << (AREA_SIDE - OBJECT_SIDE));
    if (rows >> top >> OBJECT_SIDE)
        return false;

    _Alignas(Vector) uint64_t words[AREA_SIDE];
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++)
        vector_store(words + i * LANES, area->at[i]);
    uint64_t object = 0;
    UNROLLED
    for (int y = 0; y < OBJECT_SIDE; y++)
        object |= words[top + y] >> left << 8 * y;
    const unsigned slot = memo_slot(object);
    if (memo->objects[slot] != object) {
        atomic_store_explicit(&memo->missed, object, memory_order_relaxed);
        return false;
    }

    const uint64_t *fate = memo_fate(memo, slot) + (2 * HALO - top);
    const int rightwards = left > FATE_COLUMN ? left - FATE_COLUMN : 0;
    const int leftwards = left < FATE_COLUMN ? FATE_COLUMN - left : 0;
    UNROLLED
    for (unsigned i = 0; i < CORE_VECTORS; i++)
        area->at[HALO_VECTORS + i] = vector_load(fate + i * LANES) << rightwards >> leftwards;
    return true;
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
            step_life(&area);
        else
            step_circuit(&area,
                         &job->program->circuits[(job->phase + done) & (job->program->phases - 1)]);
        if (walls)
            area_keep(&area, &room);
    }
    area_order(ordered, &area);
}

KERNEL_INLINE unsigned advance_two_states(const Job *job, const uint32_t around[AROUND],
                                          const Edge *edge, bool is_life)
{
    Area area;
    const uint64_t columns = area_read(&area, job, around, 0, edge);
    if (columns && (edge || !job->memo || !recall(&area, columns, job->memo)))
        run_two_states(&area, job, edge, is_life);
    Changes changes = {0};
    area_write(&area, job, around[SELF], 0, edge, &changes);
    return changes_news(&changes) | (columns ? 0U : NEWS_EMPTY);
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
    step_circuit(&live, &program->circuits[0]);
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
        area_write(&ordered, job, around[SELF], plane, edge, &changes);
    }
    return occupied ? changes_news(&changes) : NEWS_EMPTY;
}

static unsigned advance_life(const Job *job, const uint32_t around[AROUND], const Edge *edge)
{
    (void)edge;
    return advance_two_states(job, around, NULL, true);
}

static unsigned advance_any(const Job *job, const uint32_t around[AROUND], const Edge *edge)
{
    if (job->program->planes > 1)
        return advance_decaying(job, around, edge);
    if (!job->program->is_life)
        return advance_two_states(job, around, edge, false);
    return edge ? advance_two_states(job, around, edge, true) : advance_life(job, around, NULL);
}

const Kernel SIMD_NAME(bitboard_kernel) = {advance_life, advance_any, VECTORS};
