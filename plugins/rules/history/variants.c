/* The states of History, Super and Investigator, numbered as in Golly. They keep Golly's hues,
 * since people name the states by colour. */
#include "marks.h"

#define BIT(state) (UINT32_C(1) << (state))
#define FROM(state) (UINT32_MAX << (state))
#define ODD UINT32_C(0xAAAAAAAA)
#define EVEN UINT32_C(0x55555555)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool has(StateSet set, unsigned state)
{
    return set >> state & 1;
}

/* What the base rule makes of the cells, if these states are live. */
static bool base_says_live(const Marks *marks, const uint8_t cells[9], StateSet live)
{
    unsigned index = 0;
#pragma GCC unroll 9
    for (unsigned i = 0; i < 9; i++)
        index = index << 1 | has(live, cells[i]);
    return marks->table[index];
}

static StateSet states_beside(const Marks *marks, const uint8_t cells[9])
{
    StateSet beside = 0;
#pragma GCC unroll 9
    for (unsigned i = 0; i < 9; i++)
        beside |= (marks->neighbours >> (8 - i) & 1) << cells[i];
    return beside;
}

static void set_flag(Lookups *lookups, uint8_t flag, StateSet states)
{
    for (unsigned state = 0; state < MARK_STATES; state++)
        lookups->flags[state] |= has(states, state) ? flag : 0;
}

/* ---- History ---- */

static const MarkState history_states[] = {
    {"dead", 0, 0, 0, 1},
    {"live", 0x5BE37D, 0x0B7A32, 2, 1},
    {"trail", 0x26397A, 0xC3D5F5, 2, 1},
    {"marked live", 0xF2FFF2, 0x1C1A17, 4, 3},
    {"marked dead", 0xD9453D, 0xF08A80, 4, 3},
    {"start live", 0xFFE14D, 0xB88600, 4, 5},
    {"wall", 0x747A84, 0x94908A, WALL, WALL},
};

static uint8_t history_next(const Marks *marks, const uint8_t cells[9])
{
    unsigned state = cells[XG_CELL_CENTRE];
    bool live = base_says_live(marks, cells, ODD) &&
                !(has(ODD, state) && has(states_beside(marks, cells), WALL));
    return live ? history_states[state].if_live : history_states[state].if_dead;
}

const Variant history_variant = {
    .kind = HISTORY,
    .suffix = "History",
    .states = COUNT(history_states),
    .state_list = history_states,
    .highest_plain = WALL,
    .dead = EVEN,
    .next = history_next,
};

/* ---- Super ---- */

enum { VANISHING = 14, REMOVABLE = 16, CYCLE_1 = 18, CYCLE_2 = 20, CYCLE_3 = 22, HIDDEN = 24 };

static const MarkState super_states[] = {
    {"dead", 0, 0, 0, 1},
    {"live", 0x5BE37D, 0x0B7A32, 2, 1},
    {"trail", 0x26397A, 0xC3D5F5, 2, 1},
    {"marked live", 0xFFD8FF, 0x7A2E7A, 4, 3},
    {"marked dead", 0xD9453D, 0xF08A80, 4, 3},
    {"start live", 0xFFE14D, 0xB88600, 4, 5},
    {"wall", 0x747A84, 0x94908A, WALL, WALL},
    {"trail stop, live", 0xFF69B4, 0xD6247E, 8, 7},
    {"trail stop, dead", 0x7D2A85, 0xD5A8E0, 8, 7},
    {"live 2", 0x00BFFF, 0x0072B8, 10, 9},
    {"trail 2", 0x244A66, 0xBCDCEA, 10, 1},
    {"live 3", 0x40E0D0, 0x00857A, 12, 11},
    {"trail 3", 0x17573C, 0xB9E4CC, 12, 1},
    {"no trail 1", 0xFFFFFF, 0x1C1A17, 0, 13},
    {"vanishing label", 0xFF6347, 0xF2745C, 0, 1},
    {"no trail 2", 0xFA8072, 0xC4483A, 0, 15},
    {"removable label", 0xDB7093, 0xDB8AA5, 16, 1},
    {"no trail 3", 0xFFA500, 0xC96A00, 0, 17},
    {"cycling label 1", 0xF5DEB3, 0xC9A868, 18, 1},
    {"no trail 4", 0x00FFFF, 0x008CA0, 0, 19},
    {"cycling label 2", 0xC0C0C0, 0xA8A8A8, 20, 1},
    {"no trail 5", 0xC0FF80, 0x5E8A10, 0, 21},
    {"cycling label 3", 0xFFB6C1, 0xE89AA8, 22, 1},
    {"no trail 6", 0x00FF7F, 0x00994D, 0, 23},
    {"hidden label", 0x1F2228, 0xF1EFE8, 24, 1},
    {"no trail 7", 0xFF007F, 0xC20060, 0, 25},
};

