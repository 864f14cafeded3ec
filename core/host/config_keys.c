#include "host/config_keys.h"

#include "base/array.h"
#include "base/number.h"
#include "base/parse.h"
#include "base/words.h"
#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <string.h>
#include <strings.h>

typedef config_setting_t Setting;
typedef struct Key Key;

struct Key {
    const char *name;
    void (*read)(ConfigReader *reader, const Setting *setting, const Key *key, void *value);
    size_t offset;
    double minimum, maximum;
};

XG_PRINTF(3, 4)
static void mistake(ConfigReader *reader, const Setting *setting, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    task_vwarn_at(reader->task, reader->file, config_setting_source_line(setting), format,
                  arguments);
    va_end(arguments);
    reader->mistakes++;
}

static void must_be(ConfigReader *reader, const Setting *setting, const char *what)
{
    mistake(reader, setting, "%s must be %s", config_setting_name(setting), what);
}

static Origin origin_of(const ConfigReader *reader, const Setting *setting)
{
    return (Origin){reader->file, config_setting_source_line(setting)};
}

static char *keep(ConfigReader *reader, const char *text)
{
    char *copy = strdup(text);
    reader->out_of_memory |= !copy;
    return copy;
}

static const Setting *element(const Setting *setting, int index)
{
    return config_setting_get_elem(setting, (unsigned)index);
}

static bool is_integer(const Setting *setting)
{
    return config_setting_type(setting) == CONFIG_TYPE_INT ||
           config_setting_type(setting) == CONFIG_TYPE_INT64;
}

/* NAN for anything but a number, so that it fails every range check. */
static double number_of(const Setting *setting)
{
    if (is_integer(setting))
        return (double)config_setting_get_int64(setting);
    const bool is_float = config_setting_type(setting) == CONFIG_TYPE_FLOAT;
    return is_float ? config_setting_get_float(setting) : NAN;
}

/* A number, or a text that holds one as the window shows it: with no unit, or with one of these,
 * and then `*with_unit` is set. */
static double quantity_of(const Setting *setting, const char *units, bool *with_unit)
{
    const char *text = config_setting_get_string(setting);
    *with_unit = false;
    if (!text)
        return number_of(setting);
    char *end = NULL;
    const double number = strtod(text, &end);
    const char *unit = end + strspn(end, " ");
    *with_unit = words_contain(units, unit, strlen(unit));
    return end > text && (*with_unit || !*unit) ? number : NAN;
}

static bool is_within(double number, const Key *key)
{
    return number >= key->minimum && number <= key->maximum;
}

static bool in_range(const Setting *setting, const Key *key)
{
    return is_within(number_of(setting), key);
}

static void read_integer(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    if (is_integer(setting) && in_range(setting, key))
        *(int64_t *)value = config_setting_get_int64(setting);
    else
        mistake(reader, setting, "%s must be a whole number from %.0f to %.0f", key->name,
                key->minimum, key->maximum);
}

static void read_seconds(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    bool with_unit = false;
    const double seconds = quantity_of(setting, "s", &with_unit);
    if (is_within(seconds, key) && seconds == floor(seconds))
        *(int64_t *)value = (int64_t)seconds;
    else
        read_integer(reader, setting, key, value);
}

static void read_share(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    bool percent = false;
    const double number = quantity_of(setting, "%", &percent);
    const double share = percent ? number / 100 : number;
    if (is_within(share, key))
        *(double *)value = share;
    else
        mistake(reader, setting, "%s must be a number from %g to %g, or a text such as \"20%%\"",
                key->name, key->minimum, key->maximum);
}

/* The k of a text "2^k", or -1. */
static int exponent_of(const char *text)
{
    uint64_t exponent = 0;
    const bool is_power = text && strncmp(text, "2^", 2) == 0 && parse_whole(text + 2, &exponent);
    return is_power && exponent <= NUMBER_MAX_EXPONENT ? (int)exponent : -1;
}

