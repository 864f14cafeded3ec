/* The file chooser. chooser.c finds the file, and saving.c has what only writing one needs. */
#ifndef CORE_WIDGETS_PANELS_CHOOSER_H
#define CORE_WIDGETS_PANELS_CHOOSER_H

#include "widgets/panels/folder_lookup.h"
#include "widgets/panels/panel.h"

typedef struct Saving {
    char format[NAME_SIZE]; /* a plugin's name, which outlives a reload as the plugin would not */
    ImageArea area;
    bool selection_only; /* for a pattern */
    bool caption;
    bool follow, follow_was_set;
    Field cell_size, frames, frame_step, delay;
    char *replacing; /* the path of the file that the overwrite question is about, or NULL */
} Saving;

typedef struct Chooser {
    Panel panel;
    Request request;
    Folder folder;
    FolderLookup *lookup; /* what the disk has yet to answer, or NULL */
    bool accepts_later;   /* Return was pressed meanwhile */
    List list;
    Field name;
    char picked[FIELD_SIZE]; /* the name as the folder has it, which may not be UTF-8 */
    Saving saving;
    bool is_naming_folder;
    Field new_folder;
} Chooser;

static inline int chooser_label_width(const Look *look)
{
    return larger(text_width(look, FONT_REGULAR, "Format"),
                  text_width(look, FONT_REGULAR, "Frames"));
}

void saving_start(Ui *ui, Chooser *chooser);
/* The extensions of the formats on offer. */
void saving_extensions(const Ui *ui, const Chooser *chooser, char *text, size_t size);
int saving_rows(const Ui *ui, const Chooser *chooser);
/* True if Return was pressed in a field. */
bool show_saving(Ui *ui, Chooser *chooser, Rect box);
void saving_choose_format(Ui *ui, Panel *panel, const MenuItem *item);
/* The path, with the format's extension if it has none. NULL if memory ran out. */
char *saving_whole_path(const Ui *ui, const Chooser *chooser, const char *path);
/* Writes the lookup's file, or first asks whether to replace it. */
void saving_accept(Ui *ui, Chooser *chooser, FolderLookup *chosen);
void show_replace_question(Ui *ui, Chooser *chooser);
/* Numbers a suggested name, if the folder has a file of that name already. */
void saving_suggest_name(Ui *ui, Chooser *chooser);

/* picture_rows.c. The show_ functions return true if Return was pressed in a field. */
void picture_rows_start(Ui *ui, Chooser *chooser);
bool show_cell_size(Ui *ui, Chooser *chooser, Rect row);
bool show_animation(Gui *gui, Saving *saving, Rect row);
/* False, with the panel's error set, if a field is wrong. */
bool picture_rows_read(Chooser *chooser, ImageRequest *request);

/* True once the folder that `new_folder` names has been made. */
bool show_new_folder_question(Ui *ui, Chooser *chooser);

#endif
