/* Rules table: RulesTable,1,0,0 and then ten numbers for each state, which are its next state for
 * 0 to 9 firing neighbours. The first three numbers are 1 for Moore's neighbourhood or 2 for von
 * Neumann's, 1 if a cell counts itself, and 1 if every odd state fires rather than state 1 alone.
 * Zeros at the end may be left out. A final C8 asks for 8 states where the table names fewer. */
#include "kernel.h"

enum { COUNTS = 10 };

static uint8_t next_at(const Game *game, const XgSite *site)
{
    const RulesTable *table = &game->table;
    unsigned count = 0;
    for (int cell = 0; cell < 9; cell++)
        if (table->counts[cell])
            count += (xg_cell(site, cell % 3 - 1, cell / 3 - 1) & table->mask) == 1;
    return table->next[xg_cell(site, 0, 0)][count];
}

static void next_patch(const void *self, const XgPatch *patch)
{
    SIMD_PICK((Simd)patch->simd, mcell_kernels)->table(self, patch);
}

static void read_options(Fields *fields, Game *game)
{
    RulesTable *table = &game->table;
    const int shape = fields_number(fields, "the neighbourhood", 1, 2);
    fields_expect(fields, ",", "whether a cell counts itself");
    const int centre = fields_number(fields, "whether a cell counts itself", 0, 1);
    fields_expect(fields, ",", "whether all odd states fire");
    const int odd = fields_number(fields, "whether all odd states fire", 0, 1);
    for (int cell = 0; cell < 9; cell++)
        table->counts[cell] = cell == XG_CELL_CENTRE ? centre : shape == 1 || cell % 2 == 1;
    table->mask = odd ? 1 : UINT8_MAX;
    spell(&game->name, "RulesTable,%d,%d,%d", shape, centre, odd);
}

/* Returns how many entries there are, up to the last that is not 0. */
static unsigned read_entries(Fields *fields, RulesTable *table, unsigned *states)
{
    unsigned used = 0;
    for (unsigned i = 0; fields_take(fields, ","); i++) {
        if (fields_take(fields, "C")) {
            *states = read_states(fields, XG_MAX_STATES);
            break;
        }
        if (i == XG_MAX_STATES * COUNTS) {
            fields_fail(fields, fields->at, "a table has at most %d states", XG_MAX_STATES);
            break;
        }
        const int next = fields_number(fields, "a state", 0, XG_MAX_STATES - 1);
        /* MCell keeps empty space empty, whatever the first entry says. */
        if (next != 0 && i != 0) {
            table->next[i / COUNTS][i % COUNTS] = (uint8_t)next;
            used = i + 1;
        }
    }
    return used;
}

void read_rules_table(Fields *fields, Game *game, XgRuleInfo *info)
{
    fields_take(fields, "RulesTable,");
    read_options(fields, game);
    const unsigned used = read_entries(fields, &game->table, &game->states);
    unsigned named = used > COUNTS ? (used - 1) / COUNTS + 1 : 2;
    for (unsigned i = 0; i < used; i++) {
        const unsigned next = game->table.next[i / COUNTS][i % COUNTS];
        named = next < named ? named : next + 1;
        spell(&game->name, ",%u", next);
    }
    if (game->states > named)
        spell(&game->name, ",C%u", game->states);
    else
        game->states = named;
    game->next_at = next_at;
    info->kernel = next_patch;
}
