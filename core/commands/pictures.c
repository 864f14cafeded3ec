/* Saving pictures and animations of what the window shows. */
#include "commands/picture_options.h"
#include "commands/rewrite.h"

#include "base/number.h"
#include "export/export.h"
#include <stdlib.h>
#include <string.h>

/* The search for a period gives up after LOOP_SECONDS, and the chooser waits LOOP_MOMENT for it.
 * It holds a second copy of the cells, so large patterns get none. */
#define LOOP_SECONDS 2.0
#define LOOP_MOMENT 0.05
enum { LOOP_MOST_CELLS = 1000000 };

typedef struct Exporting {
    Work work;
    const Plugin *exporter;
    ExportOptions options;
    Ages *ages;
    mpz_t frame_step;
} Exporting;

static XgStatus perform(Work *work, Task *task)
{
    const Exporting *exporting = (Exporting *)work;
    return export_picture(work->host, exporting->exporter, work->engine, work->pattern,
                          &exporting->options, work->path, task);
}

static bool finish(Session *session, Work *work)
{
    say(session, "Saved %s", work->path);
    return true;
}

static void dispose(Work *work)
{
    Exporting *exporting = (Exporting *)work;
    ages_free(exporting->ages);
    mpz_clear(exporting->frame_step);
}

static const WorkType EXPORT = {sizeof(Exporting), WORK_WRITES, perform, finish, dispose};

/* The cells that an area shows. False for the whole pattern, and for a view beyond reach. */
static bool region_of(const SessionState *state, ImageArea area, XgBox *region)
{
    const View *view = &state->view;
    XgPoint first, last;
    *region = state->selection;
    if (area != IMAGE_VIEW)
        return area == IMAGE_SELECTION;
    if (!view_cell_at(view, 0, 0, &first) ||
        !view_cell_at(view, view->width - 1, view->height - 1, &last))
        return false;
    *region = (XgBox){first.x, first.y, last.x, last.y};
    return true;
}

static XgStatus plan(const Session *session, const ImageRequest *request, Task *task,
                     Exporting *exporting)
{
    const SessionState *state = &session->state;
    ExportOptions *options = &exporting->options;
    *options = (ExportOptions){.cell_size = (int)request->cell_size,
                               .follow = request->follow && request->frames > 1,
                               .no_caption = !request->caption,
                               .no_grid = request->no_grid || !state->grid_lines,
                               .by_age = request->by_age || state->by_age,
                               .trails = request->trails || state->trails,
                               .frames = request->frames,
                               .frame_step = exporting->frame_step,
                               .delay_ms = request->delay_ms};
    if (request->area == IMAGE_REGION) {
        options->has_region = true;
        options->region = request->region;
    } else if (request->area != IMAGE_VIEW || request->cell_size) {
        options->has_region = region_of(state, request->area, &options->region);
    } else {
        options->view = state->view;
        if (session->viewport.ages)
            options->ages = exporting->ages = ages_copy(session->viewport.ages);
    }
    XgStatus status =
        host_find_writer(state->host, request->path, request->format, task, &exporting->exporter);
    if (status == XG_OK && exporting->exporter->kind != XG_KIND_EXPORTER)
        return task_fail(task, "%s is a pattern format, not a picture format",
                         exporting->exporter->name);
    if (status == XG_OK && request->frame_step)
        status = number_parse(request->frame_step, task, exporting->frame_step);
    if (status == XG_OK)
        status = export_check(exporting->exporter, state->pattern, options, request->path, task);
    return status;
}

static bool start_export(Session *session, const ImageRequest *request)
{
    if (request->area == IMAGE_SELECTION && !session->state.has_selection)
        return refuse(session, "Select some cells first");
    Exporting *exporting = session_new_work(
        session, &EXPORT, request->frames > 1 ? "Recording" : "Saving", request->path);
    if (!exporting)
        return false;
    mpz_init_set_ui(exporting->frame_step, 1);
    Task task = {0};
    XgStatus status = plan(session, request, &task, exporting);
    if (status == XG_OK)
        return session_start_work(session, &exporting->work);
    work_free(&exporting->work);
    return refuse_for(session, &task, status);
}

