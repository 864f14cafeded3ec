/* Saving pictures and animations of what the window shows. */
#include "commands/picture_options.h"
#include "commands/rewrite.h"

#include "base/number.h"
#include "export/export.h"
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FRAMES = 60 };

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

static XgStatus plan(const Session *session, const ImageRequest *request, Task *task,
                     Exporting *exporting)
{
    const SessionState *state = &session->state;
    ExportOptions *options = &exporting->options;
    const bool has_region = request->area == IMAGE_SELECTION || request->area == IMAGE_REGION;
    const bool follow = request->follow || (state->follow && !has_region);
    *options = (ExportOptions){.has_region = has_region,
                               .region = request->area == IMAGE_REGION ? request->region
                                                                       : state->selection,
                               .cell_size = (int)request->cell_size,
                               .follow = follow && request->frames > 1,
                               .no_caption = !request->caption,
                               .no_grid = request->no_grid || !state->grid_lines,
                               .by_age = request->by_age || state->by_age,
                               .trails = request->trails || state->trails,
                               .frames = request->frames,
                               .frame_step = exporting->frame_step,
                               .delay_ms = request->delay_ms};
    if (request->area == IMAGE_VIEW) {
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

/* `request` has the command's defaults. */
static bool export_as_told(Session *session, const char *argument, ImageRequest request)
{
    Task task = {0};
    char *text = strdup(argument);
    request.caption = true;
    if (session->headless && request.area == IMAGE_VIEW)
        request.area = IMAGE_PATTERN;
    const XgStatus status = text ? picture_options_read(text, &task, &request) : XG_FULL;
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
    return export_as_told(session, argument, (ImageRequest){.frames = DEFAULT_FRAMES});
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
