#include "cli/arguments.h"

#include "base/number.h"
#include "base/values.h"
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SOUPS INT64_C(1000000000000000000)

typedef struct Option Option;
typedef XgStatus (*OptionReader)(const Option *option, const char *text, Task *task,
                                 Arguments *arguments);

/* A row without a name is a heading of the help. */
struct Option {
    const char *name;
    char letter;
    const char *value; /* as the help calls it; NULL for a switch */
    const char *help;
    OptionReader read;
    size_t offset;          /* in Arguments */
    int64_t maximum;        /* of a whole number */
    const char *tool;       /* for a tool's option: the command that it calls, or that reads it */
    const char *other_tool; /* a second command that reads it */
};

static void *member(const Option *option, Arguments *arguments)
{
    return (char *)arguments + option->offset;
}

static XgStatus set_switch(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)text, (void)task;
    *(bool *)member(option, arguments) = true;
    return XG_OK;
}

static XgStatus set_text(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)task;
    *(const char **)member(option, arguments) = text;
    return XG_OK;
}

static XgStatus add_text(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    return strings_take(member(option, arguments), strdup(text)) ? XG_OK : task_out_of_memory(task);
}

/* The first letter of the option's name goes before its value, so that one list keeps the order. */
static XgStatus add_script_part(const Option *option, const char *text, Task *task,
                                Arguments *arguments)
{
    char *part = NULL;
    if (asprintf(&part, "%c%s", option->name[0], text) < 0 ||
        !strings_take(&arguments->script_parts, part))
        return task_out_of_memory(task);
    return XG_OK;
}

static XgStatus set_count(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    return number_parse(text, task, member(option, arguments));
}

static XgStatus set_step(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    const mpz_ptr step = member(option, arguments);
    const XgStatus status = number_parse(text, task, step);
    return status == XG_OK && mpz_sgn(step) == 0 ? task_fail(task, "it must be 1 or more") : status;
}

static XgStatus set_wide(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    return value_integer(text, 1, option->maximum, task, member(option, arguments));
}

/* For an int or a uint32_t. */
static XgStatus set_narrow(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    int64_t value = 0;
    const XgStatus status = value_integer(text, 1, option->maximum, task, &value);
    *(uint32_t *)member(option, arguments) = (uint32_t)value;
    return status;
}

static XgStatus set_soup(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)option;
    SessionOptions *session = &arguments->session;
    return value_size(text, FIELD_MAX_SIDE, task, &session->soup_width, &session->soup_height);
}

static XgStatus set_share(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)option;
    arguments->session.has_density = true;
    return value_density(text, task, &arguments->session.density);
}

static XgStatus set_seed(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)option;
    arguments->session.has_seed = true;
    return value_seed(text, task, &arguments->session.seed);
}

/* Whether the rule has these states shows only when it is opened. */
static XgStatus set_states(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)option;
    arguments->session.soup_states = text;
    return state_mix_parse(text, XG_MAX_STATES, task, &(StateMix){{0}});
}

static XgStatus set_symmetry(const Option *option, const char *text, Task *task,
                             Arguments *arguments)
{
    const XgStatus status = symmetry_parse(text, task, &arguments->session.symmetry);
    return status == XG_OK ? tool_calls_add(&arguments->tools, option->name, text, false, task)
                           : status;
}

static XgStatus set_region(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    (void)option;
    arguments->picture.has_region = true;
    return value_region(text, task, &arguments->picture.region);
}

/* A whole number reaches the tool in plain digits. */
static XgStatus tell_tool(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    char digits[NUMBER_SHORT_SIZE];
    if (option->maximum) {
        int64_t value = 0;
        if (value_integer(text, 1, option->maximum, task, &value) != XG_OK)
            return XG_FAILED;
        snprintf(digits, sizeof digits, "%" PRId64, value);
        text = digits;
    }
    return tool_calls_add(&arguments->tools, option->name, text,
                          strcmp(option->name, option->tool) == 0, task);
}

#define FOR(command) .read = tell_tool, .tool = (command)
#define BY(reader) .read = (reader)
#define AT(reader, field) .read = (reader), .offset = offsetof(Arguments, field)

