/* The grid, and what is drawn over its cells. */
#include "widgets/result.h"

static Pointer pointer_shape(const Ui *ui)
{
    const SessionState *state = ui->state;
    XgPoint cell;
    if (state->floating || ui->board.drag == DRAG_PAN || state->tool == TOOL_PAN)
        return POINTER_MOVE;
    if (state->tool == TOOL_DRAW)
        return ui->board.drag == DRAG_SELECT ? POINTER_SELECT : POINTER_DRAW;
    bool inside = ui->board.drag == DRAG_NONE && board_current_cell(ui, &cell) &&
                  board_selection_holds(ui, cell);
    return inside ? POINTER_MOVE : POINTER_SELECT;
}

/* A line just outside these cells. */
static void outline_cells(Ui *ui, XgBox cells, XgColor color, int thickness)
{
    Rect pixels;
    if (!view_box_pixels(&ui->state->view, cells, &pixels))
        return;
    Rect box = {ui->layout.board.x + pixels.x - thickness,
                ui->layout.board.y + pixels.y - thickness, pixels.width + 2 * thickness,
                pixels.height + 2 * thickness};
    /* Four fills, so that a change inside the box does not touch the outline. */
    Painter *painter = ui->gui.painter;
    paint_fill(painter, cut_top(&box, thickness, 0), color, 0);
    paint_fill(painter, cut_bottom(&box, thickness, 0), color, 0);
    paint_fill(painter, cut_left(&box, thickness, 0), color, 0);
    paint_fill(painter, cut_right(&box, thickness, 0), color, 0);
}

static void paint_marks(Ui *ui)
{
    const SessionState *state = ui->state;
    const Theme *theme = &state->host->config.colors;
    int hair = ui->gui.look.hair;
    if (state->edges != EDGES_INFINITE)
        outline_cells(ui, state->pattern->rule->grid.box, theme->border, 2 * hair);
    else if (!pattern_title(ui)[0])
        outline_cells(ui, state->field, theme->border, hair);
    if (state->has_selection)
        outline_cells(ui, state->selection, theme->selection, 2 * hair);
    if (state->floating)
        outline_cells(ui, state->float_box, theme->paste, hair);
    XgPoint cursor = ui->board.cursor;
    if (ui->board.has_cursor)
        outline_cells(ui, (XgBox){cursor.x, cursor.y, cursor.x, cursor.y}, ui->gui.look.accent,
                      2 * hair);
}

void show_board(Ui *ui)
{
    Gui *gui = &ui->gui;
    Rect box = ui->layout.board;
    Touch touch = gui_control(gui, (Widget){"grid", .flags = CONTROL_TAB}, box, pointer_shape(ui));
    board_handle(ui, touch);

    int hair = gui->look.hair, border = touch.focused ? 2 * hair : hair;
    paint_outline(gui->painter, rect_inset(box, -border, -border),
                  touch.focused ? gui->look.accent : gui->look.line, 0, border);
    paint_cells(gui->painter, box);
    Rect clip = paint_clip(gui->painter, box);
    paint_result_marks(ui);
    paint_marks(ui);
    gui->painter->clip = clip;
}
