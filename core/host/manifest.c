#include "host/manifest.h"

#include "base/array.h"
#include "base/paths.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HEADING "xglider plugin manifest 1\n"

static bool read_listing(char *line, PluginListing *listing)
{
    listing->build_id = strsep(&line, "\t");
    const char *kind = strsep(&line, "\t");
    listing->name = strsep(&line, "\t");
    listing->extensions = strsep(&line, "\t");
    listing->signatures = strsep(&line, "\t");
    listing->offers = strsep(&line, "\t");
    for (XgKind known = 0; listing->offers && known <= XG_KIND_TOOL; known++) {
        listing->kind = known;
        if (strcmp(kind, plugin_kind_name(known)) == 0)
            return true;
    }
    return false;
}

static char *read_text(const char *folder)
{
    char *path = path_join(folder, "manifest");
    FILE *file = path ? fopen(path, "re") : NULL;
    free(path);
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    const bool read = getdelim(&text, &capacity, '\0', file) > 0;
    fclose(file);
    if (read && strncmp(text, HEADING, strlen(HEADING)) == 0)
        return text;
    free(text);
    return NULL;
}

void manifest_read(const char *folder, Manifest *manifest)
{
    *manifest = (Manifest){.text = read_text(folder)};
    char *rest = manifest->text ? manifest->text + strlen(HEADING) : NULL;
    /* A last line without its end may have been cut short. */
    for (char *line = strsep(&rest, "\n"); rest; line = strsep(&rest, "\n")) {
        PluginListing *listings = array_grow(manifest->listings, manifest->count, sizeof *listings);
        if (!listings)
            return;
        manifest->listings = listings;
        if (!read_listing(line, &listings[manifest->count]))
            return;
        manifest->count++;
    }
}

void manifest_free(Manifest *manifest)
{
    free(manifest->listings);
    free(manifest->text);
}

const PluginListing *manifest_find(const Manifest *manifest, const char *path)
{
    char id[BUILD_ID_SIZE] = "";
    if (manifest->count > 0)
        shared_object_build_id(path, id);
    for (size_t i = 0; id[0] && i < manifest->count; i++)
        if (strcmp(manifest->listings[i].build_id, id) == 0)
            return &manifest->listings[i];
    return NULL;
}

static void write_offers(const Plugin *plugin, FILE *stream)
{
    if (plugin->kind == XG_KIND_RULE)
        for (const XgKnownRule *known = plugin->rule.known; known && known->title; known++)
            fprintf(stream, "%s ", known->text);
    else if (plugin->kind == XG_KIND_TOOL)
        for (const XgCommand *command = plugin->tool.commands; command->name; command++)
            fprintf(stream, "%s ", command->name);
    else if (plugin->kind == XG_KIND_FORMAT)
        fprintf(stream, "%s %s", plugin->format.write ? OFFERS_WRITING : "",
                plugin->format.flags & XG_FORMAT_BINARY ? OFFERS_BINARY : "");
}

XgStatus manifest_write(char *const *paths, size_t count, FILE *stream, Task *task)
{
    fputs(HEADING, stream);
    for (size_t i = 0; i < count; i++) {
        Plugin plugin;
        if (plugin_open(paths[i], false, task, &plugin) != XG_OK)
            return XG_FAILED;
        char id[BUILD_ID_SIZE];
        shared_object_build_id(paths[i], id);
        fprintf(stream, "%s\t%s\t%s\t%s\t%s\t", id, plugin_kind_name(plugin.kind), plugin.name,
                plugin_extensions(&plugin), plugin_signatures(&plugin));
        write_offers(&plugin, stream);
        fputc('\n', stream);
        plugin_close(&plugin);
    }
    if (fflush(stream) != 0 || ferror(stream))
        return task_fail(task, "cannot write the manifest: %s", strerror(errno));
    return XG_OK;
}
