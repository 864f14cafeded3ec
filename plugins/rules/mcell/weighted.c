/* Two games whose 3x3 neighbours have weights. Cells age in both as they do in Generations.
 *
 * Weighted Life: NW1,NN2,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI0,RS2,RS3,RB3. HI is the number of states,
 * and each RS or RB a sum at which a cell survives or is born. A negative sum counts as 0.
 *
 * Weighted Generations: WeightedGen,C5,SW0;2;1;0;1,PW1;1;1;1;1;1;1;1,RS4;5;6,RB6. A neighbour adds
 * the weight of its state (SW) times that of its position (PW). */
#include "game.h"

enum { SURVIVAL, BIRTH, MAX_LIFE_WEIGHT = 256, MAX_SUM = 9 * MAX_LIFE_WEIGHT };
enum { MAX_WEIGHTED_STATES = 16, MAX_WEIGHT = 15, NEIGHBOURS = 8 };

static const char *const places[9] = {"NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"};
static const char *const sum_tags[2] = {"RS", "RB"};

/* The sums for survival and for birth. */
typedef struct Sums {
    bool has[2][MAX_SUM + 1];
} Sums;

static void read_sum(Fields *fields, Sums *sums, unsigned kind)
{
    sums->has[kind][fields_number(fields, "a sum", 0, MAX_SUM)] = true;
}

/* ---- Weighted Life ---- */

static uint8_t next_by_answers(const Game *game, const XgSite *site)
{
    unsigned index = 0;
    for (int cell = 0; cell < 9; cell++)
        index |= (xg_cell(site, cell % 3 - 1, cell / 3 - 1) & 1U) << cell;
    return game->answers[index];
}

static void read_life_field(Fields *fields, Game *game, int weights[9], Sums *sums)
{
    for (unsigned cell = 0; cell < 9; cell++)
        if (fields_take(fields, places[cell])) {
            weights[cell] = fields_number(fields, "a weight", -MAX_LIFE_WEIGHT, MAX_LIFE_WEIGHT);
            return;
        }
    if (fields_take(fields, "HI"))
        game->states = (unsigned)fields_number(fields, "the number of states", 0, XG_MAX_STATES);
    else if (fields_take(fields, sum_tags[SURVIVAL]))
        read_sum(fields, sums, SURVIVAL);
    else if (fields_take(fields, sum_tags[BIRTH]))
        read_sum(fields, sums, BIRTH);
    else
        fields_fail(fields, fields->at, "expected one of NW NN NE WW ME EE SW SS SE HI RS RB");
}

static void spell_life(Game *game, const int weights[9], const Sums *sums)
{
    for (unsigned cell = 0; cell < 9; cell++)
        spell(&game->name, "%s%d,", places[cell], weights[cell]);
    spell(&game->name, "HI%u", game->states > 2 ? game->states : 0);
    for (unsigned kind = SURVIVAL; kind <= BIRTH; kind++)
        for (int sum = 0; sum <= MAX_SUM; sum++)
            if (sums->has[kind][sum])
                spell(&game->name, ",%s%d", sum_tags[kind], sum);
}

/* The host makes a table of it, so it needs no kernel. */
void read_weighted_life(Fields *fields, Game *game, XgRuleInfo *info)
{
    int weights[9] = {1, 1, 1, 1, 0, 1, 1, 1, 1};
    Sums sums = {0};
    do
        read_life_field(fields, game, weights, &sums);
    while (fields_take(fields, ","));
    sums.has[BIRTH][0] = false; /* MCell keeps empty space empty */
    game->states = game->states > 2 ? game->states : 2;
    spell_life(game, weights, &sums);
    for (unsigned index = 0; index < sizeof game->answers; index++) {
        int sum = 0;
        for (unsigned cell = 0; cell < 9; cell++)
            sum += index >> cell & 1 ? weights[cell] : 0;
        game->answers[index] =
            sums.has[index >> XG_CELL_CENTRE & 1 ? SURVIVAL : BIRTH][sum > 0 ? sum : 0];
    }
    game->next_at = next_by_answers;
    info->decays = game->states > 2;
    for (unsigned state = 2; state < game->states; state++)
        info->colors[state] = XG_THEME_FADE;
}

/* ---- Weighted Generations ---- */

/* Reads `count` weights with semicolons between them, and adds them to the name. */
static void read_weights(Fields *fields, const char *tag, unsigned count, Game *game, int *weights)
{
    for (unsigned i = 0; i < count; i++) {
        const char *before = i == 0 ? tag : ";";
        if (!fields_take(fields, before))
            fields_fail(fields, fields->at, "expected \"%s\" and %u weights in all", before, count);
        weights[i] = fields_number(fields, "a weight", 0, MAX_WEIGHT);
        spell(&game->name, "%s%d", before, weights[i]);
    }
}

static void read_sums(Fields *fields, unsigned kind, Game *game, Sums *sums)
{
    fields_expect(fields, kind == SURVIVAL ? ",RS" : ",RB", "the sums");
    for (bool more = fields_at_digit(fields); more; more = fields_take(fields, ";"))
        read_sum(fields, sums, kind);
    spell(&game->name, ",%s", sum_tags[kind]);
    for (int sum = 0, count = 0; sum <= MAX_SUM; sum++)
        if (sums->has[kind][sum])
            spell(&game->name, "%s%d", count++ == 0 ? "" : ";", sum);
}

/* The same rule in HROT notation, which takes no sums that cannot occur. */
static void spell_larger(unsigned states, const int *by_state, const int by_place[NEIGHBOURS],
                         const Sums *sums, Spelling *larger)
{
    int heaviest = 0, total = 0;
    for (unsigned state = 0; state < states; state++)
        heaviest = by_state[state] > heaviest ? by_state[state] : heaviest;
    for (unsigned i = 0; i < NEIGHBOURS; i++)
        total += by_place[i];
    spell(larger, "R1,C%u", states);
    for (unsigned kind = SURVIVAL; kind <= BIRTH; kind++) {
        spell(larger, ",%c", sum_tags[kind][1]);
        for (int sum = 0, count = 0; sum <= heaviest * total; sum++)
            if (sums->has[kind][sum])
                spell(larger, "%s%d", count++ == 0 ? "" : ",", sum);
    }
    spell(larger, ",NW");
    for (unsigned i = 0; i < NEIGHBOURS; i++)
        spell(larger, "%s%02X", i == XG_CELL_CENTRE ? "00" : "", (unsigned)by_place[i]);
    spell(larger, ",");
    for (unsigned state = 0; state < states; state++)
        spell(larger, "%X", (unsigned)by_state[state]);
}

void read_weighted_generations(Fields *fields, Game *game, XgRuleInfo *info)
{
    fields_expect(fields, "WeightedGen,C", "the number of states");
    game->states = read_states(fields, MAX_WEIGHTED_STATES);
    spell(&game->name, "WeightedGen,C%u", game->states);
    int by_state[MAX_WEIGHTED_STATES], by_place[NEIGHBOURS];
    read_weights(fields, ",SW", game->states, game, by_state);
    read_weights(fields, ",PW", NEIGHBOURS, game, by_place);
    Sums sums = {0};
    read_sums(fields, SURVIVAL, game, &sums);
    read_sums(fields, BIRTH, game, &sums);
    Spelling larger = {0};
    spell_larger(game->states, by_state, by_place, &sums, &larger);
    run_by_counting(fields, &larger, game, info);
}
