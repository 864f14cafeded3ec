/* The populations that the graph plots. */
#ifndef CORE_SESSION_POPULATION_GRAPH_H
#define CORE_SESSION_POPULATION_GRAPH_H

#include "pattern/pattern.h"

enum { GRAPH_SAMPLES = 512 };

/* Values beyond a double's range stop at its end. */
typedef struct Sample {
    double generation, population;
} Sample;

typedef struct PopulationGraph {
    Sample samples[GRAPH_SAMPLES]; /* oldest first */
    size_t count;
} PopulationGraph;

/* Adds a sample, which replaces those of its generation and of later ones. */
void population_graph_add(PopulationGraph *graph, const Pattern *pattern);

#endif
