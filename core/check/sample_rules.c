#include "check/sample_rules.h"

#include "base/mix.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Sample {
    unsigned states, range, random, fills, variant;
} Sample;

/* Every cell of the window matters, and where it is. Most results are 0, so that patterns have
 * gaps. */
static uint8_t next_at(const void *self, const XgSite *site)
{
    const Sample *sample = self;
    const int range = (int)sample->range;
    uint64_t sum = 0;
    for (int dy = -range; dy <= range; dy++)
        for (int dx = -range; dx <= range; dx++)
            sum = sum * 259 + xg_cell(site, dx, dy);
    if (sum == 0 && !sample->fills)
        return 0;
    const unsigned context[] = {sample->variant, site->phase, site->x, site->y,
                                sample->random && xg_chance(site, 0.5)};
    for (size_t i = 0; i < sizeof context / sizeof *context; i++)
        sum = mix_in(sum + 1, context[i]);
    sum = mix_finish(sum);
    return (uint8_t)(sum % 3 == 0 ? 1 + (sum >> 8) % (sample->states - 1) : 0);
}

static unsigned number_after(const char *text, char letter, unsigned otherwise)
{
    const char *found = strchr(text, letter);
    return found ? (unsigned)strtoul(found + 1, NULL, 10) : otherwise;
}

static XgStatus open_sample(XgHost *host, const char *text, XgRuleInfo *rule)
{
    (void)host;
    if (strncmp(text, "Sample", strlen("Sample")) != 0)
        return XG_DECLINED;
    Sample *sample = rule->self = malloc(sizeof *sample);
    if (!sample)
        return XG_FULL;
    snprintf(rule->name, sizeof rule->name, "%s", text);
    *sample =
        (Sample){number_after(text, 's', 2), number_after(text, 'r', 1), number_after(text, 'c', 0),
                 number_after(text, 'f', 0), number_after(text, 'v', 0)};
    rule->states = sample->states;
    rule->range = sample->range;
    rule->random = sample->random != 0;
    rule->period = number_after(text, 't', 1);
    rule->period_x = number_after(text, 'x', 1);
    rule->period_y = number_after(text, 'y', 1);
    return XG_OK;
}

const Plugin *sample_rule_plugin(void)
{
    static const Plugin plugin = {
        .kind = XG_KIND_RULE,
        .name = "sample",
        .description = "",
        .shipped = true,
        .rule = {.name = "sample", .open = open_sample, .close = free, .next_at = next_at},
    };
    return &plugin;
}