/* A newborn cell takes its parents' state if they agree. Parents that are only marked have no say
 * among those without a trail, nor those on a trail stop among those with one. */
static uint8_t inherit(StateSet parents)
{
    const StateSet trailless = FROM(NO_TRAIL);
    StateSet heirs = parents & FROM(SECOND_TRAIL);
    StateSet silent = BIT(heirs & trailless ? MARKED : STOP_LIVE);
    if (__builtin_popcount(heirs) == 1 && (parents & ~silent) == heirs)
        return (uint8_t)__builtin_ctz(heirs);
    return parents != 0 && (parents & ~(trailless | BIT(STOP_LIVE))) == 0 ? NO_TRAIL : 1;
}

/* A label changes beside any of these states. */
static const struct {
    StateSet triggers;
    uint8_t next;
} labels[MARK_STATES] = {
    [REMOVABLE] = {ODD | BIT(VANISHING), VANISHING},
    [CYCLE_1] = {BIT(CYCLE_3), CYCLE_3},
    [CYCLE_2] = {BIT(CYCLE_1), CYCLE_1},
    [CYCLE_3] = {BIT(CYCLE_2), CYCLE_2},
    [HIDDEN] = {ODD | BIT(VANISHING) | BIT(CYCLE_1), CYCLE_1},
};

static uint8_t super_next(const Marks *marks, const uint8_t cells[9])
{
    unsigned state = cells[XG_CELL_CENTRE];
    StateSet beside = states_beside(marks, cells);
    if (has(beside, WALL) && has(BIT(STOP_LIVE) | BIT(STOP_DEAD) | FROM(NO_TRAIL), state))
        return 0;
    if (!base_says_live(marks, cells, ODD) || (has(beside, WALL) && has(ODD, state)))
        return beside & labels[state].triggers ? labels[state].next : super_states[state].if_dead;
    bool born_plain = state != 1 && super_states[state].if_live == 1;
    return born_plain ? inherit(beside & ODD) : super_states[state].if_live;
}

static void super_lookups(Lookups *lookups)
{
    static const uint8_t triggering[] = {VANISHING, CYCLE_1, CYCLE_2, CYCLE_3};
    set_flag(lookups, SUPER_PLAIN, BIT(1) | BIT(5));
    set_flag(lookups, SUPER_MARKED, BIT(MARKED));
    set_flag(lookups, SUPER_STOP, BIT(STOP_LIVE));
    set_flag(lookups, SUPER_WALL, BIT(WALL));
    for (unsigned i = 0; i < COUNT(triggering); i++)
        set_flag(lookups, (uint8_t)(SUPER_WALL << (i + 1)), BIT(triggering[i]));
    for (unsigned state = SECOND_TRAIL; state < COUNT(super_states); state += 2) {
        unsigned number =
            state < NO_TRAIL ? 8 + (state - SECOND_TRAIL) / 2 : (state - NO_TRAIL) / 2;
        lookups->heirs[state] = (uint8_t)(number | (15 - number) << 4);
        lookups->heir_states[number] = (uint8_t)state;
    }
    for (unsigned state = 0; state < MARK_STATES; state++) {
        lookups->if_triggered[state] = labels[state].next;
        for (unsigned other = 0; other < MARK_STATES; other++)
            if (has(labels[state].triggers, other))
                lookups->triggers[state] |= lookups->flags[other];
    }
}

