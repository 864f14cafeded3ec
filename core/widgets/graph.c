/* The population graph. */
#include "base/number.h"
#include "widgets/screen.h"
#include <math.h>
#include <string.h>

/* Every point moves when the curve does, which over a slow link would cost as much as the cells.
 * So a running pattern redraws it only this often. */
static const double seconds_between_curves = 0.2;

static void trace(Graph *graph, const SessionState *state, Rect box)
{
    const Sample *samples = state->samples;
    size_t count = state->sample_count;
    *graph = (Graph){.box = box, .time = clock_now()};
    if (!count)
        return;
    graph->lowest = graph->highest = samples[0].population;
    for (size_t i = 1; i < count; i++) {
        graph->lowest = fmin(graph->lowest, samples[i].population);
        graph->highest = fmax(graph->highest, samples[i].population);
    }
    double range = graph->highest - graph->lowest;
    double span = samples[count - 1].generation - samples[0].generation;
    graph->count = count < GRAPH_POINTS ? count : GRAPH_POINTS;
    for (size_t i = 0; i < graph->count && count > 1; i++) {
        const Sample *sample = &samples[i * (count - 1) / (graph->count - 1)];
        double across = span > 0 ? (sample->generation - samples[0].generation) / span : 0;
        double up = range > 0 ? (sample->population - graph->lowest) / range : 0.5;
        graph->points[i] =
            (ScenePoint){(int16_t)(box.x + lround(fmin(fmax(across, 0), 1) * (box.width - 1))),
                         (int16_t)(box.y + lround((1 - up) * (box.height - 1)))};
    }
}

static void paint_figure(Gui *gui, Rect box, double value)
{
    char text[NUMBER_SHORT_SIZE];
    mpz_t whole;
    mpz_init_set_d(whole, isfinite(value) ? value : 0);
    number_abbreviate(whole, text);
    mpz_clear(whole);
    paint_text(gui->painter, box, text, gui->look.muted, TEXT_RIGHT);
}

void show_graph(Ui *ui)
{
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    Graph *graph = &ui->graph;
    Rect box = ui->layout.graph;
    if (rect_empty(box))
        return;
    gui_control(gui, (Widget){"population-graph", .help = "The population over recent generations"},
                box, POINTER_ARROW);
    paint_frame(gui->painter, box, look->paper, look->line, 0);
    box = rect_inset(box, look->gap, look->gap);
    Rect whole = box;
    Rect axis = cut_left(&box, text_width(look, FONT_REGULAR, "88,888,888"), look->gap);
    Rect rule = cut_left(&box, look->hair, look->gap);

    if (!ui->state->running || memcmp(&box, &graph->box, sizeof box) != 0 ||
        clock_now() - graph->time >= seconds_between_curves)
        trace(graph, ui->state, box);
    if (graph->count < 2) {
        paint_text(gui->painter, whole, "Run to graph the population", look->muted, TEXT_CENTRE);
        return;
    }
    paint_fill(gui->painter, rule, look->faint, 0);
    paint_figure(gui, cut_top(&axis, look->em, 0), graph->highest);
    paint_figure(gui, cut_bottom(&axis, look->em, 0), graph->lowest);
    paint_lines(gui->painter, graph->points, graph->count, look->accent, look->hair + 1);
}