static void read_speed(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    const char *text = config_setting_get_string(setting);
    bool with_unit = false;
    double rate = quantity_of(setting, "s s/gen", &with_unit);
    rate = with_unit ? 1 / rate : quantity_of(setting, "gen/s", &with_unit);
    const int exponent = exponent_of(text);
    if (exponent >= 0 ||
        (text && (strcasecmp(text, "max") == 0 || strcasecmp(text, "flat out") == 0))) {
        rate = INFINITY;
    } else if (!is_within(rate, key)) {
        mistake(reader, setting,
                "speed must be generations a second, from %g to %g, or a text such as \"5 s\", "
                "\"max\" or \"2^10\"",
                key->minimum, key->maximum);
        return;
    }
    *(double *)value = rate;
    reader->config->speed_exponent = exponent;
}

static void read_switch(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    (void)key;
    if (config_setting_type(setting) == CONFIG_TYPE_BOOL)
        *(bool *)value = config_setting_get_bool(setting);
    else
        must_be(reader, setting, "true or false");
}

static void read_text(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    (void)key;
    const char *text = config_setting_get_string(setting);
    if (!text || !text[0]) {
        must_be(reader, setting, "some text in double quotes");
        return;
    }
    free(*(char **)value);
    *(char **)value = keep(reader, text);
    Config *config = reader->config;
    Origin *origin = value == &config->engine        ? &config->engine_origin
                     : value == &config->rule        ? &config->rule_origin
                     : value == &config->theme       ? &config->theme_origin
                     : value == &config->text_format ? &config->text_format_origin
                     : value == &config->tree_format ? &config->tree_format_origin
                                                     : NULL;
    if (origin)
        *origin = origin_of(reader, setting);
}

static void read_edges(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    static const struct {
        const char *name;
        XgTopology topology;
    } kinds[] = {{"infinite", XG_UNBOUNDED}, {"wrap", XG_TORUS}, {"walls", XG_PLANE}};
    (void)key;
    const char *text = config_setting_get_string(setting);
    for (size_t i = 0; text && i < sizeof kinds / sizeof *kinds; i++) {
        if (strcasecmp(text, kinds[i].name) != 0)
            continue;
        *(XgTopology *)value = kinds[i].topology;
        reader->config->edges_origin = origin_of(reader, setting);
        return;
    }
    must_be(reader, setting, "\"infinite\", \"wrap\" or \"walls\"");
}

/* Checked here, without Xlib, so that --check-config finds a mistake in it. */
static void read_geometry(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    static const char form[] = "^([1-9][0-9]{0,3}[xX][1-9][0-9]{0,3})?(([-+][0-9]{1,4}){2})?$";
    regex_t pattern;
    if (regcomp(&pattern, form, REG_EXTENDED | REG_NOSUB) != 0) {
        reader->out_of_memory = true;
        return;
    }
    const char *text = config_setting_get_string(setting);
    if (text && regexec(&pattern, text, 0, NULL, 0) == 0)
        read_text(reader, setting, key, value);
    else
        must_be(reader, setting, "a size up to 9999, as in \"800x600\" or \"800x600+0+0\"");
    regfree(&pattern);
}

/* A setting may be one text or a list of them. Returns their number, or -1. */
static int count_texts(const Setting *setting)
{
    if (config_setting_get_string(setting))
        return 1;
    if (!config_setting_is_array(setting) && !config_setting_is_list(setting))
        return -1;
    for (int i = 0; i < config_setting_length(setting); i++)
        if (!config_setting_get_string_elem(setting, i))
            return -1;
    return config_setting_length(setting);
}

static const char *text_at(const Setting *setting, int index)
{
    const char *only = config_setting_get_string(setting);
    return only ? only : config_setting_get_string_elem(setting, index);
}

static void add_path(ConfigReader *reader, Strings *paths, char *path)
{
    if (path && strings_contain(paths, path))
        free(path);
    else
        reader->out_of_memory |= !strings_take(paths, path);
}

/* The paths of a later config file go in front of those of earlier ones. */
static void read_paths(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    (void)key;
    const int count = count_texts(setting);
    if (count < 0) {
        must_be(reader, setting, "a list of paths, such as [\"~/life\"]");
        return;
    }
    Strings *known = value;
    Strings paths = {0};
    for (int i = 0; i < count; i++)
        add_path(reader, &paths, path_resolve(reader->folder, text_at(setting, i)));
    for (size_t i = 0; i < known->count; i++)
        add_path(reader, &paths, strdup(known->items[i]));
    strings_free(known);
    *known = paths;
}

