/* The rules JvN29, Nobili32 and Hutton32: their names, states and colours. */
#include "automata.h"
#include "rules/ownfile.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

typedef struct Variant {
    const char *name, *old_name;
    unsigned states;
    Transition next;
} Variant;

static const Variant variants[] = {
    {"JvN29", "JvN-29", 29, von_neumann_next},
    {"Nobili32", "JvN-32", 32, nobili_next},
    {"Hutton32", "modJvN-32", 32, hutton_next},
};

static const XgKnownRule known[] = {
    {"JvN29", "JvN29"},
    {"Nobili32", "Nobili32"},
    {"Hutton32", "Hutton32"},
    {NULL, NULL},
};

/* The colours are Golly's. A soup has few special arrows, whose pulses destroy the rest. */
static const XgState states[MOST_STATES] = {
    {"ground", 0, true, 0},
    {"sensitised", 0xFF0000, false, 0},
    {"sensitised 0", 0xFF7D00, false, 0},
    {"sensitised 1", 0xFF9619, false, 0},
    {"sensitised 00", 0xFFAF32, false, 0},
    {"sensitised 01", 0xFFC84B, false, 0},
    {"sensitised 10", 0xFFE164, false, 0},
    {"sensitised 11", 0xFFFA7D, false, 0},
    {"sensitised 000", 0xFBFF00, false, 0},
    {"east", 0x5959FF, false, 4},
    {"north", 0x6A6AFF, false, 4},
    {"west", 0x7A7AFF, false, 4},
    {"south", 0x8B8BFF, false, 4},
    {"east, excited", 0x1BB01B, false, 8},
    {"north, excited", 0x24C824, false, 8},
    {"west, excited", 0x49FF49, false, 8},
    {"south, excited", 0x6AFF6A, false, 8},
    {"special east", 0xEB2424, false, 1},
    {"special north", 0xFF3838, false, 1},
    {"special west", 0xFF4949, false, 1},
    {"special south", 0xFF5959, false, 1},
    {"special east, excited", 0xB938FF, false, 0},
    {"special north, excited", 0xBF49FF, false, 0},
    {"special west, excited", 0xC559FF, false, 0},
    {"special south, excited", 0xCB6AFF, false, 0},
    {"confluent", 0x00FF80, false, 8},
    {"confluent, fires next", 0xFF8040, false, 4},
    {"confluent, fires now", 0xFFFF80, false, 4},
    {"confluent, fires twice", 0x21D7D7, false, 8},
    {"crossing, horizontal", 0x1BB0B0, false, 0},
    {"crossing, vertical", 0x189C9C, false, 0},
    {"crossing, both", 0x158989, false, 0},
};

typedef struct Automaton {
    Transition next;
    Inputs inputs[DIRECTIONS][MOST_STATES]; /* inputs_from, worked out once */
} Automaton;

static uint8_t next_state(const void *self, const uint8_t cells[9])
{
    static const uint8_t towards[DIRECTIONS] = {XG_CELL_E, XG_CELL_N, XG_CELL_W, XG_CELL_S};
    const Automaton *automaton = self;
    const Inputs in = {.all = automaton->inputs[EAST][cells[XG_CELL_W]].all |
                              automaton->inputs[NORTH][cells[XG_CELL_S]].all |
                              automaton->inputs[WEST][cells[XG_CELL_E]].all |
                              automaton->inputs[SOUTH][cells[XG_CELL_N]].all};
    unsigned state = cells[XG_CELL_CENTRE];
    if (state == GROUND && in.all == 0)
        return GROUND;
    return automaton->next(state, in, cells[towards[heading(state)]]);
}

static const Variant *find_variant(const char *text)
{
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (!strcasecmp(text, variants[i].name) || !strcasecmp(text, variants[i].old_name))
            return &variants[i];
    return NULL;
}

static XgStatus open_rule(XgHost *host, const char *text, XgRuleInfo *rule)
{
    const Variant *variant = find_variant(text);
    if (!variant || has_own_file(host, text))
        return XG_DECLINED;
    Automaton *automaton = malloc(sizeof *automaton);
    if (!automaton)
        return XG_FULL;
    automaton->next = variant->next;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        for (unsigned state = 0; state < MOST_STATES; state++)
            automaton->inputs[direction][state] = inputs_from(state, direction);

    rule->self = automaton;
    rule->states = variant->states;
    rule->soup_density = 0.9;
    snprintf(rule->name, sizeof rule->name, "%s", variant->name);
    for (unsigned state = 0; state < variant->states; state++) {
        rule->state_names[state] = states[state].name;
        rule->colors[state] = states[state].color;
        rule->soup_shares[state] = states[state].soup_share;
    }
    return XG_OK;
}

static const XgRulePlugin plugin = {
    .name = "jvn",
    .description = "Von Neumann's self-reproducing automaton: JvN29, Nobili32 and Hutton32",
    .next = next_state,
    .open = open_rule,
    .close = free,
    .known = known,
    .family = "Von Neumann",
};

XG_REGISTER_RULE(plugin);
