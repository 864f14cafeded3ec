/* The pattern library: thumbnails that a click opens or picks up, narrowed by typing. */
#include "commands/pattern_library.h"
#include "widgets/panels/panel.h"
#include <stdio.h>

typedef struct Shelf {
    Panel panel;
    Library *library;
    Field filter;
    List list;
    int thumbnail_height;
    /* Found while painting. */
    int hovered;
    bool over_stamp;
} Shelf;

static const char stamp_label[] = "Stamp";

/* The button in a tile's corner, which shows under the pointer. */
static void paint_stamp(Gui *gui, Shelf *shelf, const LibraryEntry *entry, Rect tile, bool hovered)
{
    const Look *look = &gui->look;
    Rect top = cut_top(&tile, look->em + 2 * look->hair, 0);
    Rect box = cut_right(&top, text_width(look, FONT_REGULAR, stamp_label) + look->pad, 0);
    gui_part(gui, "stamp", entry->title, box);
    if (!hovered)
        return;
    bool over = shelf->over_stamp = rect_holds(box, gui->pointer_x, gui->pointer_y);
    paint_frame(gui->painter, box, over ? look->accent : look->paper, look->accent, look->gap * 2);
    paint_text(gui->painter, box, stamp_label, over ? look->paper : look->accent, TEXT_CENTRE);
}

static void paint_tile(Gui *gui, void *user, int index, Rect box, bool selected)
{
    Ui *ui = user;
    Shelf *shelf = (Shelf *)ui->panel;
    const Look *look = &gui->look;
    const Theme *theme = &ui->state->host->config.colors;
    const LibraryEntry *entry =
        library_entry(shelf->library, (size_t)index, shelf->thumbnail_height);
    if (!entry)
        return;
    gui_part(gui, "library", entry->title, box);
    bool hovered =
        rect_holds(rect_overlap(box, gui->painter->clip), gui->pointer_x, gui->pointer_y);
    if (hovered)
        shelf->hovered = index;

    box = rect_inset(box, look->gap, look->gap);
    paint_text(gui->painter, cut_bottom(&box, look->em, 0), entry->category,
               selected ? look->paper : look->muted, TEXT_CENTRE | TEXT_TAIL);
    paint_text(gui->painter, cut_bottom(&box, look->em, look->hair), entry->title,
               selected ? look->paper : look->text, TEXT_CENTRE);
    paint_frame(gui->painter, box, theme->background, look->faint, 0);
    if (entry->thumbnail && entry->width <= box.width && entry->height <= box.height)
        paint_image(gui->painter, rect_centred(box, entry->width, entry->height), entry->thumbnail,
                    theme->cell);
    paint_stamp(gui, shelf, entry, rect_inset(box, 2 * look->hair, 2 * look->hair), hovered);
}

static const LibraryEntry *entry_at(const Shelf *shelf, int index)
{
    if (index < 0 || (size_t)index >= library_count(shelf->library))
        return NULL;
    return library_entry(shelf->library, (size_t)index, shelf->thumbnail_height);
}

static void describe(Ui *ui, Shelf *shelf, Rect box)
{
    const LibraryEntry *entry =
        entry_at(shelf, shelf->hovered >= 0 ? shelf->hovered : shelf->list.selected);
    if (!entry)
        return;
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s: %s", entry->title,
             entry->description ? entry->description : "");
    make_printable(text);
    paint_wrapped(&ui->gui.look, ui->gui.painter, box, text, ui->gui.look.text);
}

/* Returns the command that a click asks for. */
static const char *show_tiles(Ui *ui, Shelf *shelf, Rect box)
{
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    ListItems tiles = {.count = (int)library_count(shelf->library),
                       .height =
                           shelf->thumbnail_height + 2 * look->em + 4 * look->gap + look->hair,
                       .width = 7 * look->em + look->pad,
                       .steered = true,
                       .paint = paint_tile,
                       .user = ui};
    if (shelf->list.selected < 0)
        shelf->list.selected = 0;
    shelf->hovered = -1;
    shelf->over_stamp = false;
    Widget widget = {"library-list",
                     .help = "A click opens a pattern. Stamp adds it to the one you have."};
    ListResult result = list_box(gui, widget, box, &shelf->list, &tiles);
    if (!tiles.count && shelf->filter.text[0])
        paint_text(gui->painter, box, "No pattern matches", look->muted, TEXT_CENTRE);
    if (result != LIST_CLICKED && result != LIST_OPENED)
        return NULL;
    return shelf->over_stamp ? "stamp" : "open";
}

static void show_library(Ui *ui, Panel *panel)
{
    Shelf *shelf = (Shelf *)panel;
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    bool shift = gui->event && gui->event->modifiers & MOD_SHIFT;
    shelf->thumbnail_height = gui->window.height >= 30 * look->em ? 4 * look->em : 5 * look->em / 2;
    Rect body =
        panel_frame(ui, "Pattern Library", panel_width(ui, 41), 34 * look->em, "library-filter");
    Rect footer = panel_footer(ui, &body);
    Rect filter = cut_top(&body, look->row, look->gap);
    Rect description = cut_bottom(&body, 2 * look->em, look->gap);

    const char *id = show_tiles(ui, shelf, body);
    describe(ui, shelf, description);
    Widget widget = {"library-filter", "Type to search: glider, gun, oscillator...",
                     .help = "Keeps the patterns that have every word in their name or category"};
    FieldResult typed = text_field(gui, widget, filter, &shelf->filter);
    if (typed == FIELD_EDITED) {
        library_filter(shelf->library, shelf->filter.text);
        shelf->list = (List){0};
    }

    const LibraryEntry *entry = entry_at(shelf, shelf->list.selected);
    unsigned flags = entry ? 0 : CONTROL_DISABLED;
    const Widget buttons[] = {
        {"panel-cancel", .label = "Close"},
        {"library-stamp", stamp_label, "Picks the pattern up, to add it to yours  [Shift+Return]",
         .flags = flags},
        {"panel-ok", "Open", "Opens the pattern in place of yours  [Return]",
         .flags = flags | CONTROL_PRIMARY},
    };
    int pressed = panel_buttons(ui, &footer, buttons, 3);
    if (pressed == 0)
        panel_cancel(ui);
    else if (pressed > 0 || typed == FIELD_ENTERED)
        id = pressed == 1 ? "stamp" : "open";
    if (entry && id)
        panel_finish(ui, ui_run(ui, shift ? "stamp" : id, entry->path));
}

static void release_library(Ui *ui, Panel *panel)
{
    if (((Shelf *)panel)->library)
        session_close_library(ui->session);
}

void open_library(Ui *ui)
{
    static const PanelType type = {sizeof(Shelf), show_library, .release = release_library};
    Shelf *shelf = panel_open(ui, &type);
    if (shelf && !(shelf->library = session_open_library(ui->session)))
        panel_close(ui);
}
