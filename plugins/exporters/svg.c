/* SVG for figures: the picture's pixels as rectangles, gathered into paths by colour.
 *
 * A run of equal pixels grows downwards for as long as each row has the same run. Palette entry 0
 * is one rectangle behind all others. A row that is all one colour, such as a grid line, is drawn
 * last, over the rest, so that it does not cut the lines and cells that cross it into pieces. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xglider/exporter.h>

enum { PATH_SIZE = 16384, LONGEST_RECTANGLE = 80 }; /* bytes of path data */

typedef struct Rectangle {
    uint32_t x, y, width;
    uint8_t ink;
} Rectangle;

/* Path data that has not been written yet. Each rectangle is placed relative to the last. */
typedef struct Path {
    char data[PATH_SIZE];
    size_t size;
    int64_t x, y;
} Path;

typedef struct Writer {
    XgHost *host;
    XgOutput *output;
    XgPicture *picture;
    Path *paths;            /* one for each colour */
    Rectangle *open, *next; /* those that reach the last row, from left to right; and a spare */
    size_t open_count;
    uint32_t bottom; /* of the open rectangles */
    uint8_t *lines;  /* for each row that is all one ink, that ink; else 0 */
} Writer;

static void write_path(Writer *writer, unsigned ink)
{
    Path *path = &writer->paths[ink];
    if (path->size > 0)
        writer->host->print(writer->output, "<path fill=\"#%06" PRIx32 "\" d=\"%s\"/>\n",
                            writer->picture->palette[ink], path->data);
    path->size = 0;
    path->x = path->y = 0;
}

static void write_paths(Writer *writer)
{
    for (unsigned ink = 0; ink < writer->picture->colors; ink++)
        write_path(writer, ink);
}

static void add_rectangle(Writer *writer, Rectangle box, uint32_t bottom)
{
    Path *path = &writer->paths[box.ink];
    if (path->size > PATH_SIZE - LONGEST_RECTANGLE)
        write_path(writer, box.ink);
    path->size +=
        (size_t)snprintf(path->data + path->size, LONGEST_RECTANGLE,
                         "m%" PRId64 " %" PRId64 "h%" PRIu32 "v%" PRIu32 "h-%" PRIu32 "z",
                         box.x - path->x, box.y - path->y, box.width, bottom - box.y, box.width);
    path->x = box.x;
    path->y = box.y;
}

static uint32_t run_length(const uint8_t *row, uint32_t x, uint32_t width)
{
    uint32_t end = x + 1;
    while (end < width && row[end] == row[x])
        end++;
    return end - x;
}

/* Extends the open rectangles that this row continues, ends the others, and opens new ones. */
static void add_row(Writer *writer, const uint8_t *row, uint32_t y)
{
    Rectangle *const old = writer->open;
    const uint32_t width = writer->picture->width;
    size_t seen = 0, count = 0;
    for (uint32_t x = 0; x < width;) {
        Rectangle run = {x, y, run_length(row, x, width), row[x]};
        x += run.width;
        for (; seen < writer->open_count && old[seen].x < x; seen++)
            if (old[seen].x == run.x && old[seen].width == run.width && old[seen].ink == run.ink)
                run.y = old[seen].y;
            else
                add_rectangle(writer, old[seen], writer->bottom);
        if (run.ink != 0)
            writer->next[count++] = run;
    }
    writer->open = writer->next;
    writer->next = old;
    writer->open_count = count;
    writer->bottom = y + 1;
}

static void write_lines(Writer *writer)
{
    const XgPicture *picture = writer->picture;
    for (uint32_t y = 0, end; y < picture->height; y = end) {
        end = y + run_length(writer->lines, y, picture->height);
        if (writer->lines[y] != 0)
            add_rectangle(writer, (Rectangle){0, y, picture->width, writer->lines[y]}, end);
    }
    write_paths(writer);
}

/* An output's first failure sticks and the host reports it, so writes need no checks. */
static XgStatus write_document(Writer *writer)
{
    XgPicture *picture = writer->picture;
    const uint32_t width = picture->width, height = picture->height;
    writer->host->print(
        writer->output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRIu32 "\" height=\"%" PRIu32
        "\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" shape-rendering=\"crispEdges\">\n"
        "<rect width=\"%" PRIu32 "\" height=\"%" PRIu32 "\" fill=\"#%06" PRIx32 "\"/>\n",
        width, height, width, height, width, height, picture->palette[0]);
    for (uint32_t y = 0; y < height; y++) {
        const uint8_t *row = NULL;
        const XgStatus status = picture->next_row(picture, &row);
        if (status != XG_OK)
            return status;
        if (row[0] != 0 && run_length(row, 0, width) == width)
            writer->lines[y] = row[0];
        else
            add_row(writer, row, y);
    }
    for (size_t i = 0; i < writer->open_count; i++)
        add_rectangle(writer, writer->open[i], writer->bottom);
    write_paths(writer);
    write_lines(writer);
    return writer->host->print(writer->output, "</svg>\n");
}

static XgStatus write_svg(XgHost *host, XgPicture *picture, XgOutput *output)
{
    Writer writer = {.host = host,
                     .output = output,
                     .picture = picture,
                     .paths = calloc(picture->colors, sizeof *writer.paths),
                     .open = calloc(picture->width, sizeof *writer.open),
                     .next = calloc(picture->width, sizeof *writer.next),
                     .lines = calloc(picture->height, 1)};
    const bool allocated = writer.paths && writer.open && writer.next && writer.lines;
    const XgStatus status = allocated ? write_document(&writer) : XG_FULL;
    free(writer.paths);
    free(writer.open);
    free(writer.next);
    free(writer.lines);
    return status;
}

static const XgExporterPlugin plugin = {
    .name = "svg",
    .description = "SVG figures, which stay sharp at any size",
    .extensions = "svg",
    .write = write_svg,
};

XG_REGISTER_EXPORTER(plugin);
