/* Cards along the bottom of the grid, for what must be read in full but need not block: errors,
 * answers, and the offer of recovered work. */
#include "widgets/panels/panel.h"
#include "widgets/result.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Notice {
    const char *name;
    const char *text;
    XgColor color;
    const char *actions[2]; /* labels of buttons, or NULL */
} Notice;

enum { NOTICE_IDLE = -1, NOTICE_CLOSED = 2 };

/* Listed as NOTICE.WHAT. */
static bool notice_button(Gui *gui, const Notice *notice, const char *what, Widget widget, Rect box)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s.%s", notice->name, what);
    widget.name = name;

    return command_button(gui, widget, box);
}

static int show_actions(Ui *ui, const Notice *notice, Rect row, bool cut_short)
{
    static const char *const names[] = {"accept", "decline"};
    Gui *gui = &ui->gui;
    int result = NOTICE_IDLE;
    for (int i = 0; i < 2 && notice->actions[i]; i++) {
        Rect box = cut_left(&row, button_width(gui, notice->actions[i]), gui->look.gap);
        if (notice_button(gui, notice, names[i], (Widget){.label = notice->actions[i]}, box))
            result = i;
    }
    Widget more = {.label = "More...", .help = "Shows the whole message"};
    if (cut_short &&
        notice_button(gui, notice, "more", more, cut_left(&row, button_width(gui, more.label), 0)))
        open_text(ui, "Message", notice->text);
    return result;
}

/* Returns the action that was chosen. */
static int show_notice(Ui *ui, Notice notice, Rect *room)
{
    enum { MOST_LINES = 6 };
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s", notice.text);
    make_printable(text);

    int buttons = look->row + look->gap;
    int most = smaller(MOST_LINES, (room->height - buttons - 2 * look->pad) / look->em) * look->em;
    Rect words = {0, 0, room->width - look->gap - 2 * look->pad - look->em, most};
    if (most <= 0)
        return NOTICE_IDLE;
    int height = paint_wrapped(look, NULL, words, text, 0);
    bool cut_short = height > most;
    height = smaller(height, most);
    if (!cut_short && !notice.actions[0])
        buttons = 0;

    Rect box = cut_bottom(room, height + buttons + 2 * look->pad, look->pad);
    gui_control(gui, (Widget){.name = notice.name}, box, POINTER_ARROW);
    paint_sheet(gui->painter, box, look->paper);
    paint_fill(gui->painter, cut_left(&box, look->gap, 0), notice.color, 0);
    Rect close = {box.x + box.width - look->row, box.y + look->gap, look->em + look->hair,
                  look->em + look->hair};
    box = rect_inset(box, look->pad, look->pad);
    words = (Rect){box.x, box.y, words.width, height};
    paint_wrapped(look, gui->painter, words, text, look->text);

    notice.text = text;
    int result = show_actions(ui, &notice, cut_bottom(&box, look->row, 0), cut_short);
    Widget cross = {.help = "Puts this notice away", .flags = CONTROL_FLAT, .icon = ICON_CROSS};
    return notice_button(gui, &notice, "close", cross, close) ? NOTICE_CLOSED : result;
}

/* A closed notice stays away until its text changes. */
static bool is_due(const char *text, char hidden[MESSAGE_SIZE])
{
    if (!text)
        hidden[0] = '\0';
    return text && strncmp(text, hidden, MESSAGE_SIZE - 1) != 0;
}

bool message_has_notice(const SessionState *state)
{
    return state->message[0] && (state->message_is_error || state->message_is_result);
}

static void show_outcome(Ui *ui, Rect *room)
{
    const SessionState *state = ui->state;
    const Look *look = &ui->gui.look;
    Notice notice = {"error", state->message,
                     .color = state->message_is_warning ? look->accent : look->error,
                     .actions = {state->offer.label}};
    if (state->message_is_result)
        notice = (Notice){"result", state->message, look->accent, {"Copy"}};
    int result = show_notice(ui, notice, room);
    if (result == 0 && state->offer.label) {
        const OfferedCommand offer = state->offer;
        ui_run(ui, offer.command, offer.argument[0] ? offer.argument : NULL);
        return;
    }
    if (result == 0)
        gui_copy(&ui->gui, state->message, strlen(state->message));
    if (result != NOTICE_IDLE)
        session_report(ui->session, NULL);
}

static void show_recovery(Ui *ui, Rect *room)
{
    Notice notice = {"recovery", ui->state->recovery, ui->gui.look.accent, {"Restore", "Discard"}};
    int result = show_notice(ui, notice, room);
    if (result == NOTICE_CLOSED)
        snprintf(ui->hidden_recovery, MESSAGE_SIZE, "%s", notice.text);
    else if (result != NOTICE_IDLE)
        ui_run(ui, result == 0 ? "restore" : "dismiss-recovery", NULL);
}

void show_notices(Ui *ui)
{
    const SessionState *state = ui->state;
    const Look *look = &ui->gui.look;
    Rect room = rect_inset(ui->layout.board, look->pad, look->pad);
    room = rect_centred(room, 34 * look->em, room.height);

    if (message_has_notice(state) && !result_has_message(ui))
        show_outcome(ui, &room);
    if (is_due(state->config_error, ui->hidden_config_error)) {
        Notice notice = {"config-error", state->config_error, .color = look->error};
        if (show_notice(ui, notice, &room) == NOTICE_CLOSED)
            snprintf(ui->hidden_config_error, MESSAGE_SIZE, "%s", notice.text);
    }
    if (is_due(state->recovery, ui->hidden_recovery))
        show_recovery(ui, &room);
}
