/* The help: the pointer's gestures, then the commands, narrowed by typing. */
#include "widgets/panels/panel.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Topic {
    const char *section;
    const char *label, *keys, *help;
    const char *command_name; /* a command's name; NULL for a gesture */
} Topic;

static const Topic gestures[] = {
    {"Basics", "Draw", "Click, drag", "Toggles cells, even while the pattern runs", NULL},
    {"Basics", "Zoom", "Wheel", "Zooms at the pointer", NULL},
    {"Basics", "Pan", "Right drag", "Moves the view. So does a drag with the middle button", NULL},
    {"Basics", "Select", "Shift+drag", "Selects with any tool. Drag a selection to move its cells",
     NULL},
    {"Basics", "Edit menu", "Right click", "Opens the Edit menu at the pointer", NULL},
    {"Basics", "Paste selected text", "Middle click",
     "Pastes the pattern that is selected in another window", NULL},
    {"Basics", "Stamp again", "Shift+click", "Places a floating paste and keeps hold of it", NULL},
    {"Basics", "Next control", "Tab", "Space presses it, and Escape leaves. The grid has a cursor",
     NULL},
    {"Basics", "Menus", "F10", "Opens the first menu. Alt and an initial opens any", NULL},
};

enum { GESTURES = sizeof gestures / sizeof gestures[0] };

/* A row without a label is a section's heading. */
typedef struct Help {
    Panel panel;
    Field filter;
    List list;
    Topic *rows;
    uint64_t host_serial; /* of the host whose commands they list */
    int count;
    int hovered;
} Help;

static void add(Help *help, Topic topic)
{
    const char *wanted = help->filter.text;
    if (!strcasestr(topic.label, wanted) && !strcasestr(topic.help, wanted) &&
        !(topic.command_name && strcasestr(topic.command_name, wanted)))
        return;
    if (!help->count || strcmp(help->rows[help->count - 1].section, topic.section) != 0)
        help->rows[help->count++] = (Topic){topic.section, .command_name = NULL};
    help->rows[help->count++] = topic;
}

static void list_topics(const Ui *ui, Help *help)
{
    const Registry *commands = ui->state->commands;
    help->count = 0;
    help->list = (List){.selected = 1};
    help->host_serial = ui->state->host_serial;
    free(help->rows);
    help->rows = calloc(GESTURES + registry_count(commands) + MENUS + 1, sizeof *help->rows);
    if (!help->rows)
        return;
    for (size_t i = 0; i < GESTURES; i++)
        add(help, gestures[i]);
    for (unsigned i = 0; i < MENUS; i++) {
        Menu menu = (MENU_RUN + i) % MENUS; /* a newcomer wants those keys first */
        for (size_t k = 0; k < registry_count(commands); k++) {
            const Command *command = registry_at(commands, k);
            if (command->menu == menu)
                add(help,
                    (Topic){menu_title(menu), command->label, NULL, command->help, command->name});
        }
    }
}

static void paint_topic(Gui *gui, void *user, int index, Rect box, bool selected)
{
    Ui *ui = user;
    Help *help = (Help *)ui->panel;
    const Look *look = &gui->look;
    const Topic *topic = &help->rows[index];
    XgColor color = selected ? look->paper : look->text;
    if (rect_holds(rect_overlap(box, gui->painter->clip), gui->pointer_x, gui->pointer_y))
        help->hovered = index;
    box = rect_inset(box, look->pad, 0);
    if (!topic->label) {
        cut_left(&box,
                 paint_text(gui->painter, box, topic->section, selected ? color : look->accent,
                            TEXT_BOLD),
                 look->pad);
        paint_fill(gui->painter, rect_centred(box, box.width, look->hair), look->faint, 0);
        return;
    }
    char keys[NAME_SIZE];
    if (topic->command_name) {
        describe_keys(ui, topic->command_name, 0, keys, sizeof keys);
        gui_part(gui, "help", topic->command_name, box);
    }
    bool wide = box.width >= 36 * look->em;
    paint_text(gui->painter, cut_left(&box, 11 * look->em, look->gap), topic->label, color, 0);
    paint_text(gui->painter, cut_left(&box, wide ? 9 * look->em : box.width, look->gap),
               topic->keys ? topic->keys : keys, color, TEXT_BOLD);
    paint_text(gui->painter, box, topic->help, selected ? color : look->muted, TEXT_LEFT);
}

static const Topic *topic_at(const Help *help, int index)
{
    return index >= 0 && index < help->count && help->rows[index].label ? &help->rows[index] : NULL;
}

static void show_help(Ui *ui, Panel *panel)
{
    Help *help = (Help *)panel;
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    Rect body = panel_frame(ui, "Help", panel_width(ui, 45), 32 * look->em, "help-filter");
    Rect footer = panel_footer(ui, &body);
    Widget filter = {"help-filter", .label = "Type to search the commands"};
    FieldResult typed =
        text_field(gui, filter, cut_top(&body, look->row, look->gap), &help->filter);
    if (typed == FIELD_EDITED || help->host_serial != ui->state->host_serial)
        list_topics(ui, help);

    Rect description = cut_bottom(&body, 2 * look->em, look->gap);
    ListItems rows = {help->count, look->em + 2 * look->hair, .steered = true, .paint = paint_topic,
                      .user = ui};
    help->hovered = -1;
    list_box(gui, (Widget){.name = "help-list"}, body, &help->list, &rows);

    const Widget close = {"panel-ok", "Close", .flags = CONTROL_PRIMARY};
    panel->done |= panel_buttons(ui, &footer, &close, 1) == 0 || typed == FIELD_ENTERED;
    const Topic *topic = topic_at(help, help->hovered);
    if (!topic)
        topic = topic_at(help, help->list.selected);
    if (!topic)
        return;
    paint_wrapped(look, gui->painter, description, topic->help, look->text);
    if (topic->command_name) {
        char text[HELP_SIZE];
        snprintf(text, sizeof text, "To rebind: keys = { %s = \"...\"; };", topic->command_name);
        paint_text(gui->painter, footer, text, look->muted, TEXT_LEFT);
    }
}

static void release_help(Ui *ui, Panel *panel)
{
    (void)ui;
    free(((Help *)panel)->rows);
}

void open_help(Ui *ui)
{
    static const PanelType type = {sizeof(Help), .show = show_help, .release = release_help};
    Help *help = panel_open(ui, &type);
    if (help)
        list_topics(ui, help);
}
