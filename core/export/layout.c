#include "export/layout.h"

#include <math.h>
#include <stdio.h>

enum {
    LARGEST_CHOSEN_SCALE = 24,
    /* When the options leave the size open, a small picture is widened to this many pixels. */
    LEAST_WIDTH = 480,
    LEAST_HEIGHT = 160,
    SPARSE_HALVINGS = 13, /* from full to a density at which single pixels get lost */
    SPARSE_SCALE = 3,
    LEAST_MARGIN = 2, /* blocks */
    MARGINS = 24      /* and this fraction of the longer side */
};

/* The longer side, in pixels, up to which cells are enlarged, and past which they are merged. */
typedef struct SizeGoal {
    uint64_t enlarged, merged;
} SizeGoal;

static const SizeGoal still_goal = {1200, 2400};
static const SizeGoal animation_goal = {800, 1200};

/* A rectangle of blocks. Its sides are unsigned, so that any region fits. */
typedef struct Area {
    unsigned level;
    int64_t x, y;
    uint64_t columns, rows;
} Area;

static uint64_t longer_side(Area area)
{
    return area.columns > area.rows ? area.columns : area.rows;
}

static void widen(int64_t *first, uint64_t *count, uint64_t each_side)
{
    *first -= (int64_t)each_side;
    *count += 2 * each_side;
}

/* The region or else the cells with a margin, at a level above the survey's own. */
static Area area_at(const Survey *survey, const ExportOptions *options, unsigned raised)
{
    XgBox box = options->has_region ? options->region : survey->blocks;
    box = box.right < box.left ? (XgBox){0, 0, 0, 0} : blocks_of(box, raised);
    Area area = {raised + (options->has_region ? 0 : survey->level), box.left, box.top,
                 block_span(box.left, box.right), block_span(box.top, box.bottom)};
    if (!options->has_region) {
        uint64_t margin = LEAST_MARGIN + longer_side(area) / MARGINS;
        widen(&area.x, &area.columns, margin);
        widen(&area.y, &area.rows, margin);
    }
    return area;
}

static void widen_to(int64_t *first, uint64_t *count, uint64_t pixels, uint64_t scale)
{
    uint64_t least = (pixels + scale - 1) / scale;
    if (*count < least)
        widen(first, count, (least - *count + 1) / 2);
}

static bool is_sparse(const Survey *survey, Area area)
{
    double area_bits = log2((double)area.columns * (double)area.rows) + 2.0 * area.level;
    return (double)(survey->population_bits + SPARSE_HALVINGS) < area_bits;
}

/* The area and scale when the options leave the cell size open. */
static int choose_scale(const Survey *survey, const ExportOptions *options, uint64_t limit,
                        Area *area)
{
    SizeGoal goal = options->frames > 1 ? animation_goal : still_goal;
    /* Half of a small limit is left for the caption. */
    if (goal.merged > limit / 2)
        goal.merged = goal.enlarged = limit / 2 > 8 ? limit / 2 : 8;
    unsigned raised = 0;
    while (longer_side(*area = area_at(survey, options, raised)) > goal.merged)
        raised++;
    uint64_t scale = area->level > 0 ? 1 : goal.enlarged / longer_side(*area);
    /* Scattered cells are merged further and drawn as dots. */
    if (area->level > 0 && goal.merged > LEAST_WIDTH && is_sparse(survey, *area)) {
        scale = SPARSE_SCALE;
        while (longer_side(*area) * scale > goal.merged * 2 / 3)
            *area = area_at(survey, options, ++raised);
    }
    scale = scale < 1 ? 1 : scale > LARGEST_CHOSEN_SCALE ? LARGEST_CHOSEN_SCALE : scale;
    if (!options->has_region && goal.merged > LEAST_WIDTH) {
        widen_to(&area->x, &area->columns, LEAST_WIDTH, scale);
        widen_to(&area->y, &area->rows, LEAST_HEIGHT, scale);
    }
    return (int)scale;
}

/* Adds the caption to the view. False if the whole is past the limit. */
static bool add_caption(const Survey *survey, const ExportOptions *options, int limit,
                        Layout *layout)
{
    layout->velocity = survey->velocity;
    layout->caption = (Caption){0};
    layout->width = layout->view.width;
    layout->height = layout->view.height;
    if (layout->width > limit || layout->height > limit)
        return false;
    if (!options->no_caption && survey->rule != NULL) {
        layout->caption = survey->caption;
        caption_arrange(&layout->caption, survey->rule, layout->width, layout->height);
        layout->width = layout->caption.width;
        layout->height += layout->caption.height;
    }
    return layout->width <= limit && layout->height <= limit;
}

static bool lay_out(const Survey *survey, const ExportOptions *options, Area area, int scale,
                    int limit, Layout *layout)
{
    if (longer_side(area) > (uint64_t)(limit / scale))
        return false;
    layout->view = (View){.level = area.level,
                          .scale = scale,
                          .x = area.x,
                          .y = area.y,
                          .width = (int)area.columns * scale,
                          .height = (int)area.rows * scale};
    return add_caption(survey, options, limit, layout);
}

static XgStatus refuse(const Plugin *exporter, int limit, const char *advice, Task *task)
{
    return task_fail(task, "the picture would be too large: %s allows %d pixels a side%s",
                     exporter->name, limit, advice);
}

XgStatus layout_plan(const Survey *survey, const ExportOptions *options, const Plugin *exporter,
                     Task *task, Layout *layout)
{
    uint32_t own = exporter->exporter.max_side;
    int limit = own != 0 && own < EXPORT_MAX_SIDE ? (int)own : EXPORT_MAX_SIDE;
    Area area = area_at(survey, options, 0);

    if (options->view.width > 0) {
        layout->view = options->view;
        return add_caption(survey, options, limit, layout) ? XG_OK
                                                           : refuse(exporter, limit, "", task);
    }
    if (options->cell_size == 0) {
        int scale = choose_scale(survey, options, (uint64_t)limit, &area);
        bool fits = lay_out(survey, options, area, scale, limit, layout);
        return fits ? XG_OK : refuse(exporter, limit, "", task);
    }
    int size = area.level == 0 ? options->cell_size : 0;
    while (size > 0 && !lay_out(survey, options, area, size, limit, layout))
        size--;
    if (size == options->cell_size)
        return XG_OK;
    if (size == 0)
        return refuse(exporter, limit,
                      "; no cell size would fit, so leave it out to zoom out, or choose a smaller "
                      "region",
                      task);
    char advice[48];
    snprintf(advice, sizeof advice, "; a cell size of %d would fit", size);
    return refuse(exporter, limit, advice, task);
}