static const Option options[] = {
    {.help = "The pattern and how it runs:"},
    {"engine", 'e', "NAME", "auto, or an engine from --list-plugins", AT(set_text, session.engine)},
    {"rule", 'r', "RULE", "run this rule, not the file's: B36/S23", AT(set_text, session.rule)},
    {"import", 0, "PIXELS", "take a picture's pixels as cells: dark, light, dark:30%",
     AT(set_text, session.import)},
    {"generations", 'g', "N", "advance by N: 1000, 1e6, 2^100", AT(set_count, session.generations)},
    {"random", 0, "WxH", "start from a random soup of this size", BY(set_soup)},
    {"density", 0, "D", "the soup's share of live cells: 0.2 or 20%", BY(set_share)},
    {"states", 0, "LIST", "the states of the soup's cells: all, 1-3, 1,3", BY(set_states)},
    {"symmetry", 0, "NAME", "a symmetric soup or search: C2_1, D4_+1, D8_1", BY(set_symmetry)},
    {"seed", 0, "N", "the same soup, and the same luck, every time", BY(set_seed)},
    {"threads", 0, "N", "worker threads", AT(set_wide, session.host.threads), MAX_THREADS},
    {"memory", 0, "MIB", "the engine's memory cap", AT(set_wide, session.host.memory),
     MAX_MEMORY_MIB},

    {.help = "Scripts, which run after loading and before -g:"},
    {"do", 0, "COMMAND", "run a command, with its argument; repeatable", BY(add_script_part)},
    {"script", 0, "FILE", "run the commands in a file, one a line", BY(add_script_part)},
    {"control", 0, "PATH", "let the window take commands on this socket",
     AT(set_text, scripts.control)},

    {.help = "Settings and plugins:"},
    {"config", 'c', "FILE", "read this, not ~/.config/xglider/xglider.conf",
     AT(set_text, session.host.config_path)},
    {"theme", 0, "NAME", "light, dark, colorblind or your own", AT(set_text, session.host.theme)},
    {"no-grid", 0, NULL, "draw no grid lines", AT(set_switch, session.no_grid)},
    {"plugin", 0, "FILE", "load a plugin; repeatable", AT(add_text, session.host.plugin_files)},
    {"plugin-dir", 0, "DIR", "load a folder of plugins; repeatable",
     AT(add_text, session.host.plugin_dirs)},
    {"display", 0, "NAME", "the X server, also as -display", AT(set_text, display)},
    {"geometry", 0, "WxH+X+Y", "the window's size and place, also as -geometry",
     AT(set_text, geometry)},

    {.help = "Instead of the window:"},
    {"batch", 0, NULL, "run, print a summary line and exit", AT(set_switch, batch)},
    {"each", 0, NULL, "do so for every pattern of many files or a stream", AT(set_switch, each)},
    {"send", 0, "COMMAND", "run it in the window that --control names", AT(add_text, sends)},
    {"list-commands", 0, NULL, "print each command's name, argument and help",
     AT(set_switch, list_commands)},
    {"list-plugins", 0, NULL, "print kind, name, path and description",
     AT(set_switch, list_plugins)},
    {"check-config", 0, NULL, "report the mistakes in the config", AT(set_switch, check_config)},
    {"check-plugin", 0, "FILE", "test a plugin against the ABI", AT(set_text, check_plugin)},
    {"json", 0, NULL, "print the summary or the list as JSON", AT(set_switch, json)},
    {"help", 'h', NULL, "print this", AT(set_switch, help)},
    {"version", 0, NULL, "print the version", AT(set_switch, version)},

    /* Every option from here on implies --batch. */
    {.help = "Results (each implies --batch):"},
    {"output", 'o', "FILE", "a pattern or a picture, by its extension; repeatable",
     AT(add_text, outputs)},
    {"format", 0, "NAME", "write this format, whatever the file is called", AT(set_text, format)},
    {"identify", 0, NULL, "add what it is: type, period, name and more", FOR("identify")},
    {"identify-limit", 0, "N", "generations to look for a period in", FOR("identify"),
     .maximum = INT32_MAX},
    {"census", 0, NULL, "list its objects: count, apgcode and name", FOR("census")},
    {"search", 0, "N", "print the census of N small soups instead", FOR("search"),
     .maximum = MAX_SOUPS},
    {"root", 0, "TEXT", "what those soups are made from", FOR("search")},
    {"first", 0, "I", "the number of the first of them; 0 by default", FOR("search")},
    {"merge", 0, "FILE...", "add up the logs of searches", FOR("merge")},
    {"haul", 0, "FILE", "write the log of --search or --merge here", FOR("search"),
     .other_tool = "merge"},
    {"stats", 0, "FILE", "write each generation's population as CSV", AT(set_text, stats)},
    {"stats-step", 0, "N", "generations between its rows", AT(set_step, stats_step)},
    {"region", 0, "X,Y,W,H", "the cells that a picture shows", BY(set_region)},
    {"cell-size", 0, "PX", "pixels a cell", AT(set_narrow, picture.cell_size),
     EXPORT_MAX_CELL_SIZE},
    {"no-caption", 0, NULL, "leave out a picture's caption", AT(set_switch, picture.no_caption)},
    {"by-age", 0, NULL, "colour an animation's cells by age", AT(set_switch, picture.by_age)},
    {"trails", 0, NULL, "let an animation's cells leave trails", AT(set_switch, picture.trails)},
    {"frames", 0, "N", "an animation, or numbered pictures", AT(set_narrow, picture.frames),
     EXPORT_MAX_FRAMES},
    {"frame-step", 0, "N", "generations between frames", AT(set_step, frame_step)},
    {"frame-delay", 0, "MS", "time between frames", AT(set_narrow, picture.delay_ms),
     EXPORT_MAX_DELAY_MS},
    {"follow", 0, NULL, "let an animation follow a spaceship", AT(set_switch, picture.follow)},
};

