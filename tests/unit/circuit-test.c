/* The gates, circuits and machine code of plugins/common, against the tables they come from. */
#include "support/fixture.h"

#include "common/gates.h"
#include "common/logic.h"
#include <stdlib.h>

enum { NEIGHBOURHOODS = 512, CENTRE_BIT = 16, MIDDLE = 2 /* of a row of three cells */ };

static void totalistic_table(uint8_t table[NEIGHBOURHOODS], uint64_t birth, uint64_t survival)
{
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        const int count = __builtin_popcount(cells & ~(unsigned)CENTRE_BIT);
        table[cells] = (cells & CENTRE_BIT ? survival : birth) >> count & 1;
    }
}

/* The cell as the upper and as the lower of a pair. */
static bool life_either_way(const RowSum sums[3], Vector centre)
{
    Vector upper = centre, lower = centre, other = {0};
    life_pair(sums[0], sums[1], sums[2], sums[0], &upper, &other);
    life_pair(sums[2], sums[0], sums[1], sums[2], &other, &lower);
    assert_false(vector_any((upper ^ lower) & MIDDLE));
    return vector_any(upper & MIDDLE);
}

/* Without a circuit, by the gates of Life. */
static bool next_state(const Circuit *circuit, unsigned cells)
{
    Vector slots[CIRCUIT_MAX_SLOTS] = {0}, rows[3] = {0};
    RowSum sums[3];
    for (unsigned i = 0; i < 9; i++)
        rows[i / 3] |= vector_of((cells >> (8 - i) & 1) << i % 3);
    for (unsigned row = 0; row < 3; row++) {
        sums[row] = row_sum(rows[row]);
        if (circuit && circuit->reads_neighbours)
            circuit_put_row(slots, 1, 0, row, rows[row]);
    }
    if (!circuit)
        return life_either_way(sums, rows[1]);
    circuit_put_sums(slots, 1, 0, sums[0], sums[1], sums[2], rows[1]);
    return vector_any(*circuit_run(circuit, slots, 1) & MIDDLE);
}

static void assert_computes(const Circuit *circuit, const uint8_t table[NEIGHBOURHOODS])
{
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        assert_int_equal(next_state(circuit, cells), table[cells]);
}

static void the_life_gates_compute_life(void **state)
{
    (void)state;
    uint8_t table[NEIGHBOURHOODS];
    totalistic_table(table, 1 << 3, 1 << 2 | 1 << 3);
    assert_computes(NULL, table);
}

static void totalistic_tables_need_only_a_few_gates_on_the_sum(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 100; trial++) {
        uint8_t table[NEIGHBOURHOODS];
        Circuit circuit;
        if (trial < 4)
            totalistic_table(table, trial & 1 ? 511 : 0, trial & 2 ? 511 : 0);
        else
            totalistic_table(table, random_below(&seed, 512), random_below(&seed, 512));
        circuit_compile(&circuit, table);
        assert_computes(&circuit, table);
        assert_false(circuit.reads_neighbours);
        assert_in_range(circuit.gate_count, 0, 10);
    }
}

/* The first nine trials copy one cell each, which takes no gate. */
static void general_table(uint8_t table[NEIGHBOURHOODS], unsigned trial, uint64_t *seed)
{
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        table[cells] = (trial < 9 ? cells >> trial & 1 : random_below(seed, trial - 7)) == 1;
}

static void any_table_becomes_a_circuit(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (unsigned trial = 0; trial < 18; trial++) {
        uint8_t table[NEIGHBOURHOODS];
        Circuit circuit;
        general_table(table, trial, &seed);
        circuit_compile(&circuit, table);
        assert_computes(&circuit, table);
        assert_in_range(circuit.gate_count, 0, trial < 9 ? 0 : 150);
    }
}

enum { SIDE = 64 };

/* A cell of a square that is dealt into vectors as common/square.h has it. */
static unsigned cell_at(const uint64_t square[SIDE], unsigned lanes, unsigned x, unsigned y)
{
    const unsigned vectors = SIDE / lanes;
    return square[y % vectors * lanes + y / vectors] >> x & 1;
}

