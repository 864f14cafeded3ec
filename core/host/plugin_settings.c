#include "host/plugin_settings.h"

#include "base/words.h"
#include <stdio.h>
#include <string.h>

static const XgSetting *declared(const Plugin *plugin, const char *name)
{
    for (const XgSetting *setting = plugin->settings; setting && setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

static bool has_range(const XgSetting *setting)
{
    return setting->minimum != 0 || setting->maximum != 0;
}

static bool accepts(const XgSetting *setting, const PluginValue *value)
{
    const bool widens = setting->type == XG_SETTING_NUMBER && value->type == XG_SETTING_INTEGER;
    if (value->type != setting->type && !widens)
        return false;
    if (value->type == XG_SETTING_TEXT)
        return !setting->choices ||
               words_contain(setting->choices, value->text, strlen(value->text));
    return !has_range(setting) ||
           (value->number >= setting->minimum && value->number <= setting->maximum);
}

static void describe_values(const XgSetting *setting, char *text, size_t size)
{
    const char *number = setting->type == XG_SETTING_INTEGER ? "a whole number" : "a number";
    char choices[256] = "";
    words_append(choices, sizeof choices, "", setting->choices ? setting->choices : "");
    if (setting->type == XG_SETTING_BOOLEAN)
        snprintf(text, size, "true or false");
    else if (setting->type == XG_SETTING_TEXT)
        snprintf(text, size, "text in double quotes%s%s", choices[0] ? ", one of " : "", choices);
    else if (has_range(setting))
        snprintf(text, size, "%s from %g to %g", number, setting->minimum, setting->maximum);
    else
        snprintf(text, size, "%s", number);
}

/* Plugins of different kinds may share a name, and then share a group. */
static const XgSetting *find_setting(const Host *host, const PluginValue *value, bool *loaded)
{
    for (size_t i = 0; i < host->plugin_count; i++) {
        if (strcmp(host->plugins[i].name, value->plugin) != 0 || !plugin_ready(&host->plugins[i]))
            continue;
        *loaded = true;
        const XgSetting *setting = declared(&host->plugins[i], value->name);
        if (setting)
            return setting;
    }
    return NULL;
}

static void check_value(Host *host, const PluginValue *value, const Task *task)
{
    bool loaded = false;
    const XgSetting *setting = find_setting(host, value, &loaded);
    if (setting && accepts(setting, value))
        return;
    char wanted[512];
    const Origin at = value->origin;
    if (setting) {
        describe_values(setting, wanted, sizeof wanted);
        task_warn(task, "%s:%u: %s must be %s%s%s", at.file, at.line, value->name, wanted,
                  setting->description ? ": " : "",
                  setting->description ? setting->description : "");
    } else if (loaded) {
        task_warn(task, "%s:%u: unknown key %s for the plugin %s", at.file, at.line, value->name,
                  value->plugin);
    } else {
        task_warn(task, "%s:%u: unknown key: no plugin called %s is loaded", at.file, at.line,
                  value->plugin);
    }
    host->config_mistakes++;
    host->config.unknown_keys += !setting;
}

void plugin_settings_check(Host *host, const Task *task)
{
    for (size_t i = 0; i < host->config.plugin_value_count; i++)
        check_value(host, &host->config.plugin_values[i], task);
}

/* The last valid value wins, since the user's file is read last. */
static const PluginValue *user_value(const Host *host, const Plugin *plugin,
                                     const XgSetting *setting)
{
    for (size_t i = host->config.plugin_value_count; i-- > 0;) {
        const PluginValue *value = &host->config.plugin_values[i];
        if (strcmp(value->plugin, plugin->name) == 0 && strcmp(value->name, setting->name) == 0 &&
            accepts(setting, value))
            return value;
    }
    return NULL;
}

double host_setting_number(const Host *host, const Plugin *plugin, const char *name)
{
    const XgSetting *setting = declared(plugin, name);
    if (!setting || setting->type == XG_SETTING_TEXT)
        return 0;
    const PluginValue *value = user_value(host, plugin, setting);
    return value ? value->number : setting->number;
}

const char *host_setting_text(const Host *host, const Plugin *plugin, const char *name)
{
    const XgSetting *setting = declared(plugin, name);
    if (!setting || setting->type != XG_SETTING_TEXT)
        return "";
    const PluginValue *value = user_value(host, plugin, setting);
    return value ? value->text : setting->text ? setting->text : "";
}
