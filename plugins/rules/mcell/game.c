#include "game.h"

#include "rules/larger/counting.h"

static uint8_t next_by_counting(const Game *game, const XgSite *site)
{
    return counting_next_at(game->counting, site);
}

static void step_by_counting(const void *self, const XgPatch *patch)
{
    const Game *game = self;
    game->counting_kernel(game->counting, patch);
}

void run_by_counting(Fields *fields, const Spelling *rule, Game *game, XgRuleInfo *info)
{
    if (fields->status == XG_OK)
        fields->status = spelling_adopt(fields->host, rule, info);
    if (fields->status == XG_OK)
        fields->status = counting_open(fields->host, rule->text, info);
    if (fields->status != XG_OK)
        return;
    game->counting = info->self;
    game->counting_kernel = info->kernel;
    game->next_at = next_by_counting;
    info->kernel = step_by_counting;
    info->fit_grid = NULL; /* MCell's boards keep their size */
}

unsigned read_states(Fields *fields, int most)
{
    return (unsigned)fields_number(fields, "the number of states", 2, most);
}
