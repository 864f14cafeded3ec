#include "pattern/probe.h"

#include <stdio.h>

enum { NEIGHBOURHOODS = 512, ALL_LIVE = NEIGHBOURHOODS - 1, CENTRE_BIT = 1 << 4 };
enum { LIFE_BIRTH = 1 << 3, LIFE_SURVIVAL = 1 << 2 | 1 << 3 };

static unsigned live_bits(const uint8_t row[3])
{
    return (row[0] == 1) * 4U + (row[1] == 1) * 2U + (row[2] == 1);
}

static uint8_t next_by_table(const XgRule *run, unsigned phase, const uint8_t cells[9])
{
    unsigned index = live_bits(cells) << 6 | live_bits(cells + 3) << 3 | live_bits(cells + 6);
    unsigned state = cells[XG_CELL_CENTRE];
    if (run->states == 2)
        return run->table[phase][index];
    if (state < 2 && run->table[phase][index])
        return 1;
    return (uint8_t)(state == 0 || state + 1 >= run->states ? 0 : state + 1);
}

/* There are too many neighbourhoods to try them all beforehand, and engines index by state, so a
 * state that the rule does not have becomes 0. */
static uint8_t next_by_function(const XgRule *run, unsigned phase, const uint8_t cells[9])
{
    (void)phase;
    const Rule *rule = (const Rule *)(const void *)run;
    uint8_t state = rule->plugin->rule.next(rule->info.self, cells);
    return state < run->states ? state : 0;
}

void describe_neighbourhood(const uint8_t cells[9], char text[NEIGHBOURHOOD_TEXT_SIZE])
{
    snprintf(text, NEIGHBOURHOOD_TEXT_SIZE, "%d %d %d / %d %d %d / %d %d %d", cells[0], cells[1],
             cells[2], cells[3], cells[4], cells[5], cells[6], cells[7], cells[8]);
}

/* Asks about each neighbourhood of states 0 and 1. */
static XgStatus ask_all(const Rule *rule, Task *task, uint8_t answers[NEIGHBOURHOODS])
{
    unsigned limit = rule->info.decays ? 2 : rule->info.states;
    for (unsigned index = 0; index < NEIGHBOURHOODS; index++) {
        uint8_t cells[9];
        for (unsigned i = 0; i < 9; i++)
            cells[i] = index >> (8 - i) & 1;
        answers[index] = rule->plugin->rule.next(rule->info.self, cells);
        if (answers[index] >= limit) {
            char text[NEIGHBOURHOOD_TEXT_SIZE];
            describe_neighbourhood(cells, text);
            return task_fail(task, "it returns state %d for the cells %s, out of the range 0 to %u",
                             answers[index], text, limit - 1);
        }
    }
    return XG_OK;
}

/* A rule that gives birth in empty space would fill the plane. What is stored instead is the
 * difference from the background, which is live always or, if a full plane dies, at odd
 * generations. */
static void set_tables(XgRule *run, const uint8_t answers[NEIGHBOURHOODS])
{
    run->phases = answers[0] && !answers[ALL_LIVE] ? 2 : 1;
    for (unsigned phase = 0; phase < 2; phase++) {
        bool live_before = answers[0] && (run->phases == 1 || phase == 1);
        bool live_after = answers[0] && (run->phases == 1 || phase == 0);
        for (unsigned index = 0; index < NEIGHBOURHOODS; index++)
            run->table[phase][index] = answers[live_before ? ALL_LIVE - index : index] ^ live_after;
    }
}

/* False if the table depends on more than the centre and the count. */
static bool find_counts(const uint8_t table[NEIGHBOURHOODS], uint16_t *birth, uint16_t *survival)
{
    unsigned counts[2][2] = {{0}}; /* by the centre, then by the result */
    for (unsigned index = 0; index < NEIGHBOURHOODS; index++) {
        int neighbours = __builtin_popcount(index & ~(unsigned)CENTRE_BIT);
        counts[(index & CENTRE_BIT) != 0][table[index]] |= 1U << neighbours;
    }
    *birth = (uint16_t)counts[0][1];
    *survival = (uint16_t)counts[1][1];
    return (counts[0][0] & counts[0][1]) == 0 && (counts[1][0] & counts[1][1]) == 0;
}

static XgRuleClass classify(XgRule *run)
{
    for (unsigned phase = 0; phase < 2; phase++)
        if (!find_counts(run->table[phase], &run->birth[phase], &run->survival[phase]))
            return XG_RULE_TABLE;
    bool life = run->birth[0] == LIFE_BIRTH && run->survival[0] == LIFE_SURVIVAL;
    return life && run->phases == 1 && run->states == 2 ? XG_RULE_LIFE : XG_RULE_TOTALISTIC;
}

XgStatus probe_rule(Rule *rule, Task *task)
{
    XgRule *run = &rule->run;
    run->states = rule->info.states;
    if (run->states < 2 || run->states > XG_MAX_STATES)
        return task_fail(task, "a rule has 2 to %d states, not %u", XG_MAX_STATES, run->states);
    uint8_t answers[NEIGHBOURHOODS];
    XgStatus status = ask_all(rule, task, answers);
    if (status != XG_OK)
        return status;
    if (run->states > 2 && answers[0] != 0)
        return task_fail(task, "it gives birth in empty space (B0), which only a rule with two "
                               "states may do");
    if (run->states > 2 && !rule->info.decays) {
        run->rule_class = XG_RULE_FUNCTION;
        run->phases = 1;
        run->next = next_by_function;
        return XG_OK;
    }
    set_tables(run, answers);
    run->rule_class = classify(run);
    run->next = next_by_table;
    return XG_OK;
}
