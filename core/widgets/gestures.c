/* What the pointer and the keyboard's cursor do on the grid. */
#include "widgets/screen.h"
#include <stdlib.h>
#include <string.h>

/* The nearest cell on show. */
static bool cell_near(const Ui *ui, int x, int y, XgPoint *cell)
{
    Rect box = ui->layout.board;
    return view_cell_at(&ui->state->view, clamp(x - box.x, 0, box.width - 1),
                        clamp(y - box.y, 0, box.height - 1), cell);
}

static bool same_cell(XgPoint a, XgPoint b)
{
    return a.x == b.x && a.y == b.y;
}

bool board_selection_holds(const Ui *ui, XgPoint cell)
{
    XgBox box = ui->state->selection;
    return ui->state->has_selection && cell.x >= box.left && cell.x <= box.right &&
           cell.y >= box.top && cell.y <= box.bottom;
}

bool board_current_cell(const Ui *ui, XgPoint *cell)
{
    if (ui->board.has_cursor) {
        *cell = ui->board.cursor;
        return true;
    }
    return (ui->board.drag != DRAG_NONE || strcmp(ui->gui.hover, "grid") == 0) &&
           cell_near(ui, ui->gui.pointer_x, ui->gui.pointer_y, cell);
}

/* The session is told only of a change, since telling it again would undo a nudge of the paste. */
static void point_at(Ui *ui, XgPoint cell)
{
    Board *board = &ui->board;
    if (board->has_pointed && same_cell(cell, board->pointed))
        return;
    board->has_pointed = true;
    board->pointed = cell;
    session_point_at(ui->session, cell);
}

void board_track(Ui *ui)
{
    if (ui->board.drag != DRAG_NONE && strcmp(ui->gui.grab, "grid") != 0) {
        if (ui->board.drag == DRAG_DRAW)
            session_stroke_end(ui->session);
        ui->board.drag = DRAG_NONE;
    }
    XgPoint cell;
    if (board_current_cell(ui, &cell))
        point_at(ui, cell);
}

static Drag begin_drag(Ui *ui, const Event *event)
{
    const SessionState *state = ui->state;
    bool shift = event->modifiers & MOD_SHIFT;
    if (event->button != BUTTON_LEFT || (state->tool == TOOL_PAN && !shift && !state->floating))
        return DRAG_PAN;
    XgPoint cell;
    if (!cell_near(ui, event->x, event->y, &cell)) {
        session_report(ui->session, "Cells more than 2^62 from the origin cannot be edited.");
        return DRAG_NONE;
    }
    ui->board.origin = cell;
    point_at(ui, cell);
    if (state->floating) {
        ui_run(ui, "place", shift ? "again" : NULL);
        return DRAG_NONE;
    }
    if (state->tool == TOOL_SELECT || shift)
        return board_selection_holds(ui, cell) ? DRAG_MOVE : DRAG_SELECT;
    return session_stroke_begin(ui->session, cell) ? DRAG_DRAW : DRAG_NONE;
}

static void continue_drag(Ui *ui, const Event *event)
{
    Board *board = &ui->board;
    int dx = event->x - board->last_x, dy = event->y - board->last_y;
    bool far = board->moved || abs(dx) + abs(dy) >= ui->gui.look.gap;
    XgPoint cell;
    if (board->drag == DRAG_PAN && far) {
        session_pan(ui->session, dx, dy);
        board->last_x = event->x;
        board->last_y = event->y;
    } else if (!cell_near(ui, event->x, event->y, &cell)) {
        return;
    } else if (board->drag == DRAG_DRAW && !same_cell(cell, board->pointed)) {
        session_stroke_to(ui->session, cell);
    } else if (board->drag == DRAG_SELECT && far) {
        session_select(ui->session, board->origin, cell);
    } else if (board->drag == DRAG_MOVE && far) {
        if (!board->moved) {
            point_at(ui, board->origin);
            if (!ui_run(ui, "move", NULL))
                board->drag = DRAG_NONE;
        }
        point_at(ui, cell);
    }
    board->moved = far;
}

