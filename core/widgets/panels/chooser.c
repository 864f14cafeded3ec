#include "widgets/panels/chooser.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char name_field[] = "chooser-name";

/* Only what was typed narrows the list, not a name that was suggested or picked. */
static void list_matches(Ui *ui, Chooser *chooser)
{
    char extensions[MESSAGE_SIZE];
    bool opening = chooser->request.kind == REQUEST_OPEN;
    if (!opening)
        saving_extensions(ui, chooser, extensions, sizeof extensions);
    folder_match(&chooser->folder, chooser->name.edited ? chooser->name.text : "",
                 opening ? NULL : extensions);
    chooser->list = (List){.selected = -1};
}

static void enter(Ui *ui, Chooser *chooser, const char *path)
{
    chooser->panel.error[0] = '\0';
    if (!folder_enter(&chooser->folder, path)) {
        snprintf(chooser->panel.error, MESSAGE_SIZE, "%.800s: %s", path, strerror(errno));
        return;
    }
    /* A name to save under is kept in the new folder, unless it was typed only to reach that
     * folder. */
    if (chooser->request.kind == REQUEST_OPEN || chooser->name.edited)
        field_set(&chooser->name, "");
    list_matches(ui, chooser);
}

/* Folders that are typed move out of the field and into the list at their slash. */
static void follow_typing(Ui *ui, Chooser *chooser)
{
    char text[FIELD_SIZE], rest[FIELD_SIZE];
    memcpy(text, chooser->name.text, sizeof text);
    char *slash = strrchr(text, '/');
    if (slash) {
        snprintf(rest, sizeof rest, "%s", slash + 1);
        slash[1] = '\0';
        if (folder_enter(&chooser->folder, text))
            field_set(&chooser->name, rest);
    }
    chooser->name.edited = true;
    chooser->picked[0] = chooser->panel.error[0] = '\0';
    list_matches(ui, chooser);
}

/* Tab moves on as usual if there is nothing to add. */
static void complete(Ui *ui, Chooser *chooser)
{
    Gui *gui = &ui->gui;
    Field *name = &chooser->name;
    if (!is_key(gui->event, "Tab") || gui->event->modifiers || !gui_has_focus(gui, name_field) ||
        !name->edited || !name->text[0])
        return;
    char text[FIELD_SIZE];
    folder_complete(&chooser->folder, text, sizeof text);
    if (strlen(text) <= strlen(name->text))
        return;
    field_set(name, text);
    follow_typing(ui, chooser);
    gui_use_event(gui);
}

static void accept(Ui *ui, Chooser *chooser)
{
    const FolderEntry *entry = folder_entry(&chooser->folder, chooser->list.selected);
    const char *name = chooser->picked[0] ? chooser->picked : chooser->name.text;
    if (entry && entry->is_folder)
        name = entry->name;
    if (!name[0]) {
        snprintf(chooser->panel.error, MESSAGE_SIZE, "Type a name, or pick one from the list.");
        return;
    }
    char *path = path_resolve(chooser->folder.path, strcmp(name, "~") == 0 ? "~/" : name);
    struct stat status;
    bool exists = path && stat(path, &status) == 0;
    if (!path)
        snprintf(chooser->panel.error, MESSAGE_SIZE, "%.800s: cannot make a path of this", name);
    else if (exists && S_ISDIR(status.st_mode))
        enter(ui, chooser, path);
    else if (chooser->request.kind != REQUEST_OPEN)
        saving_accept(ui, chooser, path);
    else if (exists || (name[0] == 'x' && strchr(name, '_') && !strchr(name, '.')))
        panel_finish(ui, ui_run(ui, chooser->request.command, exists ? path : name)); /* apgcode */
    else
        snprintf(chooser->panel.error, MESSAGE_SIZE, "%.800s: %s", path, strerror(errno));
    free(path);
}

static void paint_entry(Gui *gui, void *user, int index, Rect box, bool selected)
{
    const Look *look = &gui->look;
    const FolderEntry *entry = folder_entry(user, index);
    XgColor color = selected ? look->paper : look->text;
    gui_part(gui, "file", entry->name, box);
    paint_icon(gui->painter, cut_left(&box, look->row + look->gap, 0),
               entry->is_folder ? ICON_FOLDER : ICON_NONE, selected ? color : look->accent);
    paint_text(gui->painter, box, entry->name, color, TEXT_LEFT);
}

/* True if a file was chosen and the panel can close. */
static bool show_entries(Ui *ui, Chooser *chooser, Rect box)
{
    const Look *look = &ui->gui.look;
    ListItems rows = {chooser->folder.match_count, look->em + 2 * look->hair, .steered = true,
                      .paint = paint_entry, .user = &chooser->folder};
    Widget widget = {"chooser-list", .help = "Click a folder to enter it, and a file to choose it"};
    ListResult result = list_box(&ui->gui, widget, box, &chooser->list, &rows);
    const FolderEntry *entry = folder_entry(&chooser->folder, chooser->list.selected);
    if (result == LIST_IDLE || !entry)
        return false;
    if (entry->is_folder && result != LIST_MOVED) {
        /* The second click of a double click would land in the folder that the first opened. */
        if (result == LIST_CLICKED)
            enter(ui, chooser, entry->name);
        else
            chooser->list.selected = -1;
        return false;
    }
    if (entry->is_folder)
        return false;
    bool again = strcmp(chooser->picked, entry->name) == 0;
    if (result == LIST_OPENED && !again) {
        chooser->list.selected = -1;
        return false;
    }
    snprintf(chooser->picked, sizeof chooser->picked, "%s", entry->name);
    field_set(&chooser->name, entry->name);
    return result == LIST_OPENED;
}

