#include "host/config.h"

#include "base/machine.h"
#include "base/words.h"
#include "host/config_keys.h"
#include "host/config_text.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define THEME_SUFFIX ".conf"

enum { SMALLEST_DEFAULT_MIB = 64, LARGEST_DEFAULT_MIB = 8192 };

/* conf/xglider.conf and the light theme without their comments, so that every setting has a
 * value even if those files are missing or wrong. */
static const char built_in[] =
#include "default-config.inc"
    ;

static XgStatus apply_built_in(ConfigReader *reader)
{
    config_t tree;
    config_init(&tree);
    reader->folder = "/";
    const XgStatus status = config_parse_text("built-in config", built_in, reader->task, &tree);
    if (status == XG_OK)
        config_apply(reader, config_root_setting(&tree));
    config_destroy(&tree);
    reader->chosen_colors = 0;
    return status;
}

static void note_user_keys(ConfigReader *reader, const config_setting_t *root)
{
    for (int i = 0; i < config_setting_length(root); i++) {
        const char *key = config_setting_name(config_setting_get_elem(root, (unsigned)i));
        reader->out_of_memory |= !strings_take(&reader->config->user_keys, strdup(key));
    }
}

static void apply_file(ConfigReader *reader, const char *path)
{
    Strings *files = &reader->config->files;
    char *folder = path_folder(path);
    if (!folder || !strings_take(files, strdup(path))) {
        free(folder);
        reader->out_of_memory = true;
        return;
    }
    reader->file = files->items[files->count - 1];
    reader->folder = folder;
    config_t tree;
    config_init(&tree);
    Task parsing = {0};
    if (config_parse_file(path, &parsing, &tree) == XG_OK) {
        config_apply(reader, config_root_setting(&tree));
        if (path == reader->config->path)
            note_user_keys(reader, config_root_setting(&tree));
    } else {
        task_warn(reader->task, "%s", parsing.message);
        reader->mistakes++;
    }
    config_destroy(&tree);
    free(folder);
}

static bool exists(const char *path)
{
    return path && (access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR));
}

static bool apply_if_present(ConfigReader *reader, Place place, const char *name)
{
    char *path = path_in(place, name);
    const bool present = exists(path);
    if (present)
        apply_file(reader, path);
    free(path);
    return present;
}

/* Reads the theme's file. The default theme's may be missing, unless the user `named` it. */
static void apply_theme(ConfigReader *reader, bool named)
{
    const Config *config = reader->config;
    const Origin origin = config->theme_origin;
    char name[256];
    snprintf(name, sizeof name, "themes/%s" THEME_SUFFIX, config->theme);
    reader->in_theme = true;
    if (apply_if_present(reader, PLACE_USER_DATA, name) ||
        apply_if_present(reader, PLACE_DATA, name) || !(named || origin.file))
        return;
    char choices[512] = "";
    Strings themes = {0};
    reader->out_of_memory |= !config_list_themes(&themes);
    for (size_t i = 0; i < themes.count; i++)
        words_append(choices, sizeof choices, "", themes.items[i]);
    strings_free(&themes);
    Task note = {0};
    task_fail_at(&note, origin.file, origin.line, "there is no theme called \"%s\"%s%s",
                 config->theme, choices[0] ? "; the choices are " : "", choices);
    task_warn(reader->task, "%s", note.message);
    reader->mistakes++;
}

static int64_t default_threads(void)
{
    const int64_t count = machine_processors();
    return count > MAX_THREADS ? MAX_THREADS : count;
}

/* A quarter of the machine's memory, and no more than half of what the process may map. */
static int64_t default_memory(void)
{
    const uint64_t share = machine_memory() / 4, mappable = machine_address_space() / 2;
    const int64_t mib = (int64_t)((share < mappable ? share : mappable) >> 20);
    return mib < SMALLEST_DEFAULT_MIB  ? SMALLEST_DEFAULT_MIB
           : mib > LARGEST_DEFAULT_MIB ? LARGEST_DEFAULT_MIB
                                       : mib;
}

static XgStatus apply_all(ConfigReader *reader, const char *path, const char *theme)
{
    Config *config = reader->config;
    if (path && access(path, R_OK) != 0)
        return task_fail_at(reader->task, path, 0, "cannot read: %s", strerror(errno));
    config->path = path ? strdup(path) : path_in(PLACE_USER_CONFIG, "xglider.conf");
    if (path && !config->path)
        return task_out_of_memory(reader->task);
    const XgStatus status = apply_built_in(reader);
    if (status != XG_OK)
        return status;
    apply_if_present(reader, PLACE_DATA, "xglider.conf");
    if (exists(config->path))
        apply_file(reader, config->path);
    if (theme) {
        free(config->theme);
        config->theme = strdup(theme);
        config->theme_origin = (Origin){0};
        reader->chosen_colors = 0;
    }
    if (config->theme)
        apply_theme(reader, theme != NULL);
    return reader->out_of_memory || !config->theme ? task_out_of_memory(reader->task) : XG_OK;
}

XgStatus config_load(const char *path, const char *theme, Task *task, Config *config,
                     unsigned *mistakes)
{
    *config = (Config){0};
    ConfigReader reader = {.config = config, .task = task};
    const XgStatus status = apply_all(&reader, path, theme);
    if (status != XG_OK) {
        config_free(config);
        return status;
    }
    if (config->threads == 0)
        config->threads = default_threads();
    if (config->memory == 0)
        config->memory = default_memory();
    *mistakes = reader.mistakes;
    return XG_OK;
}

void config_free(Config *config)
{
    char *const texts[] = {config->engine,      config->rule,  config->font, config->text_format,
                           config->tree_format, config->theme, config->path, config->geometry};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        free(texts[i]);
    Strings *const lists[] = {&config->plugin_dirs,  &config->plugin_files, &config->rule_dirs,
                              &config->pattern_dirs, &config->files,        &config->user_keys};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        strings_free(lists[i]);
    for (size_t i = 0; i < config->key_count; i++) {
        free(config->keys[i].command);
        free(config->keys[i].key);
    }
    for (size_t i = 0; i < config->plugin_value_count; i++) {
        free(config->plugin_values[i].plugin);
        free(config->plugin_values[i].name);
        free(config->plugin_values[i].text);
    }
    free(config->keys);
    free(config->plugin_values);
    *config = (Config){0};
}

bool config_sets_colors(const Config *config)
{
    return strings_contain(&config->user_keys, "theme") ||
           strings_contain(&config->user_keys, "colors");
}

static bool list_themes_in(Place place, Strings *names)
{
    char *folder = path_in(place, "themes");
    Strings paths = {0};
    bool complete = !folder || path_list(folder, THEME_SUFFIX, &paths) || errno != ENOMEM;
    for (size_t i = 0; complete && i < paths.count; i++) {
        char *name = strrchr(paths.items[i], '/') + 1;
        name[strlen(name) - strlen(THEME_SUFFIX)] = '\0';
        complete = strings_contain(names, name) || strings_take(names, strdup(name));
    }
    strings_free(&paths);
    free(folder);
    return complete;
}

bool config_list_themes(Strings *names)
{
    return list_themes_in(PLACE_DATA, names) && list_themes_in(PLACE_USER_DATA, names);
}
