/* GMP declares its output functions only if this comes first. */
#include <stdio.h>

#include "cli/summary.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* Names, paths and descriptions come from files, and are kept from being terminal escapes. */
static void print_text(FILE *stream, const char *before, const char *text, bool json)
{
    char printable[PATH_MAX];
    snprintf(printable, sizeof printable, "%s", text);
    make_printable(printable);
    fprintf(stream, "%s%s", before, json ? "\"" : "");
    for (const char *next = printable; *next; next++) {
        if (json && (*next == '"' || *next == '\\'))
            fputc('\\', stream);
        fputc(*next, stream);
    }
    fputs(json ? "\"" : "", stream);
}

static void print_json(FILE *stream, const Pattern *pattern, const char *engine)
{
    mpz_t width;
    mpz_t height;
    mpz_inits(width, height, NULL);
    extent_size(&pattern->extent, width, height);
    const mpz_srcptr numbers[] = {pattern->generation,
                                  pattern->population,
                                  pattern->extent.left,
                                  pattern->extent.top,
                                  width,
                                  height};
    const char *const before[] = {
        "{\"generation\":", ",\"population\":", ",\"box\":[", ",", ",", ","};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        fputs(before[i], stream);
        mpz_out_str(stream, 10, numbers[i]);
    }
    mpz_clears(width, height, NULL);
    print_text(stream, "],\"rule\":", pattern->rule->name, true);
    print_text(stream, ",\"engine\":", engine, true);
}

static void print_identity(FILE *stream, const Identity *identity, bool json)
{
    print_text(stream, json ? ",\"type\":" : " type=", behaviour_name(identity->behaviour), json);
    fprintf(stream, json ? ",\"period\":%" PRIu64 : " period=%" PRIu64, identity->period);
    fprintf(stream,
            json ? ",\"displacement\":[%" PRId64 ",%" PRId64 "]"
                 : " displacement=%" PRId64 ",%" PRId64,
            identity->dx, identity->dy);
    print_text(stream, json ? ",\"apgcode\":" : " apgcode=", identity->apgcode, json);
    char speed[VELOCITY_TEXT_SIZE];
    identity_speed(identity, speed);
    print_text(stream, json ? ",\"speed\":" : " speed=", speed, json);
    fprintf(stream, json ? ",\"after\":%" PRIu64 : " after=%" PRIu64, identity->after);
}

XgStatus summary_print(FILE *stream, const Pattern *pattern, const char *engine,
                       const Identity *identity, bool json, Task *task)
{
    if (json) {
        print_json(stream, pattern, engine);
    } else {
        char *line = pattern_summary(pattern, engine);
        if (!line)
            return task_out_of_memory(task);
        fputs(line, stream);
        free(line);
    }
    if (identity)
        print_identity(stream, identity, json);
    if (pattern->rule->has_marks) {
        fputs(json ? ",\"live\":" : " live=", stream);
        mpz_out_str(stream, 10, pattern->live);
    }
    fputs(json ? "}\n" : "\n", stream);
    return XG_OK;
}

static void print_plugin(FILE *stream, const Plugin *plugin, bool json)
{
    print_text(stream, json ? "{\"kind\":" : "", plugin_kind_name(plugin->kind), json);
    print_text(stream, json ? ",\"name\":" : "\t", plugin->name, json);
    print_text(stream, json ? ",\"path\":" : "\t", plugin->path, json);
    print_text(stream, json ? ",\"description\":" : "\t", plugin->description, json);
    fputs(json ? "}" : "\n", stream);
}

void summary_print_plugins(FILE *stream, const Host *host, bool json)
{
    size_t printed = 0;
    fputs(json ? "[" : "", stream);
    for (XgKind kind = XG_KIND_ENGINE; kind <= XG_KIND_EXPORTER; kind++) {
        for (size_t i = 0; i < host->plugin_count; i++) {
            if (host->plugins[i].kind != kind)
                continue;
            fputs(json && printed++ ? ",\n" : "", stream);
            print_plugin(stream, &host->plugins[i], json);
        }
    }
    fputs(json ? "]\n" : "", stream);
}
