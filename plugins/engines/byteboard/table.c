#include "table.h"

#include <string.h>

uint8_t ask_rule(const XgRule *rule, const uint8_t *cell, ptrdiff_t stride)
{
    if (rule->needs)
        return rule->next_at(rule, &(XgSite){.cell = cell, .stride = stride});
    uint8_t cells[9];
    for (int row = 0; row < 3; row++)
        memcpy(cells + 3 * row, cell + (row - 1) * stride - 1, 3);
    return rule->next(rule, 0, cells);
}

bool table_plan(Table *table, const XgRule *rule, ptrdiff_t stride, uint64_t most)
{
    const XgDiagram *diagram = rule->diagram;
    *table = (Table){rule,      rule->states, stride, diagram ? diagram->inputs : 9,
                     .size = 1, .low_size = 1};
    for (unsigned input = 0; input < table->inputs; input++) {
        table->offsets[input] =
            neighbour_offset(diagram ? diagram->cells[input] : (int)input, stride);
        table->size *= table->states;
        if (table->size > most)
            return false;
        if (table->size <= UINT16_MAX + 1)
            table->low_size = table->size;
        else
            table->high_inputs++;
    }
    return rule->states <= UINT8_MAX;
}

uint8_t table_learn(const Table *table, const uint8_t *cell)
{
    size_t index = 0;
    for (unsigned input = 0; input < table->inputs; input++)
        index = index * table->states + cell[table->offsets[input]];
    const uint8_t state = ask_rule(table->rule, cell, table->stride);
    atomic_store_explicit(&table->entries[index], (uint8_t)(state + 1), memory_order_relaxed);
    return state;
}