static void assert_follows(const uint8_t table[NEIGHBOURHOODS], unsigned lanes,
                           const uint64_t before[SIDE], const uint64_t after[SIDE])
{
    for (unsigned y = 1; y + 1 < SIDE; y++) {
        for (unsigned x = 1; x + 1 < SIDE; x++) {
            unsigned cells = 0;
            for (unsigned i = 0; i < 9; i++)
                cells = cells * 2 + cell_at(before, lanes, x - 1 + i % 3, y - 1 + i / 3);
            assert_int_equal(cell_at(after, lanes, x, y), table[cells]);
        }
    }
}

enum { WIDE_LANES = 8 };
typedef uint64_t Wide[WIDE_LANES];

static uint64_t lane_of(const Operation *operation, Wide *values, uint64_t *square, unsigned lane)
{
    const uint64_t *first = values[operation->inputs[0]];
    uint64_t result = 0;
    switch (operation->kind) {
    case OPERATION_LOAD:
        return square[operation->detail * WIDE_LANES + lane];
    case OPERATION_STORE:
        return square[operation->detail * WIDE_LANES + lane] = first[lane];
    case OPERATION_SHIFT_LEFT:
        return first[lane] << 1;
    case OPERATION_SHIFT_RIGHT:
        return first[lane] >> 1;
    case OPERATION_ROWS_ABOVE:
        return first[(lane + WIDE_LANES - 1) % WIDE_LANES];
    case OPERATION_ROWS_BELOW:
        return first[(lane + 1) % WIDE_LANES];
    default:
        for (unsigned entry = 0; entry < 8; entry++) {
            uint64_t term = operation->detail >> entry & 1 ? UINT64_MAX : 0;
            for (unsigned i = 0; i < 3; i++)
                term &= values[operation->inputs[i]][lane] ^ (entry << i & 4 ? 0 : UINT64_MAX);
            result |= term;
        }
        return result;
    }
}

/* This tests the operations for AVX-512 on processors that cannot run them. */
static void interpret_ternary_ops(const uint8_t table[NEIGHBOURHOODS], uint64_t square[SIDE])
{
    Circuit circuit;
    VectorOps ops;
    circuit_compile(&circuit, table);
    assert_true(vector_ops_write(&ops, &circuit, SIDE / WIDE_LANES, true));
    Wide *values = test_calloc(ops.count, sizeof *values);
    for (unsigned value = 0; value < ops.count; value++)
        for (unsigned lane = 0; lane < WIDE_LANES; lane++)
            values[value][lane] = lane_of(&ops.operations[value], values, square, lane);
    test_free(values);
    free(ops.operations);
}

static void assert_machine_code_computes(const uint8_t table[NEIGHBOURHOODS], uint64_t *seed)
{
    _Alignas(64) uint64_t before[SIDE], after[SIDE], spills[X86_SPILLS * WIDE_LANES];
    for (unsigned i = 0; i < SIDE; i++)
        before[i] = after[i] = random_below(seed, UINT64_MAX);
    interpret_ternary_ops(table, after);
    assert_follows(table, WIDE_LANES, before, after);
    for (Simd simd = SIMD_AVX2; simd <= SIMD_AVX512 && simd_available(simd); simd++) {
        Logic logic;
        logic_compile(&logic, table, simd);
        assert_non_null(logic.native);
        memcpy(after, before, sizeof after);
        logic.native(after, spills);
        logic_free(&logic);
        assert_follows(table, simd == SIMD_AVX512 ? WIDE_LANES : WIDE_LANES / 2, before, after);
    }
}

static void machine_code_computes_any_table(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (unsigned trial = 0; trial < 80; trial++) {
        uint8_t table[NEIGHBOURHOODS];
        if (trial < 18)
            general_table(table, trial, &seed);
        else if (trial < 22)
            totalistic_table(table, trial & 1 ? 511 : 0, trial & 2 ? 511 : 0);
        else
            totalistic_table(table, random_below(&seed, 512), random_below(&seed, 512));
        assert_machine_code_computes(table, &seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_life_gates_compute_life),
        cmocka_unit_test(totalistic_tables_need_only_a_few_gates_on_the_sum),
        cmocka_unit_test(any_table_becomes_a_circuit),
        cmocka_unit_test(machine_code_computes_any_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
