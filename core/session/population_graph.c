#include "session/population_graph.h"

#include "session/document.h"
#include <math.h>
#include <string.h>

static void skip_known(PopulationGraph *graph)
{
    while (graph->first_gap < graph->counted_size && !isnan(graph->counted[graph->first_gap]))
        graph->first_gap++;
}

static void withdraw_from(PopulationGraph *graph, double generation)
{
    if (graph->count > 0 && graph->samples[graph->count - 1].generation < generation)
        return;
    while (graph->count > 0 && graph->samples[graph->count - 1].generation >= generation)
        graph->count--;
    const double kept = graph->count > 0 ? generation - graph->samples[0].generation : 0;
    graph->counted_size = (size_t)fmin(kept, (double)graph->counted_size);
    graph->first_gap = (size_t)fmin(kept, (double)graph->first_gap);
    graph->revision++;
}

/* Of the older half, drops the sample that a logarithmic scale would miss least. */
static void thin(PopulationGraph *graph)
{
    Sample *samples = graph->samples;
    const double before = samples[0].generation - 1;
    size_t best = 1;
    double least = INFINITY;
    for (size_t i = 1; i < GRAPH_SAMPLES / 2; i++) {
        double ratio = (samples[i + 1].generation - before) / (samples[i - 1].generation - before);
        if (ratio < least) {
            least = ratio;
            best = i;
        }
    }
    memmove(&samples[best], &samples[best + 1], (--graph->count - best) * sizeof *samples);
}

void population_graph_add(PopulationGraph *graph, const Pattern *pattern)
{
    const Sample sample = {rough_count(pattern->generation), rough_count(pattern->live)};
    withdraw_from(graph, sample.generation);
    if (graph->count == GRAPH_SAMPLES)
        thin(graph);
    graph->samples[graph->count++] = sample;

    const double offset = sample.generation - graph->samples[0].generation;
    /* Past 2^53 a double cannot tell one generation from the next. */
    const bool is_exact = graph->samples[0].generation + GRAPH_COUNTED < 0x1p53;
    while (is_exact && graph->counted_size < GRAPH_COUNTED && (double)graph->counted_size <= offset)
        graph->counted[graph->counted_size++] = NAN;
    if (offset < (double)graph->counted_size)
        graph->counted[(size_t)offset] = sample.population;
    skip_known(graph);
    graph->serial++;
}

void population_graph_follow(PopulationGraph *graph, const Timeline *timeline,
                             const Pattern *present)
{
    const Checkpoint *start = &timeline->checkpoints[0];
    Pattern *origin = timeline_origin(timeline, present->generation);
    const bool same_start = graph->count > 0 && graph->samples[0].generation == start->generation;
    if (!origin || (origin == graph->origin && same_start))
        return;
    /* The two histories are the same up to the later of their last edits. */
    if (same_start && graph->origin)
        withdraw_from(
            graph, fmax(rough_count(origin->generation), rough_count(graph->origin->generation)));
    else
        graph->count = 0;
    if (graph->count == 0)
        population_graph_add(graph, start->pattern);
    population_graph_add(graph, present);
    pattern_assign(&graph->origin, origin);
}

void population_graph_fill(PopulationGraph *graph, size_t first, const double *populations,
                           size_t count)
{
    for (size_t i = 0; i < count && first + i < graph->counted_size; i++)
        graph->counted[first + i] = populations[i];
    skip_known(graph);
    graph->serial++;
}

void population_graph_free(PopulationGraph *graph)
{
    pattern_assign(&graph->origin, NULL);
}

/* ---- Plotting ---- */

typedef struct Plotter {
    PopulationPlot *plot;
    double column_end; /* the generation that begins the next column */
    Sample low, high, last;
    bool is_open;  /* the column has values */
    bool has_gaps; /* generations are missing before or among them */
} Plotter;

double population_plot_across(const PopulationPlot *plot, double generation)
{
    const double offset = generation - plot->first, span = plot->last - plot->first;
    if (span <= 0)
        return 0;
    return plot->is_logarithmic ? log1p(offset) / log1p(span) : offset / span;
}

static double end_of_column(const PopulationPlot *plot, double generation)
{
    const double column = floor(population_plot_across(plot, generation) * GRAPH_COLUMNS);
    const double across = (column + 1) / GRAPH_COLUMNS, span = plot->last - plot->first;
    return plot->first + (plot->is_logarithmic ? expm1(across * log1p(span)) : across * span);
}

static void add_point(Plotter *plotter, Sample sample)
{
    PopulationPlot *plot = plotter->plot;
    /* Rounding may make a column too many, whose points then replace the last. */
    plot->count -= plot->count == sizeof plot->points / sizeof *plot->points;
    plot->points[plot->count++] = (PlotPoint){population_plot_across(plot, sample.generation),
                                              sample.population, plotter->has_gaps};
    plot->lowest = fmin(plot->lowest, sample.population);
    plot->highest = fmax(plot->highest, sample.population);
    plot->has_samples |= plotter->has_gaps;
}

static void close_column(Plotter *plotter)
{
    const bool rises = plotter->low.generation < plotter->high.generation;
    add_point(plotter, rises ? plotter->low : plotter->high);
    if (plotter->low.generation != plotter->high.generation)
        add_point(plotter, rises ? plotter->high : plotter->low);
    plotter->is_open = plotter->has_gaps = false;
}

static void plot_value(Plotter *plotter, Sample sample)
{
    const bool is_last = sample.generation == plotter->plot->last;
    if (plotter->is_open && (sample.generation >= plotter->column_end || is_last))
        close_column(plotter);
    if (!plotter->is_open) {
        plotter->low = plotter->high = sample;
        plotter->column_end = end_of_column(plotter->plot, sample.generation);
        plotter->is_open = true;
    }
    if (sample.population < plotter->low.population)
        plotter->low = sample;
    if (sample.population > plotter->high.population)
        plotter->high = sample;
    plotter->has_gaps |= sample.generation - plotter->last.generation > 1;
    plotter->last = sample;
}

/* The first of the latest samples that lie close together; 0 if there are too few to plot. */
static size_t slow_part(const PopulationGraph *graph)
{
    enum { CLOSE = 16, ENOUGH = 8 };
    size_t first = graph->count - 1;
    while (first > 0 &&
           graph->samples[first].generation - graph->samples[first - 1].generation <= CLOSE)
        first--;
    return graph->count - first >= ENOUGH ? first : 0;
}

void population_graph_plot(const PopulationGraph *graph, PopulationPlot *plot)
{
    *plot = (PopulationPlot){0};
    if (graph->count == 0)
        return;
    const Sample *samples = graph->samples;
    plot->last = samples[graph->count - 1].generation;
    const bool is_long = plot->last - samples[0].generation >= GRAPH_COUNTED;
    const size_t first = is_long ? slow_part(graph) : 0;
    plot->first = samples[first].generation;
    plot->is_logarithmic = is_long && first == 0;
    plot->lowest = plot->highest = samples[first].population;

    Plotter plotter = {plot, .last = samples[first]};
    const size_t counted = first == 0 ? graph->counted_size : 0;
    for (size_t i = 0; i < counted; i++)
        if (!isnan(graph->counted[i]))
            plot_value(&plotter, (Sample){plot->first + (double)i, graph->counted[i]});
    for (size_t i = first; i < graph->count; i++)
        if (samples[i].generation - plot->first >= (double)counted)
            plot_value(&plotter, samples[i]);
    close_column(&plotter);
}
