/* The open menu. It has every event until it closes. */
#ifndef CORE_WIDGETS_KIT_POPUP_H
#define CORE_WIDGETS_KIT_POPUP_H

#include "widgets/kit/gui.h"

enum { ITEM_TEXT_SIZE = 256 };

typedef struct MenuItem {
    char name[NAME_SIZE]; /* listed as "item.NAME" */
    char label[ITEM_TEXT_SIZE];
    char keys[NAME_SIZE];
    const char *help;
    bool checked, disabled, starts_group;
    bool has_arrow; /* it opens another list */
    bool has_swatch;
    XgColor swatch;

    /* For the owner. */
    char command[NAME_SIZE];
    bool has_argument;
    bool opens_group; /* the argument is a group of the command's choices, or "" for the top */
    char argument[ITEM_TEXT_SIZE];
} MenuItem;

typedef struct Popup {
    bool open;
    char owner[NAME_SIZE];
    char title[NAME_SIZE]; /* shown above the items, unless it is "" */
    Rect anchor;
    MenuItem *items;
    size_t capacity;
    int count;
    int current; /* -1: none */
    int top;
    bool armed; /* releasing the button now chooses */
    int opened_x, opened_y;
} Popup;

/* Opens an empty menu beside the anchor. */
void popup_open(Popup *popup, Gui *gui, const char *owner, Rect anchor);
/* A blank item to fill in; NULL if memory ran out. */
MenuItem *popup_add(Popup *popup, const char *name, const char *label);
/* Goes to the first checked item, or else the first that can be chosen. */
void popup_start(Popup *popup, bool at_checked);
void popup_free(Popup *popup);
bool popup_is(const Popup *popup, const char *owner);

/* The item that the event chose, valid until the next popup_open; or NULL. */
const MenuItem *popup_handle(Popup *popup, const Gui *gui, const Event *event);
void popup_show(Popup *popup, Gui *gui);

#endif
