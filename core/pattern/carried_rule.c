#include "pattern/carried_rule.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void make_lines_printable(char *text)
{
    while (*text) {
        char *end = text + strcspn(text, "\t\n");
        const char separator = *end;
        *end = '\0';
        make_printable(text);
        *end = separator;
        text = end + (separator != '\0');
    }
}

XgStatus carried_rule_new(const XgText *file, const char *origin, uint64_t line, Task *task,
                          CarriedRule **carried)
{
    if (file->size > RULE_FILE_MAX_BYTES)
        return task_fail(task, "the rule's text is over the limit of %d MiB",
                         RULE_FILE_MAX_BYTES >> 20);
    CarriedRule *made =
        calloc(1, sizeof *made + strlen(file->name) + strlen(origin) + file->size + 3);
    if (!made)
        return task_out_of_memory(task);
    char *own_origin = stpcpy(made->texts, file->name) + 1;
    char *text = stpcpy(own_origin, origin) + 1;
    memcpy(text, file->data, file->size);
    make_printable(made->texts);
    make_lines_printable(text);
    atomic_init(&made->references, 1);
    made->file = (XgText){made->texts, text, strlen(text)};
    made->origin = own_origin;
    made->line = line > 0 ? line : 1;
    *carried = made;
    return XG_OK;
}

CarriedRule *carried_rule_retain(CarriedRule *carried)
{
    if (carried)
        atomic_fetch_add(&carried->references, 1);
    return carried;
}

void carried_rule_release(CarriedRule *carried)
{
    if (carried && atomic_fetch_sub(&carried->references, 1) == 1)
        free(carried);
}

bool carried_rule_defines(const CarriedRule *carried, const char *rule)
{
    const char *name = carried->file.name, *dot = strrchr(name, '.');
    const size_t length = dot ? (size_t)(dot - name) : strlen(name);
    return strcspn(rule, ":") == length && strncasecmp(rule, name, length) == 0;
}
