/* The widgets that keep no state of their own. */
#ifndef CORE_WIDGETS_KIT_BUTTONS_H
#define CORE_WIDGETS_KIT_BUTTONS_H

#include "widgets/kit/gui.h"

/* The width that a button needs. */
int button_width(const Gui *gui, const char *label);
int menu_button_width(const Gui *gui, const char *label);

/* These return true when pressed. */
bool command_button(Gui *gui, Widget widget, Rect box);
/* Square, and inverted while CONTROL_ON. */
bool toggle_button(Gui *gui, Widget widget, Rect box);
bool check_box(Gui *gui, Widget widget, Rect box, bool *value);
/* True as soon as it goes down, so that the pointer can be dragged on into the menu. */
bool menu_button(Gui *gui, Widget widget, Rect box);

/* Moves `*value` within 0..last, and returns true if it did. */
bool slider(Gui *gui, Widget widget, Rect box, int *value, int last);
void progress_bar(Gui *gui, Rect box, double fraction);
void label(Gui *gui, Rect box, const char *text);

/* The border of a field, list or slider. */
void paint_border(Gui *gui, Rect box, Touch touch);

#endif
