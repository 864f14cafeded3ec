#include "widgets/screen.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RULE_SHOWN_SIZE = 20 }; /* the rule menu spells out those that are shorter */

const Command *ui_command(const Ui *ui, const char *command_name)
{
    return registry_find(ui->state->commands, command_name);
}

bool ui_run(Ui *ui, const char *command_name, const char *argument)
{
    ui->message_is_news = true;
    return session_run(ui->session, command_name, argument);
}

void describe_keys(const Ui *ui, const char *command_name, unsigned limit, char *text, size_t size)
{
    char key[KEY_LABEL_SIZE];
    text[0] = '\0';
    for (unsigned i = 0;
         (!limit || i < limit) && keymap_label(ui->state->keymap, command_name, i, key); i++) {
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%s%s", i ? "  " : "", key);
    }
}

Widget command_widget(const Ui *ui, const char *command_name, char help[HELP_SIZE])
{
    const Command *command = ui_command(ui, command_name);
    char key[KEY_LABEL_SIZE];
    if (keymap_label(ui->state->keymap, command_name, 0, key))
        snprintf(help, HELP_SIZE, "%s  [%s]", command->help, key);
    else
        snprintf(help, HELP_SIZE, "%s", command->help);
    return (Widget){.name = command->name,
                    .label = session_label(ui->session, command_name),
                    .help = help,
                    .flags = session_enabled(ui->session, command_name) ? 0 : CONTROL_DISABLED};
}

void show_command(Ui *ui, const char *command_name, const char *label, Rect box)
{
    char help[HELP_SIZE];
    Widget widget = command_widget(ui, command_name, help);
    if (label)
        widget.label = label;
    if (command_button(&ui->gui, widget, box))
        ui_run(ui, command_name, NULL);
}

void offer_choices(Ui *ui, const char *command_name, const char *owner, Rect anchor)
{
    Choice *choices = NULL;
    size_t count = session_choices(ui->session, command_name, &choices);
    popup_open(&ui->popup, &ui->gui, owner, anchor);
    for (size_t i = 0; i < count; i++) {
        MenuItem *item = popup_add(&ui->popup, choices[i].argument, choices[i].label);
        if (!item)
            break;
        snprintf(item->command, sizeof item->command, "%s", command_name);
        item->checked = choices[i].current;
        item->help = ui_command(ui, command_name)->help;
        item->has_argument = true;
        snprintf(item->argument, sizeof item->argument, "%s", choices[i].argument);
        if (strcmp(command_name, "rule") == 0 && strlen(item->argument) < RULE_SHOWN_SIZE &&
            strcasecmp(item->argument, item->label) != 0)
            memcpy(item->keys, item->argument, RULE_SHOWN_SIZE);
        /* It can still be chosen, for the message that says why not. */
        if (choices[i].unfit)
            snprintf(item->keys, sizeof item->keys, "cannot run this");
        item->has_swatch = strcmp(command_name, "draw-state") == 0;
        if (item->has_swatch)
            item->swatch = state_color(&ui->state->host->config.colors, ui->state->pattern->rule,
                                       (uint8_t)strtoul(item->argument, NULL, 10));
    }
    free(choices);
    popup_start(&ui->popup, true);
    ui->popup.open = ui->popup.count > 0;
}

void show_choices(Ui *ui, const char *command_name, const char *label, Rect box)
{
    char help[HELP_SIZE], name[NAME_SIZE];
    Widget widget = command_widget(ui, command_name, help);
    snprintf(name, sizeof name, "%s-menu", widget.name);
    widget.name = name;
    widget.label = label;
    widget.flags |= popup_is(&ui->popup, name) ? CONTROL_ON : 0;
    if (menu_button(&ui->gui, widget, box))
        offer_choices(ui, command_name, name, box);
}

const char *pattern_title(const Ui *ui)
{
    const char *name = ui->state->pattern->notes.name, *path = ui->state->path;
    if (name && name[0])
        return name;
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path ? path : "";
}