/* getopt_long reports a long option as its index plus LONG_CODE. */
enum { OPTION_COUNT = sizeof options / sizeof *options, LONG_CODE = 256 };

void arguments_print_help(FILE *stream)
{
    fputs("Usage: xglider [OPTION]... [PATTERN]\n"
          "       xglider --batch [OPTION]... [PATTERN]\n"
          "       xglider --each [OPTION]... [PATTERN]...\n"
          "       xglider --control PATH --send COMMAND\n"
          "Conway's Game of Life. PATTERN is a file, - for standard input, or an apgcode\n"
          "such as xq4_153. Without one, xglider starts from a random soup.\n",
          stream);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (!option->name) {
            fprintf(stream, "\n%s\n", option->help);
            continue;
        }
        const char letter[] = {'-', option->letter, ',', '\0'};
        char usage[32];
        snprintf(usage, sizeof usage, "%s %s", option->name, option->value ? option->value : "");
        fprintf(stream, "  %3s --%-18s%s\n", option->letter ? letter : "", usage, option->help);
    }
    fputs("\nIn the window, Return runs and pauses, and F1 lists the keys. See xglider(6).\n",
          stream);
}

/* NULL for an unknown code. */
static const Option *option_of(int code)
{
    if (code >= LONG_CODE)
        return &options[code - LONG_CODE];
    for (const Option *option = options; code && option < options + OPTION_COUNT; option++)
        if (option->letter == code)
            return option;
    return NULL;
}

static bool implies_batch(const Option *option)
{
    while (++option < options + OPTION_COUNT)
        if (!option->name)
            return false;
    return true;
}

static void describe_for_getopt(struct option *names, char *letters)
{
    letters = stpcpy(letters, "-:");
    for (int i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &options[i];
        if (option->name)
            *names++ = (struct option){option->name, option->value != NULL, NULL, LONG_CODE + i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->value)
            *letters++ = ':';
    }
}

static XgStatus apply(const Option *option, const char *text, Task *task, Arguments *arguments)
{
    if (option->value && (!text || !text[0]))
        return task_fail(task, "--%s needs a value: %s", option->name, option->value);
    arguments->batch |= implies_batch(option);
    if (option->read(option, text, task, arguments) != XG_OK)
        return task_fail(task, "--%s: %s", option->name, task->message);
    return XG_OK;
}

/* A word that follows no option is the pattern, or one more value of an option such as FILE... */
static XgStatus set_pattern(const char *pattern, Task *task, Arguments *arguments)
{
    for (const Option *option = options; option < options + OPTION_COUNT; option++)
        if (option->tool && option->value && strstr(option->value, "...") &&
            tool_calls_have(&arguments->tools, option->name))
            return apply(option, pattern, task, arguments);
    arguments->session.pattern = pattern;
    return strings_take(&arguments->patterns, strdup(pattern)) ? XG_OK : task_out_of_memory(task);
}

/* X clients spell two options with one dash. */
static const Option *x_option(const char *word)
{
    if (strcmp(word, "-display") != 0 && strcmp(word, "-geometry") != 0)
        return NULL;
    const Option *option = options;
    while (!option->name || strcmp(option->name, word + 1) != 0)
        option++;
    return option;
}

static XgStatus read_options(int argc, char **argv, Task *task, Arguments *arguments)
{
    struct option names[OPTION_COUNT + 1] = {{0}};
    char letters[2 * OPTION_COUNT + 3] = "";
    describe_for_getopt(names, letters);
    XgStatus status = XG_OK;
    while (status == XG_OK && optind < argc) {
        const char *word = argv[optind];
        if (x_option(word)) {
            status = apply(x_option(word), argv[optind + 1], task, arguments);
            optind += 2;
            continue;
        }
        const int code = getopt_long(argc, argv, letters, names, NULL);
        const Option *option = option_of(code == ':' ? optopt : code);
        if (code == -1)
            break;
        if (code == 1)
            status = set_pattern(optarg, task, arguments);
        else if (option)
            status = apply(option, code == ':' ? NULL : optarg, task, arguments);
        else if (optopt >= LONG_CODE)
            status = task_fail(task, "--%s takes no value", option_of(optopt)->name);
        else
            status = task_fail(task, "unknown option %s", word);
    }
    while (status == XG_OK && optind < argc)
        status = set_pattern(argv[optind++], task, arguments);
    return status;
}

