#include "common/vector_ops.h"

#include <stdlib.h>
#include <string.h>

enum {
    A = TABLE_A,
    B = TABLE_B,
    C = TABLE_C,
    MAX_VECTORS = 16,
    /* The most operations for a gate, and for all the rest of a vector. */
    PER_GATE = 3,
    PER_VECTOR = 32
};
_Static_assert((PER_VECTOR + PER_GATE * CIRCUIT_MAX_GATES) * MAX_VECTORS <= UINT16_MAX,
               "a Value can name every operation");

uint8_t table_compose(uint8_t table, const uint8_t inputs[3])
{
    unsigned result = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        unsigned entry = 0;
        for (unsigned i = 0; i < 3; i++)
            entry = entry * 2 + (inputs[i] >> bit & 1U);
        result |= (table >> entry & 1U) << bit;
    }
    return (uint8_t)result;
}

/* ---- Writing ---- */

typedef struct Writer {
    VectorOps *ops;
    bool ternary;
} Writer;

static Value append(const Writer *writer, Operation operation)
{
    VectorOps *ops = writer->ops;
    ops->operations[ops->count] = operation;
    return (Value)ops->count++;
}

static Value move(const Writer *writer, OperationKind kind, Value value)
{
    return append(writer, (Operation){(uint8_t)kind, 0, 1, {value}});
}

static Value two(const Writer *writer, int table, Value a, Value b)
{
    return append(writer, (Operation){OPERATION_LOGIC, (uint8_t)table, 2, {a, b}});
}

static Value three(const Writer *writer, int table, Value a, Value b, Value c)
{
    return append(writer, (Operation){OPERATION_LOGIC, (uint8_t)table, 3, {a, b, c}});
}

/* Two of the three inputs of an adder, and the gates that do not depend on the third. */
typedef struct Addends {
    Value a, b, differ, both;
} Addends;

typedef struct Sum {
    Value low, high;
} Sum;

static Addends addends(const Writer *writer, Value a, Value b)
{
    const Value differ = two(writer, A ^ B, a, b);
    return (Addends){a, b, differ, two(writer, A & B, a, b)};
}

static Sum add(const Writer *writer, Addends pair, Value third)
{
    if (writer->ternary) {
        /* The carry does without `third`, which the first operation can then overwrite. */
        const Value low = three(writer, A ^ B ^ C, third, pair.a, pair.b);
        return (Sum){low, three(writer, (A & B) | ((A ^ B) & ~C), pair.a, pair.b, low)};
    }
    const Value low = two(writer, A ^ B, pair.differ, third);
    return (Sum){low, two(writer, A | B, pair.both, two(writer, A & B, pair.differ, third))};
}

/* The shifted cells and sums of one vector of rows. Three vectors of results read them. */
typedef struct Band {
    Value cells[3]; /* west, centre and east */
    Sum sum;
} Band;

static Band load_band(const Writer *writer, unsigned index)
{
    const Value centre = append(writer, (Operation){OPERATION_LOAD, (uint8_t)index, 0, {0}});
    const Value west = move(writer, OPERATION_SHIFT_LEFT, centre);
    const Value east = move(writer, OPERATION_SHIFT_RIGHT, centre);
    if (writer->ternary)
        return (Band){{west, centre, east}, add(writer, addends(writer, centre, east), west)};
    /* As row_sum in gates.h, which does without `west`. */
    const Value unlike_east = two(writer, A ^ B, centre, east);
    const Value unlike_west = move(writer, OPERATION_SHIFT_LEFT, unlike_east);
    const Value ones = two(writer, A ^ B, unlike_west, east);
    const Value twos = two(writer, A ^ B, ones, two(writer, A | B, unlike_west, unlike_east));
    return (Band){{west, centre, east}, {ones, twos}};
}

static Band move_band(const Writer *writer, OperationKind kind, Band band)
{
    for (unsigned i = 0; i < 3; i++)
        band.cells[i] = move(writer, kind, band.cells[i]);
    band.sum.low = move(writer, kind, band.sum.low);
    band.sum.high = move(writer, kind, band.sum.high);
    return band;
}

static Value write_gate(const Writer *writer, GateKind kind, Value a, Value b, Value c)
{
    switch (kind) {
    case GATE_AND:
        return two(writer, A & B, a, b);
    case GATE_OR:
        return two(writer, A | B, a, b);
    case GATE_XOR:
        return two(writer, A ^ B, a, b);
    case GATE_AND_NOT:
        return two(writer, ~A & B, b, a);
    case GATE_NOT:
        if (writer->ternary)
            return two(writer, ~A, a, a);
        return two(writer, A ^ B, a, append(writer, (Operation){.kind = OPERATION_ONES}));
    default:
        if (writer->ternary)
            return three(writer, (A & B) | (~A & C), a, b, c);
        return two(writer, A ^ B, c, two(writer, A & B, a, two(writer, A ^ B, b, c)));
    }
}

/* The sums of two bands, which serve the results for both. */
typedef struct Inner {
    Addends lows, highs;
} Inner;

static Inner inner_of(const Writer *writer, Sum upper, Sum lower)
{
    const Addends lows = addends(writer, upper.low, lower.low);
    return (Inner){lows, addends(writer, upper.high, lower.high)};
}

