#include "session/outcome.h"

#include <stdlib.h>
#include <string.h>

void scripting_answer(Scripting *scripting, ToolReport *report)
{
    if (!scripting->awaited)
        return;
    scripting->awaited->is_answer = true;
    report_move(&scripting->awaited->report, report);
}

static bool copy_text(char **to, const char *from)
{
    return !from || (*to = strdup(from));
}

bool scripting_copy_answer(Scripting *scripting, const ToolReport *report)
{
    if (!scripting->awaited)
        return true;
    ToolReport copy = {.fields = calloc(report->field_count + 1, sizeof *copy.fields),
                       .rows = calloc(report->row_count + 1, sizeof *copy.rows)};
    bool copied = copy.fields && copy.rows && copy_text(&copy.headings, report->headings);
    while (copied && copy.field_count < report->field_count) {
        const ReportField *from = &report->fields[copy.field_count];
        ReportField *to = &copy.fields[copy.field_count++];
        to->type = from->type;
        copied = copy_text(&to->name, from->name) && copy_text(&to->value, from->value);
    }
    for (size_t i = 0; copied && i < report->row_count; i++)
        copied = copy_text(&copy.rows[copy.row_count++].text, report->rows[i].text);
    if (copied)
        scripting_answer(scripting, &copy);
    report_clear(&copy);
    return copied;
}