static void show_place(Ui *ui, Chooser *chooser, Rect row)
{
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    Rect home = cut_right(&row, button_width(gui, "Home"), look->gap);
    Rect up = cut_right(&row, button_width(gui, "Up"), look->pad);
    paint_text(gui->painter, row, chooser->folder.path, look->text, TEXT_BOLD | TEXT_TAIL);
    if (command_button(gui, (Widget){"chooser-up", "Up", .help = "Goes to the folder above"}, up))
        enter(ui, chooser, "..");
    if (command_button(gui, (Widget){"chooser-home", "Home", .help = "Goes to your home folder"},
                       home))
        enter(ui, chooser, "~/");
}

static void show_chooser(Ui *ui, Panel *panel)
{
    Chooser *chooser = (Chooser *)panel;
    Gui *gui = &ui->gui;
    const Look *look = &gui->look;
    if (chooser->saving.replacing) {
        show_replace_question(ui, chooser);
        return;
    }
    char title[NAME_SIZE];
    panel_title(ui, chooser->request.command, title);
    Rect body = panel_frame(ui, title, panel_width(ui, 30), 26 * look->em, name_field);
    Rect footer = panel_footer(ui, &body);
    int options = saving_rows(ui, chooser) * (look->row + look->gap);
    Rect saving = cut_bottom(&body, options, 0);
    Rect name = cut_bottom(&body, look->row, look->gap);
    show_place(ui, chooser, cut_top(&body, look->row, look->gap));

    label(gui, cut_left(&name, chooser_label_width(look), look->pad), "Name");
    complete(ui, chooser);
    Widget widget = {name_field, .help = "A name or a path. Tab completes it."};
    FieldResult typed = text_field(gui, widget, name, &chooser->name);
    if (typed == FIELD_EDITED)
        follow_typing(ui, chooser);
    bool accepted = options && show_saving(ui, chooser, saving);
    accepted |= show_entries(ui, chooser, body);

    static const char *const verbs[] = {[REQUEST_OPEN] = "Open",
                                        [REQUEST_SAVE] = "Save",
                                        [REQUEST_IMAGE] = "Save",
                                        [REQUEST_ANIMATION] = "Record"};
    const Widget buttons[] = {{"panel-cancel", .label = "Cancel"},
                              {"panel-ok", verbs[chooser->request.kind], .flags = CONTROL_PRIMARY}};
    int pressed = panel_buttons(ui, &footer, buttons, 2);
    if (pressed == 0)
        panel_cancel(ui);
    else if (pressed == 1 || accepted || typed == FIELD_ENTERED)
        accept(ui, chooser);
}

static void release_chooser(Ui *ui, Panel *panel)
{
    Chooser *chooser = (Chooser *)panel;
    free(ui->last_folder);
    ui->last_folder = chooser->folder.path;
    chooser->folder.path = NULL;
    folder_free(&chooser->folder);
    free(chooser->saving.replacing);
}

static bool lies_in(const char *real_path, const char *folder)
{
    char *real = folder ? realpath(folder, NULL) : NULL;
    size_t size = real ? strlen(real) : 0;
    bool inside = real && strncmp(real_path, real, size) == 0 && real_path[size] == '/';
    free(real);
    return inside;
}

/* Saving never starts in the folder of the shipped patterns or of another collection. */
static bool is_in_a_collection(const Host *host, const char *real_path)
{
    char *shipped = path_in(PLACE_DATA, "patterns");
    bool inside = lies_in(real_path, shipped);
    free(shipped);
    for (size_t i = 0; i < host->config.pattern_dirs.count; i++)
        inside |= lies_in(real_path, host->config.pattern_dirs.items[i]);
    return inside;
}

/* If the pattern's file has changed since the chooser was last used, the chooser starts in that
 * file's folder. */
static bool enter_patterns_folder(Ui *ui, Folder *folder)
{
    const char *path = ui->state->path;
    if (!path || (ui->last_path && strcmp(ui->last_path, path) == 0))
        return false;
    free(ui->last_path);
    ui->last_path = strdup(path);
    char *real = realpath(path, NULL);
    struct stat status;
    bool suits = real && stat(real, &status) == 0 && S_ISREG(status.st_mode) &&
                 !is_in_a_collection(ui->state->host, real);
    char *place = suits ? path_folder(path) : NULL;
    bool entered = place && folder_enter(folder, place);
    free(place);
    free(real);
    return entered;
}

void open_chooser(Ui *ui, Request request)
{
    static const PanelType type = {sizeof(Chooser), show_chooser, saving_choose_format,
                                   release_chooser};
    Chooser *chooser = panel_open(ui, &type);
    if (!chooser)
        return;
    chooser->request = request;
    Folder *folder = &chooser->folder;
    if (!enter_patterns_folder(ui, folder) &&
        !(ui->last_folder && folder_enter(folder, ui->last_folder)) && !folder_enter(folder, ".") &&
        !folder_enter(folder, "~/") && !folder_enter(folder, "/")) {
        panel_close(ui);
        session_report(ui->session, "no folder can be read");
        return;
    }
    if (request.kind != REQUEST_OPEN) {
        char suggestion[FIELD_SIZE];
        session_value(ui->session, request.command, suggestion, sizeof suggestion);
        const char *slash = strrchr(suggestion, '/');
        field_set(&chooser->name, slash ? slash + 1 : suggestion);
        saving_start(ui, chooser);
    }
    list_matches(ui, chooser);
}