static bool parse_color(const char *text, XgColor *color)
{
    if (!text || text[0] != '#')
        return false;
    const size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] || (digits != 3 && digits != 6))
        return false;
    const XgColor value = (XgColor)strtoul(text + 1, NULL, 16);
    const XgColor spread = (value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF);
    *color = digits == 6 ? value : spread * 0x11;
    return true;
}

static void read_color(ConfigReader *reader, const Setting *setting, const Key *key, void *value)
{
    const unsigned bit = 1U << (key->offset - offsetof(Config, colors)) / sizeof(XgColor);
    XgColor color = 0;
    if (!parse_color(config_setting_get_string(setting), &color)) {
        must_be(reader, setting, "a colour in hexadecimal, such as \"#d01818\"");
        return;
    }
    if (!reader->in_theme)
        reader->chosen_colors |= bit;
    if (!reader->in_theme || !(reader->chosen_colors & bit))
        *(XgColor *)value = color;
}

/* The number of letters to add, drop or change to turn one word into the other. */
static size_t edit_distance(const char *word, const char *known)
{
    size_t row[32];
    const size_t length = strnlen(known, sizeof row / sizeof *row - 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *word; word++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t changed = diagonal + (tolower((unsigned char)*word) != known[j - 1]);
            const size_t skipped = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = changed < skipped ? changed : skipped;
        }
    }
    return row[length];
}

static void report_unknown(ConfigReader *reader, const Setting *setting, const Key *keys)
{
    const char *name = config_setting_name(setting);
    const Key *nearest = keys;
    for (const Key *key = keys; key->name; key++)
        if (edit_distance(name, key->name) < edit_distance(name, nearest->name))
            nearest = key;
    if (nearest->name && edit_distance(name, nearest->name) <= 2)
        mistake(reader, setting, "unknown key %s; did you mean %s?", name, nearest->name);
    else
        mistake(reader, setting, "unknown key %s", name);
    reader->config->unknown_keys++;
}

/* Returns the number of members. If the setting is not a group, reports that and returns 0. */
static int group_size(ConfigReader *reader, const Setting *group)
{
    if (config_setting_is_group(group))
        return config_setting_length(group);
    must_be(reader, group, "a group: { NAME = VALUE; }");
    return 0;
}

static void read_group(ConfigReader *reader, const Setting *group, const Key *keys)
{
    const int size = group_size(reader, group);
    for (int i = 0; i < size; i++) {
        const Setting *setting = element(group, i);
        const Key *key = keys;
        while (key->name && strcmp(key->name, config_setting_name(setting)) != 0)
            key++;
        if (key->name)
            key->read(reader, setting, key, (char *)reader->config + key->offset);
        else
            report_unknown(reader, setting, keys);
    }
}

#define COLOR(member) .name = #member, .read = read_color, .offset = offsetof(Config, colors.member)

static void read_colors(ConfigReader *reader, const Setting *group, const Key *key, void *value)
{
    static const Key colors[] = {
        {COLOR(background)}, {COLOR(cell)},   {COLOR(grid)},  {COLOR(outside)}, {COLOR(border)},
        {COLOR(selection)},  {COLOR(paste)},  {COLOR(aged)},  {COLOR(trail)},   {COLOR(panel)},
        {COLOR(text)},       {COLOR(accent)}, {COLOR(error)}, {.name = NULL},
    };
    (void)key;
    (void)value;
    read_group(reader, group, colors);
}

static void add_binding(ConfigReader *reader, const Setting *setting, const char *key)
{
    Config *config = reader->config;
    KeyBinding *keys = array_grow(config->keys, config->key_count, sizeof *keys);
    if (!keys) {
        reader->out_of_memory = true;
        return;
    }
    config->keys = keys;
    keys[config->key_count++] = (KeyBinding){keep(reader, config_setting_name(setting)),
                                             keep(reader, key), origin_of(reader, setting)};
}

