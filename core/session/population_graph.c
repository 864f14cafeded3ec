#include "session/population_graph.h"

#include "session/timeline.h"
#include <string.h>

void population_graph_add(PopulationGraph *graph, const Pattern *pattern)
{
    Sample sample = {rough_count(pattern->generation), rough_count(pattern->population)};
    size_t count = graph->count;
    while (count > 0 && graph->samples[count - 1].generation >= sample.generation)
        count--;
    if (count == GRAPH_SAMPLES)
        memmove(graph->samples, graph->samples + 1, --count * sizeof sample);
    graph->samples[count] = sample;
    graph->count = count + 1;
}
