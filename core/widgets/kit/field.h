/* A one-line text field, with the usual keys and those of Athena's text widget. */
#ifndef CORE_WIDGETS_KIT_FIELD_H
#define CORE_WIDGETS_KIT_FIELD_H

#include "widgets/kit/gui.h"

enum { FIELD_SIZE = 4096 };

/* All zero is an empty field. The text is always printable UTF-8. */
typedef struct Field {
    char text[FIELD_SIZE];
    size_t cursor, anchor; /* the selection lies between them */
    size_t first;          /* the first byte on show */
    bool edited;           /* since field_set */
    bool had_focus;
} Field;

typedef enum FieldResult { FIELD_IDLE, FIELD_EDITED, FIELD_ENTERED } FieldResult;

/* Leaves the cursor at the end. */
void field_set(Field *field, const char *text);
/* Replaces the selection with as much as fits. Line ends and tabs become blanks. */
void field_insert(Field *field, const char *text, size_t size);

/* The widget's label shows while the field is empty. Tab selects all the text. */
FieldResult text_field(Gui *gui, Widget widget, Rect box, Field *field);

#endif
