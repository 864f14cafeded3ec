#include "tool/report.h"

#include <stdlib.h>

bool report_is_empty(const ToolReport *report)
{
    return !report->sentence && !report->headings && !report->field_count && !report->row_count &&
           !report->mark_count;
}

void report_clear(ToolReport *report)
{
    for (size_t i = 0; i < report->field_count; i++) {
        free(report->fields[i].name);
        free(report->fields[i].label);
        free(report->fields[i].value);
    }
    for (size_t i = 0; i < report->row_count; i++) {
        free(report->rows[i].text);
        pattern_release(report->rows[i].picture);
        pattern_release(report->rows[i].opens);
    }
    for (size_t i = 0; i < report->mark_count; i++) {
        free(report->marks[i].label);
        pattern_release(report->marks[i].cells);
    }
    free(report->sentence);
    free(report->headings);
    free(report->fields);
    free(report->rows);
    free(report->marks);
    *report = (ToolReport){0};
}

void report_move(ToolReport *to, ToolReport *from)
{
    report_clear(to);
    *to = *from;
    *from = (ToolReport){0};
}
