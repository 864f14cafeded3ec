/* The chooser's question for the name of a new folder. */
#include "widgets/panels/chooser.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* False, with the panel's error set, if it cannot be made. */
static bool make_folder(Chooser *chooser)
{
    const char *name = chooser->new_folder.text;
    char *path = name[0] ? path_resolve(chooser->folder.path, name) : NULL;
    const bool made = path && mkdir(path, 0777) == 0;
    if (path && !made)
        snprintf(chooser->panel.error, MESSAGE_SIZE, "%.800s: %s", path, strerror(errno));
    else if (!path)
        snprintf(chooser->panel.error, MESSAGE_SIZE, "Type a name for the folder.");
    free(path);
    return made;
}

bool show_new_folder_question(Ui *ui, Chooser *chooser)
{
    Gui *gui = &ui->gui;
    Rect body = panel_question(ui, "New Folder", "The folder's name", gui->look.row, "folder-name");
    Rect footer = panel_footer(ui, &body);
    const bool entered = text_field(gui, (Widget){.name = "folder-name"}, body,
                                    &chooser->new_folder) == FIELD_ENTERED;
    const Widget buttons[] = {{"folder-cancel", .label = "Go Back"},
                              {"folder-ok", "Create", .flags = CONTROL_PRIMARY}};
    const int pressed = panel_buttons(ui, &footer, buttons, 2);
    const bool made = (pressed == 1 || entered) && make_folder(chooser);
    if (made || pressed == 0 || gui_take_key(gui, "Escape")) {
        chooser->is_naming_folder = false;
        chooser->panel.error[0] = '\0';
        gui_focus(gui, "");
    }
    return made;
}