static void read_bindings(ConfigReader *reader, const Setting *group, const Key *key, void *value)
{
    (void)key;
    (void)value;
    const int size = group_size(reader, group);
    for (int i = 0; i < size; i++) {
        const Setting *setting = element(group, i);
        const int count = count_texts(setting);
        if (count < 0)
            must_be(reader, setting, "a key or a list of keys, such as [\"Ctrl+r\", \"F5\"]");
        if (count == 0)
            add_binding(reader, setting, "");
        for (int j = 0; j < count; j++)
            add_binding(reader, setting, text_at(setting, j));
    }
}

static void add_plugin_value(ConfigReader *reader, const Setting *plugin, const Setting *setting)
{
    if (!config_setting_is_scalar(setting)) {
        must_be(reader, setting, "a number, true, false or some text");
        return;
    }
    Config *config = reader->config;
    PluginValue *values =
        array_grow(config->plugin_values, config->plugin_value_count, sizeof *values);
    if (!values) {
        reader->out_of_memory = true;
        return;
    }
    config->plugin_values = values;
    const char *text = config_setting_get_string(setting);
    const bool is_switch = config_setting_type(setting) == CONFIG_TYPE_BOOL;
    values[config->plugin_value_count++] = (PluginValue){
        .plugin = keep(reader, config_setting_name(plugin)),
        .name = keep(reader, config_setting_name(setting)),
        .type = text                  ? XG_SETTING_TEXT
                : is_switch           ? XG_SETTING_BOOLEAN
                : is_integer(setting) ? XG_SETTING_INTEGER
                                      : XG_SETTING_NUMBER,
        .number = is_switch ? config_setting_get_bool(setting) : number_of(setting),
        .text = text ? keep(reader, text) : NULL,
        .origin = origin_of(reader, setting),
    };
}

static void read_plugins(ConfigReader *reader, const Setting *group, const Key *key, void *value)
{
    (void)key;
    (void)value;
    const int plugins = group_size(reader, group);
    for (int i = 0; i < plugins; i++) {
        const Setting *plugin = element(group, i);
        const int size = group_size(reader, plugin);
        for (int j = 0; j < size; j++)
            add_plugin_value(reader, plugin, element(plugin, j));
    }
}

#define KEY(member, reader) .name = #member, .read = (reader), .offset = offsetof(Config, member)

static const Key theme_keys[] = {{KEY(colors, read_colors)}, {.name = NULL}};

static const Key config_keys[] = {
    {KEY(engine, read_text)},
    {KEY(rule, read_text)},
    {KEY(speed, read_speed), .minimum = 0.001, .maximum = 1e18},
    {KEY(field_width, read_integer), .minimum = 1, .maximum = FIELD_MAX_SIDE},
    {KEY(field_height, read_integer), .minimum = 1, .maximum = FIELD_MAX_SIDE},
    {KEY(density, read_share), .minimum = 0, .maximum = 1},
    {KEY(threads, read_integer), .minimum = 0, .maximum = MAX_THREADS},
    {KEY(memory, read_integer), .minimum = 0, .maximum = MAX_MEMORY_MIB},
    {KEY(history_memory, read_integer), .minimum = 1, .maximum = MAX_MEMORY_MIB},
    {KEY(autosave, read_seconds), .minimum = 0, .maximum = 86400},
    {KEY(edges, read_edges)},
    {KEY(geometry, read_geometry)},
    {KEY(grid_lines, read_switch)},
    {KEY(age, read_switch)},
    {KEY(trails, read_switch)},
    {KEY(graph, read_switch)},
    {KEY(auto_fit, read_switch)},
    {KEY(follow, read_switch)},
    {KEY(hide_column, read_switch)},
    {KEY(shared_memory, read_switch)},
    {KEY(font, read_text)},
    {KEY(text_format, read_text)},
    {KEY(tree_format, read_text)},
    {KEY(theme, read_text)},
    {KEY(colors, read_colors)},
    {KEY(plugin_dirs, read_paths)},
    {KEY(plugin_files, read_paths)},
    {KEY(rule_dirs, read_paths)},
    {KEY(pattern_dirs, read_paths)},
    {KEY(keys, read_bindings)},
    {.name = "plugins", .read = read_plugins},
    {.name = NULL},
};

void config_apply(ConfigReader *reader, const config_setting_t *root)
{
    read_group(reader, root, reader->in_theme ? theme_keys : config_keys);
}
