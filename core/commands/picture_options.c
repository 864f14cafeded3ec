#include "commands/picture_options.h"

#include "base/values.h"
#include "export/export.h"
#include <string.h>

static const char BLANKS[] = " \t";

/* Cuts off the next word, which is "" at the end. */
static char *take_word(char **text)
{
    char *word = *text;
    char *end = word + strcspn(word, BLANKS);
    *text = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

/* The file's name may hold blanks, so it runs up to the next option. */
static char *take_path(char **text)
{
    char *path = *text, *end = NULL;
    do {
        end = *text + strcspn(*text, BLANKS);
        *text = end + strspn(end, BLANKS);
    } while (**text && strncmp(*text, "--", 2) != 0);
    *end = '\0';
    return path;
}

static bool read_switch(const char *name, ImageRequest *request)
{
    if (strcmp(name, "whole") == 0)
        request->area = IMAGE_PATTERN;
    else if (strcmp(name, "no-caption") == 0)
        request->caption = false;
    else if (strcmp(name, "no-grid") == 0)
        request->no_grid = true;
    else if (strcmp(name, "by-age") == 0)
        request->by_age = true;
    else if (strcmp(name, "trails") == 0)
        request->trails = true;
    else if (strcmp(name, "follow") == 0)
        request->follow = true;
    else
        return false;
    return true;
}

static XgStatus read_count(const char *value, int64_t maximum, Task *task, uint32_t *count)
{
    int64_t number = 0;
    const XgStatus status = value_integer(value, 1, maximum, task, &number);
    *count = (uint32_t)number;
    return status;
}

static XgStatus read_value(const char *name, const char *value, Task *task, ImageRequest *request)
{
    if (strcmp(name, "region") == 0) {
        request->area = IMAGE_REGION;
        return value_region(value, task, &request->region);
    }
    if (strcmp(name, "cell-size") == 0)
        return read_count(value, EXPORT_MAX_CELL_SIZE, task, &request->cell_size);
    if (strcmp(name, "frames") == 0)
        return read_count(value, EXPORT_MAX_FRAMES, task, &request->frames);
    if (strcmp(name, "frame-delay") == 0)
        return read_count(value, EXPORT_MAX_DELAY_MS, task, &request->delay_ms);
    if (strcmp(name, "frame-step") == 0)
        request->frame_step = value;
    else if (strcmp(name, "format") == 0)
        request->format = value;
    else
        return task_fail(task, "a picture has no such option");
    return value[0] ? XG_OK : task_fail(task, "it needs a value");
}

XgStatus picture_options_read(char *text, Task *task, ImageRequest *request)
{
    while (*text) {
        if (strncmp(text, "--", 2) != 0) {
            if (request->path)
                return task_fail(task, "There is more than one file: %s and %s", request->path,
                                 take_path(&text));
            request->path = take_path(&text);
            continue;
        }
        char *value = take_word(&text) + 2;
        const char *name = strsep(&value, "=");
        if ((value || !read_switch(name, request)) &&
            read_value(name, value ? value : take_word(&text), task, request) != XG_OK)
            return task_fail(task, "--%.100s: %s", name, task->message);
    }
    /* The view has a scale of its own. */
    if (request->cell_size && request->area == IMAGE_VIEW)
        request->area = IMAGE_PATTERN;
    return request->path ? XG_OK : task_fail(task, "The picture needs a file's name");
}
