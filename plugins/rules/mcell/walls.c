/* Margolus rules with walls: MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15,C3. A block that holds a
 * state above 1 stays as it is. Otherwise they are the rules of the margolus plugin, which reads
 * this notation too when it has no number of states. */
#include "kernel.h"

static uint8_t next_at(const Game *game, const XgSite *site)
{
    const int x = (int)((site->x + site->phase) % 2), y = (int)((site->y + site->phase) % 2);
    unsigned block = 0;
    for (int corner = 0; corner < 4; corner++) {
        const unsigned state = xg_cell(site, corner % 2 - x, corner / 2 - y);
        if (state > 1)
            return xg_cell(site, 0, 0);
        block |= state << corner;
    }
    return game->blocks[block] >> (2 * y + x) & 1;
}

static void next_patch(const void *self, const XgPatch *patch)
{
    SIMD_PICK((Simd)patch->simd, mcell_kernels)->walls(self, patch);
}

void read_walled_margolus(Fields *fields, Game *game, XgRuleInfo *info)
{
    for (unsigned block = 0; block < sizeof game->blocks; block++) {
        const char *before = block == 0 ? "MS,D" : ";";
        fields_expect(fields, before, "the next of 16 blocks");
        game->blocks[block] = (uint8_t)fields_number(fields, "a block", 0, 15);
        spell(&game->name, "%s%u", before, game->blocks[block]);
    }
    fields_expect(fields, ",C", "the number of states");
    game->states =
        (unsigned)fields_number(fields, "with walls, the number of states", 3, XG_MAX_STATES);
    spell(&game->name, ",C%u", game->states);
    game->next_at = next_at;
    info->period = info->period_x = info->period_y = 2;
    info->kernel = next_patch;
    for (unsigned state = 2; state < game->states; state++)
        info->state_names[state] = "wall";
}