const Variant super_variant = {
    .kind = SUPER,
    .suffix = "Super",
    .states = COUNT(super_states),
    .state_list = super_states,
    .highest_plain = WALL,
    .dead = EVEN,
    .next = super_next,
    .fill_lookups = super_lookups,
};

/* ---- Investigator: states above 1 are fixtures, which act on their neighbours ---- */

#define KILLERS (BIT(2) | BIT(3) | BIT(6) | BIT(7) | BIT(14) | BIT(16))
#define EGGS (BIT(8) | BIT(9) | BIT(12) | BIT(13) | BIT(14))
#define CATALYSTS (BIT(15) | BIT(16))
#define ALWAYS_LIVE (BIT(1) | BIT(2) | BIT(4) | BIT(6) | BIT(8) | BIT(10) | BIT(12) | CATALYSTS)
#define LIVE_FOR_BIRTHS (BIT(17) | BIT(19))
#define LIVE_FOR_DEATHS (BIT(18) | BIT(20))

static const MarkState investigator_states[] = {
    {"dead", 0, 0, 0, 1},
    {"live", 0x5BE37D, 0x0B7A32, 0, 1},
    {"killer, on", 0x00C0FE, 0x0082B8, 2, 2},
    {"killer, off", 0xFE3030, 0xD01818, 3, 3},
    {"eternal, on", 0xFEFEFE, 0x1C1A17, 4, 4},
    {"eternal, off", 0x606060, 0xB0ACA4, 5, 5},
    {"blinking killer, on", 0xEF29FE, 0xB818C4, 7, 7},
    {"blinking killer, off", 0x7A40B8, 0xB898E0, 6, 6},
    {"egg, on", 0xFEE600, 0xB89C00, 8, 8},
    {"egg, off", 0x968000, 0x6E5E00, 9, 9},
    {"blinking, on", 0x82C800, 0x5E9400, 11, 11},
    {"blinking, off", 0x007828, 0x86C098, 10, 10},
    {"blinking egg, on", 0xFE8C00, 0xE07400, 13, 13},
    {"blinking egg, off", 0x8C4600, 0x8C4600, 12, 12},
    {"inverter", 0x4858FE, 0x1820D8, 14, 14},
    {"catalyst", 0xC0C0C0, 0x58606C, 15, 15},
    {"killing catalyst", 0x888888, 0x888888, 16, 16},
    {"on for births", 0xFE708C, 0xE85874, 17, 17},
    {"on for deaths", 0xAE00A8, 0x7E007A, 18, 18},
    {"blinking, on for births", 0x00987F, 0x00987F, 20, 20},
    {"blinking, on for deaths", 0x14695A, 0x00493B, 19, 19},
};

static uint8_t investigator_next(const Marks *marks, const uint8_t cells[9])
{
    unsigned state = cells[XG_CELL_CENTRE];
    if (state > 1)
        return investigator_states[state].if_dead;
    StateSet beside = states_beside(marks, cells);
    if (state == 1)
        return !(beside & KILLERS) && base_says_live(marks, cells, ALWAYS_LIVE | LIVE_FOR_DEATHS);
    if (beside & EGGS)
        return 1;
    if ((beside & CATALYSTS) && !has(beside, 1))
        return 0;
    return base_says_live(marks, cells, ALWAYS_LIVE | LIVE_FOR_BIRTHS);
}

static void investigator_lookups(Lookups *lookups)
{
    set_flag(lookups, FIXTURE_FOR_BIRTHS, ALWAYS_LIVE | LIVE_FOR_BIRTHS);
    set_flag(lookups, FIXTURE_FOR_DEATHS, ALWAYS_LIVE | LIVE_FOR_DEATHS);
    set_flag(lookups, FIXTURE_KILLER, KILLERS);
    set_flag(lookups, FIXTURE_EGG, EGGS);
    set_flag(lookups, FIXTURE_CATALYST, CATALYSTS);
    set_flag(lookups, FIXTURE_NONE, BIT(1));
}

const Variant investigator_variant = {
    .kind = INVESTIGATOR,
    .suffix = "Investigator",
    .states = COUNT(investigator_states),
    .state_list = investigator_states,
    .highest_plain = 1,
    .dead = FROM(2),
    .next = investigator_next,
    .fill_lookups = investigator_lookups,
};
