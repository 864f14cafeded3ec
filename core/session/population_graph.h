/* The populations that the graph plots, from the start of the timeline to the present.
 *
 * A fast run shows only some generations, so these give samples. The first GRAPH_COUNTED
 * generations also have a place each, and commands/graph_counting.h fills in those that the run
 * skipped. */
#ifndef CORE_SESSION_POPULATION_GRAPH_H
#define CORE_SESSION_POPULATION_GRAPH_H

#include "session/timeline.h"

enum { GRAPH_SAMPLES = 512, GRAPH_COUNTED = 1 << 16, GRAPH_COLUMNS = 128 };

/* Values beyond a double's range stop at its end. */
typedef struct Sample {
    double generation, population;
} Sample;

/* All zero is an empty one. */
typedef struct PopulationGraph {
    Sample samples[GRAPH_SAMPLES]; /* oldest first; the first is the start, the last the present */
    size_t count;
    double counted[GRAPH_COUNTED]; /* by generations since the start; NaN if not known */
    size_t counted_size;
    size_t first_gap; /* all of `counted` before this is known */

    Pattern *origin;   /* the start or the edit that the present follows from */
    uint64_t serial;   /* changes with any value */
    uint64_t revision; /* changes when values are withdrawn */
} PopulationGraph;

/* Adds a sample, which replaces the values of its generation and of later ones. */
void population_graph_add(PopulationGraph *graph, const Pattern *pattern);
/* Withdraws the values that an edit or an undo has made untrue. */
void population_graph_follow(PopulationGraph *graph, const Timeline *timeline,
                             const Pattern *present);
/* Gives the populations of consecutive generations, from `first` after the start. */
void population_graph_fill(PopulationGraph *graph, size_t first, const double *populations,
                           size_t count);
void population_graph_free(PopulationGraph *graph);

typedef struct PlotPoint {
    double across; /* 0..1 */
    double population;
    bool is_sampled; /* the generations between the point before and this one are not known */
} PlotPoint;

/* The curve in GRAPH_COLUMNS columns, each of which keeps its highest and its lowest value. */
typedef struct PopulationPlot {
    PlotPoint points[2 * GRAPH_COLUMNS + 2];
    size_t count;
    double first, last; /* generations */
    double lowest, highest;
    bool is_logarithmic; /* in the generations since `first` */
    bool has_samples;
} PopulationPlot;

/* Plots the whole run. One of more than GRAPH_COUNTED generations is plotted on a logarithmic
 * scale, unless it now goes slowly, in which case only that last part is. */
void population_graph_plot(const PopulationGraph *graph, PopulationPlot *plot);
/* Where a generation lies, 0..1. */
double population_plot_across(const PopulationPlot *plot, double generation);

#endif
