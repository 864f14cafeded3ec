/* Cyclic CA: R3/T5/C8/NM. A cell takes the next of C states, round to 0 again, when at least T
 * cells within range R have that state. With /GH, Greenberg and Hastings's model, only state 0
 * waits for its neighbours. */
#include "kernel.h"

#include <stdlib.h>

static uint8_t next_at(const Game *game, const XgSite *site)
{
    const Cyclic *rule = &game->cyclic;
    const uint8_t state = xg_cell(site, 0, 0), next = (uint8_t)((state + 1U) % game->states);
    int count = 0;
    for (int dy = -rule->range; dy <= rule->range; dy++)
        for (int dx = -rule->range; dx <= rule->range; dx++)
            if (!rule->diamond || abs(dx) + abs(dy) <= rule->range)
                count += xg_cell(site, dx, dy) == next;
    return count >= rule->threshold ? next : state;
}

static void next_patch(const void *self, const XgPatch *patch)
{
    SIMD_PICK((Simd)patch->simd, mcell_kernels)->cyclic(self, patch);
}

/* A hue of the colour wheel, dulled enough to suit dark and light backgrounds. */
static XgColor hue(unsigned step, unsigned steps)
{
    enum { DARKEST = 0x38, SPAN = 0xB0 };
    XgColor color = 0;
    for (unsigned channel = 0; channel < 3; channel++) {
        const int turn = (int)((6 * SPAN * step / steps + 4 * SPAN * channel) % (6 * SPAN));
        const int level = abs(turn - 3 * SPAN) - SPAN;
        color = color << 8 | (XgColor)(DARKEST + (level < 0 ? 0 : level > SPAN ? SPAN : level));
    }
    return color;
}

static void read_fields(Fields *fields, Game *game, bool *excitable)
{
    Cyclic *rule = &game->cyclic;
    fields_take(fields, "R");
    rule->range = fields_number(fields, "the range", 1, MAX_CYCLIC_RANGE);
    fields_expect(fields, "/T", "the threshold");
    const char *threshold = fields->at;
    rule->threshold =
        fields_number(fields, "the threshold", 1, 4 * rule->range * (rule->range + 1));
    fields_expect(fields, "/C", "the number of states");
    game->states = read_states(fields, XG_MAX_STATES);
    rule->diamond = fields_take(fields, "/NN");
    if (!rule->diamond)
        fields_take(fields, "/NM");
    *excitable = fields_take(fields, "/GH");
    if (fields_peek(fields) != '\0')
        fields_fail(fields, fields->at, "only /NM or /NN, and then /GH, may follow the states");
    if (rule->diamond && rule->threshold > 2 * rule->range * (rule->range + 1))
        fields_fail(fields, threshold, "the neighbourhood has only %d cells",
                    2 * rule->range * (rule->range + 1));
}

void read_cyclic(Fields *fields, Game *game, XgRuleInfo *info)
{
    const Cyclic *rule = &game->cyclic;
    bool excitable;
    read_fields(fields, game, &excitable);
    const char shape = rule->diamond ? 'N' : 'M';
    spell(&game->name, "R%d/T%d/C%u/N%c%s", rule->range, rule->threshold, game->states, shape,
          excitable ? "/GH" : "");
    if (excitable) {
        Spelling larger = {0};
        spell(&larger, "R%d,C%u,S,B%d-%d,N%c", rule->range, game->states, rule->threshold,
              (rule->diamond ? 2 : 4) * rule->range * (rule->range + 1), shape);
        run_by_counting(fields, &larger, game, info);
    } else {
        game->next_at = next_at;
        info->range = (unsigned)rule->range;
        info->kernel = next_patch;
        for (unsigned state = 1; game->states > 2 && state < game->states; state++)
            info->colors[state] = hue(state - 1, game->states - 1);
    }
    /* Spirals grow from an even mix of all the states. */
    for (unsigned state = 1; state < game->states; state++)
        info->soup_shares[state] = 1;
    info->soup_density = 1 - 1.0 / game->states;
}
