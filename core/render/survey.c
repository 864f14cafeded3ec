#include "render/layout.h"

#include <stdlib.h>

/* A bounded grid of up to this many cells a side is shown whole. */
enum { WHOLE_GRID_SIDE = 2048 };

/* Cells wrap around a bounded grid, and make sense only with its edges in view. */
static void include_grid(Survey *survey)
{
    const XgGrid *grid = &survey->rule->grid;
    XgBox *blocks = &survey->blocks;
    if (grid->width == 0 || grid->width > WHOLE_GRID_SIDE || grid->height == 0 ||
        grid->height > WHOLE_GRID_SIDE || survey->level > 0)
        return;
    *blocks = blocks->right < blocks->left ? grid->box : box_union(*blocks, grid->box);
}

static void include(Survey *survey, const Pattern *pattern)
{
    if (pattern->root == NULL)
        return;
    size_t bits = mpz_sizeinbase(pattern->population, 2);
    if (bits > survey->population_bits)
        survey->population_bits = bits;
    XgBox blocks;
    unsigned level = extent_blocks(&pattern->extent, &blocks);
    if (survey->blocks.right >= survey->blocks.left) {
        unsigned common = level > survey->level ? level : survey->level;
        blocks = box_union(blocks_of(blocks, common - level),
                           blocks_of(survey->blocks, common - survey->level));
        level = common;
    }
    survey->blocks = blocks;
    survey->level = level;
}

void survey_pattern(const Pattern *pattern, Survey *survey)
{
    *survey = (Survey){.blocks = {0, 0, -1, -1}};
    if (pattern == NULL)
        return;
    survey->rule = pattern->rule;
    caption_measure(&survey->caption, pattern);
    include(survey, pattern);
    include_grid(survey);
}

static XgStatus sight(const Pattern *pattern, Task *task, Sighting *sighting)
{
    XgBox box;
    if (!extent_to_box(&pattern->extent, 0, &box) || box.left < -COURSE_REACH ||
        box.top < -COURSE_REACH || box.right > COURSE_REACH || box.bottom > COURSE_REACH)
        return task_fail(task, "cannot follow a pattern more than 2^59 cells from the origin");
    *sighting = (Sighting){box, pattern->root->population};
    return XG_OK;
}

XgStatus survey_reel(Reel *reel, const ExportOptions *options, double share, Task *task,
                     Survey *survey)
{
    survey_pattern(reel->first, survey);
    bool framed = options->view.width > 0 || options->has_region;
    if (options->frames <= 1 || (framed && options->no_caption && !options->follow))
        return XG_OK;

    /* One frame more shows a whole period when the animation is just that long. */
    uint32_t frames = options->frames + options->follow;
    Sighting *sightings = options->follow ? calloc(frames, sizeof *sightings) : NULL;
    XgStatus status = options->follow && sightings == NULL ? task_out_of_memory(task) : XG_OK;
    size_t sighted = 0;
    for (uint32_t frame = 0; frame < frames && status == XG_OK; frame++) {
        status = reel_next(reel, task);
        if (status != XG_OK)
            break;
        caption_measure(&survey->caption, reel->pattern);
        include(survey, reel->pattern);
        if (sightings != NULL && sighted == frame && reel->pattern->root != NULL)
            status = sight(reel->pattern, task, &sightings[sighted++]);
        task_set_progress(task, share * frame / frames);
    }
    /* A pattern that dies out has no course. */
    if (status == XG_OK && sighted == frames) {
        survey->course = course_through(sightings, sighted);
        survey->blocks = course_cover(survey->course, sightings, options->frames);
    }
    free(sightings);
    reel_rewind(reel);
    return status;
}
