#include "commands/graph_counting.h"

#include "run/universe.h"
#include <math.h>

/* A piece ends after so many generations or seconds, and counting gives up after TOTAL_SECONDS. */
enum { PIECE_GENERATIONS = 4096 };
#define PIECE_SECONDS 0.05
#define TOTAL_SECONDS 10.0
/* While the pattern advances, each piece is followed by a rest of so many times its length. */
#define REST 30.0
/* A replay holds a second copy of the cells, so larger patterns are only sampled. */
#define MOST_CELLS 4e6

typedef struct Piece {
    Work work;
    size_t first; /* the generations from the graph's start to the work's pattern */
    size_t wanted, count;
    double populations[PIECE_GENERATIONS];
    double seconds;
} Piece;

static XgStatus perform(Work *work, Task *task)
{
    Piece *piece = (Piece *)work;
    Universe *universe = NULL;
    if (rough_count(work->pattern->population) > MOST_CELLS)
        return task_fail(task, "too many cells");
    piece->populations[piece->count++] = rough_count(work->pattern->live);
    XgStatus status = universe_open(work->host, work->engine, work->pattern, task, &universe);
    while (status == XG_OK && piece->count < piece->wanted && piece->seconds < PIECE_SECONDS) {
        pattern_assign(&work->result, NULL);
        status = universe_next(universe, NULL, task, &work->result);
        if (status == XG_OK)
            piece->populations[piece->count++] = rough_count(work->result->live);
        piece->seconds = clock_now() - work->began;
    }
    universe_close(universe);
    piece->seconds = clock_now() - work->began;
    return status;
}

/* Nobody asked aloud, so a failure only leaves the rest of the graph sampled. */
static bool finish(Session *session, Work *work)
{
    const Piece *piece = (Piece *)work;
    GraphCounting *counting = &session->graph_counting;
    if (counting->revision != session->graph.revision)
        return true;
    population_graph_fill(&session->graph, piece->first, piece->populations, piece->count);
    pattern_assign(&counting->onward, work->result);
    counting->spent = work->job.status == XG_OK ? counting->spent + piece->seconds : INFINITY;
    counting->rest_until = clock_now() + REST * piece->seconds;
    return true;
}

static const WorkType PIECE = {sizeof(Piece), WORK_BACKGROUND, perform, .finish = finish};

static Work *piece_under_way(const Session *session)
{
    Work *work = session->work.newest;
    while (work && work->type != &PIECE)
        work = work->next;
    return work;
}

/* Replays from the last pattern at or before the first gap, and stops short of the next edit. */
static void start_piece(Session *session)
{
    const PopulationGraph *graph = &session->graph;
    const Timeline *timeline = &session->document.timeline;
    const double start = graph->samples[0].generation, gap = start + (double)graph->first_gap;
    double end = start + (double)graph->counted_size;
    Pattern *from = timeline->checkpoints[0].pattern, *onward = session->graph_counting.onward;
    for (size_t i = 1; i < timeline->count; i++) {
        const Checkpoint *checkpoint = &timeline->checkpoints[i];
        if (checkpoint->generation <= gap)
            from = checkpoint->pattern;
        else if (checkpoint->pinned)
            end = fmin(end, checkpoint->generation);
    }
    if (onward && mpz_cmp(onward->generation, from->generation) > 0)
        from = onward;

    const WorkInput input = {session->state.host, session->motion.engine, from};
    Piece *piece = work_create(&PIECE, &input, "Counting", NULL);
    if (!piece) {
        session->graph_counting.spent = INFINITY;
        return;
    }
    piece->first = (size_t)(rough_count(from->generation) - start);
    piece->wanted = (size_t)fmin(end - rough_count(from->generation), PIECE_GENERATIONS);
    work_start(&session->work, &piece->work);
}

double graph_counting_deadline(const Session *session)
{
    const PopulationGraph *graph = &session->graph;
    const GraphCounting *counting = &session->graph_counting;
    const Work *piece = piece_under_way(session);
    const bool is_outdated = counting->revision != graph->revision;
    const double now = clock_now();
    if (piece)
        return !piece->abandoned && (is_outdated || !session->state.graph) ? now : 0;
    if (!session->state.graph || graph->first_gap == graph->counted_size ||
        (!is_outdated && counting->spent >= TOTAL_SECONDS))
        return 0;
    return session->state.advancing ? fmax(now, counting->rest_until) : now;
}

void graph_counting_update(Session *session)
{
    GraphCounting *counting = &session->graph_counting;
    const double deadline = graph_counting_deadline(session);
    Work *piece = piece_under_way(session);
    const bool is_due = deadline != 0 && deadline <= clock_now();
    if (counting->revision != session->graph.revision) {
        pattern_assign(&counting->onward, NULL);
        counting->revision = session->graph.revision;
        counting->spent = 0;
    }
    if (is_due && piece)
        work_abandon(piece);
    else if (is_due)
        start_piece(session);
}
