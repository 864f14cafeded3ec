/* Dialogs. One at a time lies over the main screen, inside the window, while the pattern runs on.
 * Each kind is a struct that starts with a Panel. */
#ifndef CORE_WIDGETS_PANELS_PANEL_H
#define CORE_WIDGETS_PANELS_PANEL_H

#include "widgets/screen.h"

typedef struct PanelType {
    size_t size;
    void (*show)(Ui *ui, Panel *panel);
    void (*choose)(Ui *ui, Panel *panel, const MenuItem *item); /* if it opens a menu */
    void (*release)(Ui *ui, Panel *panel);                      /* may be NULL */
    void (*update)(Ui *ui, Panel *panel); /* takes up what work has found; may be NULL */
} PanelType;

struct Panel {
    const PanelType *type;
    bool done; /* it closes after this pass */
    char error[MESSAGE_SIZE];
};

/* A zeroed panel in place of the present one; NULL, with a message, if memory ran out. */
void *panel_open(Ui *ui, const PanelType *type);
void panel_close(Ui *ui);
void panel_cancel(Ui *ui);
/* Ends the panel if its command was accepted, and otherwise shows why not. */
void panel_finish(Ui *ui, bool accepted);

/* The width inside a panel that would like to be so many lines of text wide. */
int panel_width(const Ui *ui, int ems);
/* Draws the frame, title and error around a body of up to this size, which it returns. The
 * keyboard goes to `focus` whenever nothing else has it. */
Rect panel_frame(Ui *ui, const char *title, int width, int height, const char *focus);
/* A small frame that starts with a few lines of text, and has room for `height` and a footer. */
Rect panel_question(Ui *ui, const char *title, const char *text, int height, const char *focus);
/* A command's label without its dots. */
void panel_title(const Ui *ui, const char *command_name, char title[NAME_SIZE]);
/* Takes the row of buttons off the bottom of the body. */
Rect panel_footer(const Ui *ui, Rect *body);
int panel_footer_height(const Ui *ui);
/* Buttons on the right of a row, in this order. Returns the index of the one pressed, or -1.
 * Return presses the CONTROL_PRIMARY one unless a control has used it. */
int panel_buttons(Ui *ui, Rect *row, const Widget *buttons, int count);

void open_request(Ui *ui, Request request);
void open_chooser(Ui *ui, Request request);
void open_library(Ui *ui);
void open_help(Ui *ui);
void open_prompt(Ui *ui, const char *command_name);
void open_quit_question(Ui *ui);
void open_text(Ui *ui, const char *title, const char *text);
void open_value(Ui *ui, const char *command_name);
void open_info(Ui *ui);

#endif
