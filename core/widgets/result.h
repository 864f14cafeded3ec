/* Showing a tool's report: its panel (result.c) and its marks on the grid (result_marks.c). */
#ifndef CORE_WIDGETS_RESULT_H
#define CORE_WIDGETS_RESULT_H

#include "commands/reports.h"
#include "widgets/screen.h"

void show_result(Ui *ui);
/* Whether the state's message is an answer that the panel shows, and so needs no notice. */
bool result_has_message(const Ui *ui);
/* Within the grid's clip. */
void paint_result_marks(Ui *ui);
/* The label of a box that holds the pointer, or NULL. */
const char *result_label_at_pointer(const Ui *ui);

#endif