bool session_export(Session *session, const ImageRequest *request)
{
    say(session, "%s", "");
    session_catch_up(session);
    return refresh(session, start_export(session, request));
}

typedef struct LoopSearch {
    Work work;
    bool has_region;
    XgBox region;
    Loop loop;
} LoopSearch;

static XgStatus perform_search(Work *work, Task *task)
{
    LoopSearch *search = (LoopSearch *)work;
    Task limited = {.parent = task, .deadline = clock_now() + LOOP_SECONDS};
    return loop_find(work->host, work->engine, work->pattern,
                     search->has_region ? &search->region : NULL, &limited, &search->loop);
}

/* A search that fails has found no period, which is all that there is to say. */
static bool finish_search(Session *session, Work *work)
{
    session->state.loop = ((LoopSearch *)work)->loop;
    return true;
}

static const WorkType LOOP_SEARCH = {sizeof(LoopSearch), WORK_BACKGROUND, perform_search,
                                     .finish = finish_search};

void session_find_loop(Session *session, ImageArea area)
{
    for (Work *work = session->work.newest; work; work = work->next)
        if (work->type == &LOOP_SEARCH)
            work_abandon(work);
    session->state.loop = (Loop){0};
    LoopSearch *search = mpz_cmp_ui(session->state.pattern->population, LOOP_MOST_CELLS) <= 0
                             ? session_new_work(session, &LOOP_SEARCH, "Finding the period", NULL)
                             : NULL;
    if (search) {
        search->has_region = region_of(&session->state, area, &search->region);
        session_start_work(session, &search->work);
        session_await_work(session, &search->work, LOOP_MOMENT);
    }
    refresh(session, true);
}

/* `request` has the command's defaults. */
static bool export_as_told(Session *session, const char *argument, ImageRequest request)
{
    Task task = {0};
    char *text = strdup(argument);
    request.caption = true;
    if (session->headless && request.area == IMAGE_VIEW)
        request.area = IMAGE_PATTERN;
    const XgStatus status = text ? picture_options_read(text, &task, &request) : XG_FULL;
    request.follow |=
        session->state.follow && (request.area == IMAGE_VIEW || request.area == IMAGE_PATTERN);
    const bool started =
        status == XG_OK ? start_export(session, &request) : refuse_for(session, &task, status);
    free(text);
    return started;
}

static bool do_save_image(Session *session, const char *argument)
{
    return export_as_told(session, argument, (ImageRequest){.area = IMAGE_VIEW});
}

static bool do_export_selection(Session *session, const char *argument)
{
    return export_as_told(session, argument, (ImageRequest){.area = IMAGE_SELECTION});
}

static bool do_record_gif(Session *session, const char *argument)
{
    return export_as_told(session, argument, (ImageRequest){.frames = ANIMATION_DEFAULT_FRAMES});
}

// clang-format off
const Command PICTURE_COMMANDS[] = {
    {"save-image", "Save Image...", "Save a picture of the view or the whole pattern",
     "Ctrl+e", MENU_FILE, 300, .argument = "FILE [OPTION]...", .request = REQUEST_IMAGE,
     .with_text = do_save_image},
    {"export-selection", "Save Image of Selection...", "Save a picture of the selected cells",
     "", MENU_FILE, 305, .argument = "FILE [OPTION]...", .needs = needs_selection,
     .request = REQUEST_IMAGE, .with_text = do_export_selection},
    {"record-gif", "Record GIF...", "Save an animation of the coming generations",
     "Ctrl+Shift+e", MENU_FILE, 310, .argument = "FILE [OPTION]...", .request = REQUEST_ANIMATION,
     .with_text = do_record_gif},
    {0},
};
// clang-format on