static void find_idle_tool_option(ToolCalls *calls)
{
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (option->tool && tool_calls_have(calls, option->name) &&
            !tool_calls_have(calls, option->tool) &&
            !(option->other_tool && tool_calls_have(calls, option->other_tool))) {
            calls->idle_option = option->name;
            calls->idle_needs = option->tool;
        }
    }
}

static XgStatus check_together(const Arguments *arguments, Task *task)
{
    const SessionOptions *session = &arguments->session;
    const Strings *patterns = &arguments->patterns;
    const bool sends = arguments->sends.count > 0;
    if (patterns->count > 1 && !arguments->each)
        return task_fail(task, "there is more than one pattern: %s and %s; --each takes many",
                         patterns->items[0], patterns->items[1]);
    if (session->pattern && session->soup_width)
        return task_fail(task, "give either %s or --random, not both",
                         arguments->each ? "--each" : "a pattern");
    if (strings_contain(patterns, "-") && strings_contain(&arguments->script_parts, "s-"))
        return task_fail(task, "standard input cannot hold both the script and a pattern");
    if (sends && !arguments->scripts.control)
        return task_fail(task, "--send needs --control, to name the window's socket");
    if (sends && (arguments->batch || session->pattern || arguments->script_parts.count ||
                  mpz_sgn(session->generations)))
        return task_fail(
            task, "--send takes no pattern, script or batch option: send commands for those");
    if (!sends && arguments->scripts.control && (arguments->batch || arguments->json))
        return task_fail(task, "--control is for the window, not for a batch run");
    return XG_OK;
}

XgStatus arguments_parse(int argc, char **argv, Task *task, Arguments *arguments)
{
    *arguments = (Arguments){0};
    SessionOptions *session = &arguments->session;
    mpz_init(session->generations);
    mpz_init_set_ui(arguments->frame_step, 1);
    mpz_init_set_ui(arguments->stats_step, 1);
    XgStatus status = read_options(argc, argv, task, arguments);
    arguments->picture.frame_step = arguments->frame_step;
    arguments->picture.no_grid = session->no_grid;
    if (status == XG_OK && arguments->each && !session->pattern)
        status = set_pattern("-", task, arguments);
    arguments->batch |= arguments->each;
    if (status == XG_OK)
        status = check_together(arguments, task);
    arguments->batch |= arguments->json;
    find_idle_tool_option(&arguments->tools);
    return status;
}

static XgStatus add_generations(Script *script, mpz_t generations, Task *task)
{
    char *line = NULL;
    if (gmp_asprintf(&line, "go-to +%Zd", generations) < 0)
        return task_out_of_memory(task);
    mpz_set_ui(generations, 0);
    const XgStatus status = script_add_text(script, "-g", 0, line, task);
    free(line);
    return status;
}

XgStatus arguments_read_script(Arguments *arguments, Task *task)
{
    Script *script = &arguments->scripts.script;
    uint64_t line = 1; /* counts through every --do */
    XgStatus status = XG_OK;
    for (size_t i = 0; status == XG_OK && i < arguments->script_parts.count; i++) {
        const char *part = arguments->script_parts.items[i];
        if (part[0] == 's') {
            status = script_add_file(script, part + 1, task);
            continue;
        }
        status = script_add_text(script, "--do", line, part + 1, task);
        for (; part; part = strchr(part + 1, '\n'))
            line++;
    }
    if (status == XG_OK && !arguments->batch && script->count &&
        mpz_sgn(arguments->session.generations))
        status = add_generations(script, arguments->session.generations, task);
    return status;
}

void arguments_free(Arguments *arguments)
{
    mpz_clears(arguments->session.generations, arguments->frame_step, arguments->stats_step, NULL);
    strings_free(&arguments->session.host.plugin_files);
    strings_free(&arguments->session.host.plugin_dirs);
    strings_free(&arguments->outputs);
    strings_free(&arguments->patterns);
    strings_free(&arguments->script_parts);
    strings_free(&arguments->sends);
    script_free(&arguments->scripts.script);
    tool_calls_free(&arguments->tools);
}
