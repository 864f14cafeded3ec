/* The chooser's rows for a picture's cell size and for an animation. */
#include "export/export.h"
#include "widgets/panels/chooser.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_DELAY_MS = 20 };

void picture_rows_start(Ui *ui, Chooser *chooser)
{
    Saving *saving = &chooser->saving;
    char delay[16];
    snprintf(delay, sizeof delay, "%d", EXPORT_DEFAULT_DELAY_MS);
    field_set(&saving->frame_step, "1");
    field_set(&saving->delay, delay);
    if (chooser->request.kind == REQUEST_ANIMATION)
        session_find_loop(ui->session, saving->area);
}

/* The fewest frames that span whole periods; 0 if there is no period. */
static unsigned frames_of_loop(const Ui *ui, const Saving *saving)
{
    const unsigned period = ui->state->loop.period;
    char *end = NULL;
    const unsigned long step = strtoul(saving->frame_step.text, &end, 10);
    if (!period || !step || *end)
        return 0;
    unsigned frames = 1;
    while (frames * (step % period) % period)
        frames++;
    return frames > 1 ? frames : 0;
}

/* What the user has not set follows the pattern's period, which may be found at any time. */
static void suggest_loop(const Ui *ui, Saving *saving)
{
    const unsigned frames = frames_of_loop(ui, saving);
    char text[16];
    snprintf(text, sizeof text, "%u", frames ? frames : ANIMATION_DEFAULT_FRAMES);
    if (!saving->frames.edited && strcmp(text, saving->frames.text) != 0)
        field_set(&saving->frames, text);
    if (!saving->follow_was_set)
        saving->follow =
            ui->state->loop.travels || (ui->state->follow && saving->area != IMAGE_SELECTION);
}

static bool show_number(Gui *gui, Widget widget, Field *field, const char *after, Rect *row)
{
    const Look *look = &gui->look;
    const bool entered =
        text_field(gui, widget, cut_left(row, 7 * look->em / 2, look->pad), field) == FIELD_ENTERED;
    label(gui, cut_left(row, text_width(look, FONT_REGULAR, after), look->pad), after);
    return entered;
}

bool show_cell_size(Ui *ui, Chooser *chooser, Rect row)
{
    Gui *gui = &ui->gui;
    Saving *saving = &chooser->saving;
    const Widget size = {"chooser-cell-size", "auto",
                         .help = "Pixels a cell. Left empty, it is the view's, or whatever suits"};
    const bool entered = show_number(gui, size, &saving->cell_size, "pixels  ", &row);
    if (chooser->request.kind != REQUEST_ANIMATION)
        return entered;
    suggest_loop(ui, saving);
    const Widget follow = {"gif-follow", "Follow", .help = "The picture travels with the pattern"};
    saving->follow_was_set |=
        check_box(gui, follow, cut_left(&row, 9 * gui->look.em / 2, 0), &saving->follow);
    if (ui->state->loop.period) {
        char text[32];
        snprintf(text, sizeof text, "Period %u", ui->state->loop.period);
        gui_part(gui, "gif", text, row);
        paint_text(gui->painter, row, text, gui->look.muted, TEXT_RIGHT);
    }
    return entered;
}

bool show_animation(Gui *gui, Saving *saving, Rect row)
{
    const Widget frames = {"gif-frames", .help = "How many frames to record. One period loops"};
    const Widget step = {"gif-step", .help = "Generations a frame: 1, 1000 or 2^20"};
    const Widget delay = {"gif-delay", .help = "Milliseconds that each frame shows for"};
    bool entered = show_number(gui, frames, &saving->frames, "  Step", &row);
    entered |= show_number(gui, step, &saving->frame_step, "  Delay", &row);
    return show_number(gui, delay, &saving->delay, "ms", &row) || entered;
}

static bool read_count(Chooser *chooser, const Field *field, const char *what, unsigned least,
                       unsigned most, uint32_t *count)
{
    char *end;
    long value = strtol(field->text, &end, 10);
    if (end[strspn(end, " ")] || value < (long)least || value > (long)most) {
        snprintf(chooser->panel.error, MESSAGE_SIZE, "%s must be a whole number from %u to %u.",
                 what, least, most);
        return false;
    }
    *count = (uint32_t)value;
    return true;
}

bool picture_rows_read(Chooser *chooser, ImageRequest *request)
{
    const Saving *saving = &chooser->saving;
    const char *size = saving->cell_size.text;
    if (size[strspn(size, " ")] && !read_count(chooser, &saving->cell_size, "The cell size", 1,
                                               EXPORT_MAX_CELL_SIZE, &request->cell_size))
        return false;
    if (chooser->request.kind != REQUEST_ANIMATION)
        return true;
    request->frame_step = saving->frame_step.text;
    request->follow = saving->follow;
    return read_count(chooser, &saving->frames, "The number of frames", 1, EXPORT_MAX_FRAMES,
                      &request->frames) &&
           read_count(chooser, &saving->delay, "The delay", SHORTEST_DELAY_MS, EXPORT_MAX_DELAY_MS,
                      &request->delay_ms);
}