static void write_result(const Writer *writer, const Circuit *circuit, const Band around[3],
                         Inner inner, Sum outer, unsigned index)
{
    Value slots[CIRCUIT_MAX_SLOTS] = {0};
    for (unsigned row = 0; row < 3; row++)
        memcpy(slots + 3 * row, around[row].cells, sizeof around[row].cells);
    const Sum ones = add(writer, inner.lows, outer.low),
              twos = add(writer, inner.highs, outer.high);
    const Value carry = two(writer, A & B, ones.high, twos.low);
    slots[CIRCUIT_SUM_1] = ones.low;
    slots[CIRCUIT_SUM_4] = two(writer, A ^ B, twos.high, carry);
    slots[CIRCUIT_SUM_8] = two(writer, A & B, twos.high, carry);
    slots[CIRCUIT_SUM_2] = two(writer, A ^ B, ones.high, twos.low);
    for (unsigned i = 0; i < circuit->gate_count; i++) {
        const Gate *gate = &circuit->gates[i];
        slots[gate->out] = write_gate(writer, (GateKind)gate->kind, slots[gate->a], slots[gate->b],
                                      slots[gate->c]);
    }
    append(writer, (Operation){OPERATION_STORE, (uint8_t)index, 1, {slots[circuit->result]}});
}

/* Each vector is loaded once, before its result is stored in its place. */
static void write_generation(const Writer *writer, const Circuit *circuit, unsigned vectors)
{
    const Band first = load_band(writer, 0), last = load_band(writer, vectors - 1);
    Band bands[4] = {move_band(writer, OPERATION_ROWS_ABOVE, last), first};
    for (unsigned i = 0; i < vectors; i += 2) {
        const bool final = i + 2 == vectors;
        bands[2] = final ? last : load_band(writer, i + 1);
        const Inner inner = inner_of(writer, bands[1].sum, bands[2].sum);
        write_result(writer, circuit, bands, inner, bands[0].sum, i);
        bands[3] =
            final ? move_band(writer, OPERATION_ROWS_BELOW, first) : load_band(writer, i + 2);
        write_result(writer, circuit, bands + 1, inner, bands[3].sum, i + 1);
        bands[0] = bands[2];
        bands[1] = bands[3];
    }
}

/* ---- Shortening ---- */

/* Removes operations that nothing reads, and counts the readers of the rest. */
static void prune(const VectorOps *ops, uint16_t *readers)
{
    for (unsigned value = ops->count; value-- > 0;) {
        Operation *operation = &ops->operations[value];
        if (!readers[value] && operation->kind != OPERATION_STORE)
            *operation = (Operation){.kind = OPERATION_NONE};
        for (unsigned i = 0; i < operation->input_count; i++)
            readers[operation->inputs[i]]++;
    }
}

/* Makes a value one of the inputs, and gives its table there. Fails if it would be a fourth. */
static bool admit(Operation *operation, Value value, uint8_t *table)
{
    static const uint8_t tables[3] = {A, B, C};
    unsigned i = 0;
    while (i < operation->input_count && operation->inputs[i] != value)
        i++;
    if (i == 3)
        return false;
    if (i == operation->input_count)
        operation->inputs[operation->input_count++] = value;
    *table = tables[i];
    return true;
}

/* Merges `inner` into `outer`, which reads it at `position`, if three inputs then suffice. */
static bool absorb(Operation *outer, unsigned position, const Operation *inner)
{
    Operation merged = {.kind = OPERATION_LOGIC};
    uint8_t inner_tables[3] = {0}, outer_tables[3] = {0};
    for (unsigned i = 0; i < inner->input_count; i++)
        if (!admit(&merged, inner->inputs[i], &inner_tables[i]))
            return false;
    for (unsigned i = 0; i < outer->input_count; i++)
        if (i != position && !admit(&merged, outer->inputs[i], &outer_tables[i]))
            return false;
    outer_tables[position] = table_compose(inner->detail, inner_tables);
    merged.detail = table_compose(outer->detail, outer_tables);
    *outer = merged;
    return true;
}

/* Merges a logic operation with one that it alone reads. Returns whether there was one. */
static bool fuse(const VectorOps *ops, Operation *outer, const uint16_t *readers)
{
    for (unsigned i = 0; outer->kind == OPERATION_LOGIC && i < outer->input_count; i++) {
        const Value input = outer->inputs[i];
        Operation *inner = &ops->operations[input];
        if (inner->kind == OPERATION_LOGIC && readers[input] == 1 && absorb(outer, i, inner)) {
            *inner = (Operation){.kind = OPERATION_NONE};
            return true;
        }
    }
    return false;
}

bool vector_ops_write(VectorOps *ops, const Circuit *circuit, unsigned vectors, bool ternary)
{
    const size_t most = (size_t)vectors * (PER_VECTOR + PER_GATE * circuit->gate_count);
    *ops = (VectorOps){calloc(most, sizeof(Operation)), 0};
    uint16_t *readers = calloc(most, sizeof *readers);
    const bool allocated = ops->operations && readers;
    if (allocated) {
        write_generation(&(Writer){ops, ternary}, circuit, vectors);
        prune(ops, readers);
        for (unsigned value = 0; ternary && value < ops->count;)
            value += !fuse(ops, &ops->operations[value], readers);
    }
    free(readers);
    return allocated;
}
