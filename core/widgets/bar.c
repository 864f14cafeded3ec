/* The bar at the top: the menus, made from the registry of commands, and the pointer's tools. */
#include "widgets/screen.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void menu_name(Menu menu, char name[NAME_SIZE])
{
    const char *title = menu_title(menu);
    snprintf(name, NAME_SIZE, "%c%s-menu", tolower((unsigned char)title[0]), title + 1);
}

void open_menu(Ui *ui, Menu menu, Rect anchor)
{
    char name[NAME_SIZE];
    menu_name(menu, name);
    popup_open(&ui->popup, &ui->gui, name, anchor);
    int group = 0;
    for (size_t i = 0; i < registry_count(ui->state->commands); i++) {
        const Command *command = registry_at(ui->state->commands, i);
        const char *command_name = command->name;
        if (command->menu != menu || command->flags & COMMAND_UNLISTED)
            continue;
        MenuItem *item =
            popup_add(&ui->popup, command->name, session_label(ui->session, command_name));
        if (!item)
            break;
        snprintf(item->command, sizeof item->command, "%s", command_name);
        item->help = command->help;
        item->disabled = !session_enabled(ui->session, command_name);
        item->checked = session_checked(ui->session, command_name);
        item->has_arrow = command->request == REQUEST_CHOICE;
        item->starts_group = command->order / ORDER_GROUP != group && ui->popup.count > 1;
        group = command->order / ORDER_GROUP;
        describe_keys(ui, command_name, 1, item->keys, sizeof item->keys);
    }
}

static Rect title_box(const Ui *ui, Menu menu)
{
    const Look *look = &ui->gui.look;
    Rect bar = rect_centred(ui->layout.bar, ui->layout.bar.width - 2 * look->gap, look->row);
    Rect box = {0};
    for (Menu each = 0; each <= menu; each++)
        box = cut_left(&bar, text_width(look, FONT_REGULAR, menu_title(each)) + 2 * look->pad, 0);
    return box;
}

/* MENUS if none of the bar's is open. */
static Menu current_menu(const Ui *ui)
{
    Menu menu = 0;
    for (char name[NAME_SIZE]; menu < MENUS; menu++) {
        menu_name(menu, name);
        if (popup_is(&ui->popup, name) && ui->popup.anchor.y == title_box(ui, menu).y)
            break;
    }
    return menu;
}

static bool asks_for(const Ui *ui, const Event *event, Menu menu, Menu current)
{
    if (event->kind == EVENT_MOTION)
        return current != MENUS && menu != current &&
               rect_holds(title_box(ui, menu), event->x, event->y);
    if (event->kind != EVENT_KEY)
        return false;
    if (event->modifiers == MOD_ALT && strlen(event->key) == 1)
        return strncasecmp(event->key, menu_title(menu), 1) == 0;
    if (current == MENUS)
        return is_key(event, "F10") && menu == 0 && !ui->popup.open;
    return (is_key(event, "Right") && menu == (current + 1) % MENUS) ||
           (is_key(event, "Left") && current == (menu + 1) % MENUS);
}

bool bar_handle(Ui *ui, const Event *event)
{
    Menu current = current_menu(ui);
    for (Menu menu = 0; menu < MENUS; menu++) {
        if (!asks_for(ui, event, menu, current))
            continue;
        open_menu(ui, menu, title_box(ui, menu));
        if (event->kind == EVENT_KEY)
            popup_start(&ui->popup, false);
        return true;
    }
    return false;
}

static void show_tools(Ui *ui, Rect room)
{
    static const struct {
        const char *command_name;
        PointerTool tool;
        const char *label;
    } tools[] = {
        {"tool-draw", TOOL_DRAW, "Draw"},
        {"tool-select", TOOL_SELECT, "Select"},
        {"tool-pan", TOOL_PAN, "Pan"},
    };
    const Look *look = &ui->gui.look;
    Rect end = ui->layout.tools;
    room.width = end.x + end.width - room.x;
    Rect strip = cut_right(&room, end.width, 0);
    for (int i = 0; i < 3; i++) {
        char help[HELP_SIZE];
        Widget widget = command_widget(ui, tools[i].command_name, help);
        widget.label = tools[i].label;
        widget.flags |= ui->state->tool == tools[i].tool ? CONTROL_ON : 0;
        if (toggle_button(&ui->gui, widget, cut_share(&strip, 3 - i, -look->hair)))
            ui_run(ui, tools[i].command_name, NULL);
    }
}

void show_bar(Ui *ui)
{
    Gui *gui = &ui->gui;
    Rect box = {0};
    for (Menu menu = 0; menu < MENUS; menu++) {
        char name[NAME_SIZE], help[HELP_SIZE];
        const char *title = menu_title(menu);
        menu_name(menu, name);
        snprintf(help, sizeof help, "Opens the %s menu  [Alt+%c]", title, title[0]);
        box = title_box(ui, menu);
        unsigned flags = CONTROL_FLAT | (current_menu(ui) == menu ? CONTROL_ON : 0);
        bool by_key = gui->event && gui->event->kind == EVENT_KEY;
        if (!menu_button(gui, (Widget){name, title, help, .flags = flags}, box))
            continue;
        open_menu(ui, menu, box);
        if (by_key)
            popup_start(&ui->popup, false);
    }
    box.x += box.width + gui->look.gap;
    show_tools(ui, box);

    Rect bar = ui->layout.bar;
    paint_fill(gui->painter, cut_bottom(&bar, gui->look.hair, 0), gui->look.faint, 0);
}
