/* The pattern library: thumbnails that a click opens or picks up, narrowed by typing. */
#include "commands/pattern_library.h"
#include "widgets/panels/panel.h"
#include <stdio.h>

typedef struct LibraryPanel {
    Panel panel;
    Library *library;
    Field filter;
    List list;
    int thumbnail_height;
    /* Found while painting. */
    int hovered;
    bool over_stamp;
} LibraryPanel;

static const char stamp_label[] = "Stamp";

/* The button in a tile's corner, which shows under the pointer. */
static void paint_stamp(Gui *gui, LibraryPanel *self, const LibraryEntry *entry, Rect tile,
                        bool hovered)
{
    const Look *look = &gui->look;
    Rect top = cut_top(&tile, look->em + 2 * look->hair, 0);
    Rect box = cut_right(&top, text_width(look, FONT_REGULAR, stamp_label) + look->pad, 0);
    gui_part(gui, "stamp", entry->title, box);
    if (!hovered)
        return;
    bool over = self->over_stamp = rect_holds(box, gui->pointer_x, gui->pointer_y);
    paint_frame(gui->painter, box, over ? look->accent : look->paper, look->accent, look->gap * 2);
    paint_text(gui->painter, box, stamp_label, over ? look->paper : look->accent, TEXT_CENTRE);
}

static void paint_tile(Gui *gui, void *user, int index, Rect box, bool selected)
{
    Ui *ui = user;
    LibraryPanel *self = (LibraryPanel *)ui->panel;
    const Look *look = &gui->look;
    const Theme *theme = &ui->state->host->config.colors;
    const LibraryEntry *entry = library_entry(self->library, (size_t)index, self->thumbnail_height);
    if (!entry)
        return;
    gui_part(gui, "library", entry->title, box);
    bool hovered =
        rect_holds(rect_overlap(box, gui->painter->clip), gui->pointer_x, gui->pointer_y);
    if (hovered)
        self->hovered = index;

    box = rect_inset(box, look->gap, look->gap);
    paint_text(gui->painter, cut_bottom(&box, look->em, 0), entry->category,
               selected ? look->paper : look->muted, TEXT_CENTRE | TEXT_TAIL);
    paint_text(gui->painter, cut_bottom(&box, look->em, look->hair), entry->title,
               selected ? look->paper : look->text, TEXT_CENTRE);
    paint_frame(gui->painter, box, theme->background, look->faint, 0);
    if (entry->thumbnail && entry->width <= box.width && entry->height <= box.height)
        paint_image(gui->painter, rect_centred(box, entry->width, entry->height), entry->thumbnail,
                    theme->cell);
    paint_stamp(gui, self, entry, rect_inset(box, 2 * look->hair, 2 * look->hair), hovered);
}

static const LibraryEntry *entry_at(const LibraryPanel *self, int index)
{
    if (index < 0 || (size_t)index >= library_count(self->library))
        return NULL;
    return library_entry(self->library, (size_t)index, self->thumbnail_height);
}

static void describe(Ui *ui, LibraryPanel *self, Rect box)
{
    const LibraryEntry *entry =
        entry_at(self, self->hovered >= 0 ? self->hovered : self->list.selected);
    if (!entry)
        return;
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s: %s", entry->title,
             entry->description ? entry->description : "");
    make_printable(text);
    paint_wrapped(&ui->gui.look, ui->gui.painter, box, text, ui->gui.look.text);
}

/* Returns the command that a click asks for. */
static const char *show_tiles(Ui *ui, LibraryPanel *self, Rect box)
{
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    ListItems tiles = {.count = (int)library_count(self->library),
                       .height = self->thumbnail_height + 2 * look->em + 4 * look->gap + look->hair,
                       .width = 7 * look->em + look->pad,
                       .steered = true,
                       .paint = paint_tile,
                       .user = ui};
    if (self->list.selected < 0)
        self->list.selected = 0;
    self->hovered = -1;
    self->over_stamp = false;
    Widget widget = {"library-list",
                     .help = "A click opens a pattern. Stamp adds it to the one you have."};
    ListResult result = list_box(gui, widget, box, &self->list, &tiles);
    if (!tiles.count && self->filter.text[0])
        paint_text(gui->painter, box, "No pattern matches", look->muted, TEXT_CENTRE);
    if (result != LIST_CLICKED && result != LIST_OPENED)
        return NULL;
    return self->over_stamp ? "stamp" : "open";
}

static void show_library(Ui *ui, Panel *panel)
{
    LibraryPanel *self = (LibraryPanel *)panel;
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    bool shift = gui->event && gui->event->modifiers & MOD_SHIFT;
    self->thumbnail_height = gui->window.height >= 30 * look->em ? 4 * look->em : 5 * look->em / 2;
    Rect body =
        panel_frame(ui, "Pattern Library", panel_width(ui, 41), 34 * look->em, "library-filter");
    Rect footer = panel_footer(ui, &body);
    Rect filter = cut_top(&body, look->row, look->gap);
    Rect description = cut_bottom(&body, 2 * look->em, look->gap);

    const char *command_name = show_tiles(ui, self, body);
    describe(ui, self, description);
    Widget widget = {"library-filter", "Type to search: glider, gun, oscillator...",
                     .help = "Keeps the patterns that have every word in their name or category"};
    FieldResult typed = text_field(gui, widget, filter, &self->filter);
    if (typed == FIELD_EDITED) {
        library_filter(self->library, self->filter.text);
        self->list = (List){0};
    }

    const LibraryEntry *entry = entry_at(self, self->list.selected);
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
        command_name = pressed == 1 ? "stamp" : "open";
    if (entry && command_name)
        panel_finish(ui, ui_run(ui, shift ? "stamp" : command_name, entry->path));
}

static void release_library(Ui *ui, Panel *panel)
{
    if (((LibraryPanel *)panel)->library)
        session_close_library(ui->session);
}

void open_library(Ui *ui)
{
    static const PanelType type = {sizeof(LibraryPanel), show_library, .release = release_library};
    LibraryPanel *self = panel_open(ui, &type);
    if (self && !(self->library = session_open_library(ui->session)))
        panel_close(ui);
}
