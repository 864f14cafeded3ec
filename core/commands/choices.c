/* Commands' arguments: the present ones, and those on offer. */
#include "commands/handlers.h"

#include "base/array.h"
#include <stdio.h>
#include <string.h>

Choice *choices_add(Choices *choices, const char *argument, const char *label)
{
    Choice *items = array_grow(choices->items, choices->count, sizeof *items);
    if (!items)
        return NULL;
    choices->items = items;
    Choice *choice = &items[choices->count++];
    *choice = (Choice){.current = strcasecmp(argument, choices->current) == 0};
    snprintf(choice->argument, sizeof choice->argument, "%s", argument);
    snprintf(choice->label, sizeof choice->label, "%s", label ? label : argument);
    make_printable(choice->label);
    return choice;
}

void choices_add_fixed(Choices *choices, const FixedChoice *fixed)
{
    for (; fixed->argument; fixed++)
        choices_add(choices, fixed->argument, fixed->label);
}

int choice_index(Session *session, const FixedChoice *fixed, const char *argument)
{
    char list[MESSAGE_SIZE] = "";
    for (int i = 0; fixed[i].argument; i++) {
        if (strcasecmp(fixed[i].argument, argument) == 0)
            return i;
        const char *joint = fixed[i + 1].argument ? ", " : " and ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? joint : "", fixed[i].argument);
    }
    refuse(session, "\"%s\" is none of %s", argument, list);
    return -1;
}

static const Plugin *writer_for(const Host *host, RequestKind request)
{
    if (request == REQUEST_SAVE)
        return host_find(host, XG_KIND_FORMAT, host->config.text_format);
    /* For a still picture, prefer an exporter that can store the pattern in it. */
    const Plugin *best = NULL;
    for (size_t i = 0; i < host->plugin_count; i++) {
        const Plugin *plugin = &host->plugins[i];
        if (!plugin_is(plugin, XG_KIND_EXPORTER))
            continue;
        if (request == REQUEST_ANIMATION ? (plugin->exporter.flags & XG_EXPORTER_ANIMATED) != 0
                                         : plugin->exporter.extract != NULL)
            return plugin;
        best = best ? best : plugin;
    }
    return best;
}

/* The file saved to before, or else a name in the working folder: never the file that was opened,
 * which may be the library's. */
static void suggest_path(const Session *session, const Command *command, char *text, size_t size)
{
    const SessionState *state = &session->state;
    const bool partial = command->needs == needs_selection;
    if (command->request == REQUEST_SAVE && !partial && session->document.lineage.file->format) {
        snprintf(text, size, "%s", state->path);
        return;
    }
    const char *stem = state->path ? basename(state->path) : "pattern";
    if (partial)
        stem = "selection";
    const Plugin *writer = writer_for(state->host, command->request);
    const char *extension = writer ? plugin_extensions(writer) : "";
    snprintf(text, size, "%.*s.%.*s", (int)strcspn(stem, "."), stem, (int)strcspn(extension, " "),
             extension);
}

void session_value(const Session *session, const char *name, char *text, size_t size)
{
    const Command *command = registry_find(session->state.commands, name);
    const RequestKind request = command ? command->request : REQUEST_NONE;
    text[0] = '\0';
    if (command && command->value)
        command->value(session, text, size);
    else if (request == REQUEST_SAVE || request == REQUEST_IMAGE || request == REQUEST_ANIMATION)
        suggest_path(session, command, text, size);
}

size_t session_choices(const Session *session, const char *name, Choice **choices)
{
    const Command *command = registry_find(session->state.commands, name);
    Choices list = {0};
    session_value(session, name, list.current, sizeof list.current);
    if (command && command->choices)
        command->choices(session, &list);
    *choices = list.items;
    return list.count;
}
