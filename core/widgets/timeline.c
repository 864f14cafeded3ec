/* The strip under the grid: the state picker, the timeline and the zoom buttons. */
#include "base/number.h"
#include "widgets/screen.h"
#include <math.h>
#include <stdio.h>

enum { TIMELINE_STOPS = 2000 };

static void show_state_picker(Ui *ui, Rect *row)
{
    const Look *look = &ui->gui.look;
    const SessionState *state = ui->state;
    char number[8];
    snprintf(number, sizeof number, "%u", state->draw_state);
    XgColor color =
        state_color(&state->host->config.colors, state->pattern->rule, state->draw_state);
    paint_frame(ui->gui.painter, cut_left(row, look->em, -look->hair), color, look->line, 0);
    int width = menu_button_width(&ui->gui, "255");
    show_choices(ui, "draw-state", number, cut_left(row, width, look->pad));
}

/* A stop for each generation, as long as there are few enough. */
static int count_stops(const SessionState *state)
{
    mpz_t span;
    mpz_init(span);
    mpz_sub(span, state->timeline_end, state->timeline_start);
    int stops = mpz_sgn(span) <= 0                     ? 0
                : mpz_cmp_ui(span, TIMELINE_STOPS) > 0 ? TIMELINE_STOPS
                                                       : (int)mpz_get_ui(span);
    mpz_clear(span);
    return stops;
}

static void show_scrubber(Ui *ui, Rect box)
{
    const SessionState *state = ui->state;
    char start[NUMBER_SHORT_SIZE], end[NUMBER_SHORT_SIZE], help[HELP_SIZE];
    number_abbreviate(state->timeline_start, start);
    number_abbreviate(state->timeline_end, end);
    int stops = count_stops(state);
    if (!stops)
        snprintf(help, sizeof help, "Once the pattern has run, drag here to go back in time");
    else if (state->running)
        snprintf(help, sizeof help, "Drag to go back in time");
    else
        snprintf(help, sizeof help, "Drag through the run, from generation %s to %s", start, end);

    Widget widget = {"timeline", .help = help, .flags = stops ? 0 : CONTROL_DISABLED};
    int stop = (int)lround(state->timeline_position * stops);
    if (slider(&ui->gui, widget, box, &stop, stops))
        session_scrub(ui->session, (double)stop / stops);
}

static void show_zoom(Ui *ui, const char *command_name, Icon icon, Rect box)
{
    char help[HELP_SIZE];
    Widget widget = command_widget(ui, command_name, help);
    widget.label = NULL;
    widget.icon = icon;
    if (command_button(&ui->gui, widget, box))
        ui_run(ui, command_name, NULL);
}

void show_timeline(Ui *ui)
{
    const Look *look = &ui->gui.look;
    Rect row = ui->layout.timeline;
    if (ui->state->pattern->rule->info.states > 2)
        show_state_picker(ui, &row);
    int fit = button_width(&ui->gui, "Fit") + look->gap, zoom = look->row + look->gap;
    Rect buttons = cut_right(&row, fit + 2 * (zoom + look->gap), look->pad);
    bool labelled = row.width > 12 * look->em;
    if (labelled)
        label(&ui->gui, cut_left(&row, text_width(look, FONT_REGULAR, "Timeline"), look->pad),
              "Timeline");
    show_scrubber(ui, rect_centred(row, row.width, look->em));
    if (!labelled && !count_stops(ui->state))
        paint_text(ui->gui.painter, row, "Timeline", look->disabled, TEXT_CENTRE);
    show_zoom(ui, "zoom-out", ICON_MINUS, cut_left(&buttons, zoom, look->gap));
    show_zoom(ui, "zoom-in", ICON_PLUS, cut_left(&buttons, zoom, look->gap));
    show_command(ui, "fit", "Fit", buttons);
}