static void end_drag(Ui *ui, const Event *event)
{
    Board *board = &ui->board;
    continue_drag(ui, event);
    if (board->drag == DRAG_DRAW)
        session_stroke_end(ui->session);
    else if (board->drag == DRAG_MOVE && board->moved && ui->state->floating)
        ui_run(ui, "place", NULL);
    else if (board->drag == DRAG_SELECT && !board->moved && ui->state->has_selection)
        ui_run(ui, "select-none", NULL);
    else if (!board->moved && event->button == BUTTON_MIDDLE)
        ui->gui.paste_request = SELECTION_PRIMARY;
    else if (!board->moved && event->button == BUTTON_RIGHT)
        open_menu(ui, MENU_EDIT, (Rect){event->x + 1, event->y + 1, 0, 0});
    board->drag = DRAG_NONE;
}

static void handle_pointer(Ui *ui, const Event *event)
{
    Board *board = &ui->board;
    if (event->kind == EVENT_PRESS) {
        if (board->drag == DRAG_DRAW)
            session_stroke_end(ui->session);
        board->moved = false;
        board->last_x = event->x;
        board->last_y = event->y;
        board->drag = begin_drag(ui, event);
    } else if (event->kind == EVENT_MOTION && board->drag != DRAG_NONE) {
        continue_drag(ui, event);
    } else if (event->kind == EVENT_RELEASE && board->drag != DRAG_NONE) {
        end_drag(ui, event);
    } else if (event->kind == EVENT_WHEEL) {
        Rect box = ui->layout.board;
        if (event->wheel_y)
            session_zoom(ui->session, -event->wheel_y, event->x - box.x, event->y - box.y);
        if (event->wheel_x)
            session_pan(ui->session, -event->wheel_x * 2 * ui->gui.look.em, 0);
    }
}

/* Puts the cursor in the middle unless it is on show, and gives its pixels. */
static bool find_cursor(Ui *ui, Rect *pixels)
{
    Board *board = &ui->board;
    const View *view = &ui->state->view;
    for (int tried = 0; tried < 2; tried++) {
        XgBox cell = {board->cursor.x, board->cursor.y, board->cursor.x, board->cursor.y};
        if (board->has_cursor && view_box_pixels(view, cell, pixels) &&
            !rect_empty(rect_overlap(*pixels, (Rect){0, 0, view->width, view->height})))
            return true;
        board->has_cursor = view_cell_at(view, view->width / 2, view->height / 2, &board->cursor);
        board->cursor_anchor = board->cursor;
    }
    return false;
}

/* Moves the cursor by one block, and pans the view when it reaches the edge. */
static void move_cursor(Ui *ui, Rect pixels, int dx, int dy, bool select)
{
    Board *board = &ui->board;
    const View *view = &ui->state->view;
    int x = pixels.x + view->scale / 2 + dx * view->scale;
    int y = pixels.y + view->scale / 2 + dy * view->scale;
    if (!view_cell_at(view, x, y, &board->cursor))
        return;
    if (!rect_holds(rect_inset((Rect){0, 0, view->width, view->height}, view->scale, view->scale),
                    x, y))
        session_pan(ui->session, -dx * view->scale, -dy * view->scale);
    if (select)
        session_select(ui->session, board->cursor_anchor, board->cursor);
    else
        board->cursor_anchor = board->cursor;
}

static void handle_key(Ui *ui, const Event *event, Rect cursor)
{
    int dx = is_key(event, "Right") - is_key(event, "Left");
    int dy = is_key(event, "Down") - is_key(event, "Up");
    if (dx || dy) {
        move_cursor(ui, cursor, dx, dy, event->modifiers & MOD_SHIFT);
        gui_use_event(&ui->gui);
    } else if (is_key(event, "space") && event->modifiers == 0) {
        if (ui->state->floating)
            ui_run(ui, "place", NULL);
        else if (session_stroke_begin(ui->session, ui->board.cursor))
            session_stroke_end(ui->session);
        gui_use_event(&ui->gui);
    }
}

void board_handle(Ui *ui, Touch touch)
{
    Rect cursor = {0};
    ui->board.has_cursor = touch.focused && find_cursor(ui, &cursor);
    if (touch.event && touch.event->kind != EVENT_KEY)
        handle_pointer(ui, touch.event);
    else if (touch.event && ui->board.has_cursor)
        handle_key(ui, touch.event, cursor);
}
