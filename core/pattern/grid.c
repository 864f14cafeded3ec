#include "pattern/grid.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 2000000000 };

/* By XgTopology. */
static const char letters[] = "?PTKCS";

/* One of a suffix's two sizes, as written: SIZE[*][+SHIFT]. */
typedef struct Side {
    int64_t size, shift;
    bool twisted;
} Side;

static XgStatus read_number(const char **text, Task *task, int64_t *number)
{
    if (**text == '\0')
        return task_fail(task, "a number is missing at the end");
    if (!isdigit((unsigned char)**text))
        return task_fail(task, "expected a number at \"%.20s\"", *text);
    for (*number = 0; isdigit((unsigned char)**text); ++*text) {
        *number = *number * 10 + (**text - '0');
        if (*number > MAX_SIDE)
            return task_fail(task, "a grid's sizes go up to %d", MAX_SIDE);
    }
    return XG_OK;
}

static XgStatus read_side(const char **text, Task *task, Side *side)
{
    XgStatus status = read_number(text, task, &side->size);
    if (status != XG_OK)
        return status;
    side->twisted = **text == '*';
    *text += side->twisted;
    if (**text != '+' && **text != '-')
        return XG_OK;
    bool negative = *(*text)++ == '-';
    status = read_number(text, task, &side->shift);
    if (negative)
        side->shift = -side->shift;
    return status;
}

/* As in Golly, a missing width is 0, and a missing height is the width. */
static XgStatus read_sides(const char *text, Task *task, Side *across, Side *down)
{
    const bool no_width = text[0] == ',' && text[1] != '\0';
    XgStatus status = no_width ? XG_OK : read_side(&text, task, across);
    down->size = across->size;
    if (status == XG_OK && *text == ',' && *++text != '\0')
        status = read_side(&text, task, down);
    if (status == XG_OK && *text != '\0')
        return task_fail(task, "unexpected \"%.20s\": a grid looks like :T64,48", text);
    return status;
}

/* What is wrong with these sides on this topology, or NULL. */
static const char *find_fault(XgTopology topology, Side across, Side down)
{
    bool shifted = across.shift != 0 || down.shift != 0;
    bool endless = across.size == 0 || down.size == 0;
    if ((across.twisted || down.twisted) && topology != XG_KLEIN_BOTTLE)
        return "only a Klein bottle (:K) takes a *";
    if (across.twisted && down.twisted)
        return "a Klein bottle has one *; with two twists it is a cross-surface (:C)";
    if (shifted && topology != XG_TORUS && topology != XG_KLEIN_BOTTLE)
        return "only a torus (:T) or a Klein bottle (:K) takes a shift";
    if (endless && topology != XG_TORUS && topology != XG_PLANE)
        return "only a torus (:T) or a plane (:P) may have a size of 0";
    if (shifted && endless)
        return "a grid with a size of 0 cannot be shifted";
    if (across.shift != 0 && down.shift != 0)
        return "only one pair of edges can be shifted";
    if (topology == XG_KLEIN_BOTTLE && (across.twisted ? down.shift : across.shift) != 0)
        return "a Klein bottle's shift goes after its *";
    if (topology == XG_SPHERE && across.size != down.size)
        return "a sphere is square, and takes one size";
    return NULL;
}

static int64_t wrap(int64_t value, int64_t size)
{
    int64_t rest = value % size;
    return rest < 0 ? rest + size : rest;
}

static int64_t effective_shift(XgTopology topology, Side side)
{
    int64_t shift = side.size == 0 ? 0 : wrap(side.shift, side.size);
    if (topology == XG_KLEIN_BOTTLE)
        return shift != 0 && side.size % 2 == 0;
    return shift;
}

static void set_edges(int64_t size, int64_t *first, int64_t *last)
{
    *first = size == 0 ? -XG_REACH : -(size / 2);
    *last = size == 0 ? XG_REACH : *first + size - 1;
}

XgStatus grid_parse(const char *text, Task *task, XgGrid *grid)
{
    XgTopology topology = XG_UNBOUNDED;
    Side across = {0};
    Side down = {0};
    if (*text != '\0') {
        const char *letter = strchr(letters + 1, toupper((unsigned char)*text));
        if (!letter)
            return task_fail(task,
                             "unknown grid \"%.20s\": begin it with P (plane), T (torus), "
                             "K (Klein bottle), C (cross-surface) or S (sphere)",
                             text);
        topology = (XgTopology)(letter - letters);
        XgStatus status = read_sides(text + 1, task, &across, &down);
        if (status != XG_OK)
            return status;
        const char *fault = find_fault(topology, across, down);
        if (fault)
            return task_fail(task, "%s", fault);
    }
    *grid = (XgGrid){
        .topology = across.size == 0 && down.size == 0 ? XG_UNBOUNDED : topology,
        .width = across.size,
        .height = down.size,
        .shift_x = effective_shift(topology, across),
        .shift_y = effective_shift(topology, down),
        .twist_x = across.twisted,
    };
    set_edges(grid->width, &grid->box.left, &grid->box.right);
    set_edges(grid->height, &grid->box.top, &grid->box.bottom);
    return XG_OK;
}

void grid_fit(XgGrid *grid, const XgRuleInfo *rule)
{
    const bool plain = grid->topology == XG_PLANE ||
                       (grid->topology == XG_TORUS && grid->shift_x == 0 && grid->shift_y == 0);
    if (!rule->fit_grid || !plain)
        return;
    int64_t width = grid->width, height = grid->height;
    rule->fit_grid(rule->self, &width, &height);
    grid->width = width > grid->width && width <= MAX_SIDE ? width : grid->width;
    grid->height = height > grid->height && height <= MAX_SIDE ? height : grid->height;
    set_edges(grid->width, &grid->box.left, &grid->box.right);
    set_edges(grid->height, &grid->box.top, &grid->box.bottom);
}

static char *format_side(char *text, Side side, bool backwards)
{
    enum { ROOM = GRID_SUFFIX_SIZE / 2 };
    int length = snprintf(text, ROOM, "%" PRId64 "%s", side.size, side.twisted ? "*" : "");
    if (side.shift != 0)
        length += snprintf(text + length, (size_t)(ROOM - length), "%+" PRId64,
                           backwards ? side.shift - side.size : side.shift);
    return text + length;
}

void grid_spell(const XgGrid *grid, bool negative_shift, char suffix[GRID_SUFFIX_SIZE])
{
    suffix[0] = '\0';
    if (grid->topology == XG_UNBOUNDED)
        return;
    bool klein = grid->topology == XG_KLEIN_BOTTLE;
    bool backwards = negative_shift && !klein;
    *suffix++ = ':';
    *suffix++ = letters[grid->topology];
    suffix =
        format_side(suffix, (Side){grid->width, grid->shift_x, klein && grid->twist_x}, backwards);
    if (grid->topology == XG_SPHERE)
        return;
    *suffix++ = ',';
    format_side(suffix, (Side){grid->height, grid->shift_y, klein && !grid->twist_x}, backwards);
}

void grid_format(const XgGrid *grid, char suffix[GRID_SUFFIX_SIZE])
{
    grid_spell(grid, false, suffix);
}

/* From here on, cells are counted from the grid's top-left corner. */

/* One direction of a grid, and what crossing the edges that run along it does to a position. */
typedef struct Axis {
    int64_t size, shift;
    bool mirrored;
} Axis;

/* The position after moving across the edge: `way` is -1 going up or left, and 1 otherwise. */
static int64_t cross_edge(Axis along, int64_t position, int way)
{
    if (along.mirrored)
        return wrap(along.size - 1 - position - along.shift, along.size);
    return wrap(position + way * along.shift, along.size);
}

/* The cell that is seen beyond a corner; `way_x` and `way_y` say which. */
static XgPoint corner_source(XgTopology topology, Axis across, Axis down, int way_x, int way_y)
{
    if (topology == XG_CROSS_SURFACE || topology == XG_SPHERE)
        return (XgPoint){way_x < 0 ? 0 : across.size - 1, way_y < 0 ? 0 : down.size - 1};
    return (XgPoint){cross_edge(across, way_x < 0 ? -1 : across.size, way_y),
                     cross_edge(down, way_y < 0 ? -1 : down.size, way_x)};
}

/* A grid with both sizes. */
static unsigned closed_images(const XgGrid *grid, int64_t x, int64_t y, XgPoint images[8])
{
    bool klein = grid->topology == XG_KLEIN_BOTTLE;
    bool both = grid->topology == XG_CROSS_SURFACE;
    bool sphere = grid->topology == XG_SPHERE;
    Axis across = {grid->width, grid->shift_x, both || (klein && grid->twist_x)};
    Axis down = {grid->height, grid->shift_y, both || (klein && !grid->twist_x)};
    unsigned count = 0;
    for (int way = -1; way <= 1; way += 2) {
        /* A cell on this side shows beyond the opposite one or, on a sphere, the adjacent one. */
        int beyond = sphere ? way : -way;
        int64_t outer_x = beyond < 0 ? -1 : across.size;
        int64_t outer_y = beyond < 0 ? -1 : down.size;
        if (x == (way < 0 ? 0 : across.size - 1))
            images[count++] =
                sphere ? (XgPoint){y, outer_y} : (XgPoint){outer_x, cross_edge(down, y, way)};
        if (y == (way < 0 ? 0 : down.size - 1))
            images[count++] =
                sphere ? (XgPoint){outer_x, x} : (XgPoint){cross_edge(across, x, way), outer_y};
        for (int way_y = -1; way_y <= 1; way_y += 2) {
            XgPoint source = corner_source(grid->topology, across, down, way, way_y);
            if (source.x == x && source.y == y)
                images[count++] = (XgPoint){way < 0 ? -1 : across.size, way_y < 0 ? -1 : down.size};
        }
    }
    return count;
}

/* A torus that is endless in one direction. Its coordinates are too large to renumber. */
static unsigned tube_images(const XgGrid *grid, int64_t x, int64_t y, XgPoint images[8])
{
    unsigned count = 0;
    if (grid->width != 0 && x == grid->box.left)
        images[count++] = (XgPoint){grid->box.right + 1, y};
    if (grid->width != 0 && x == grid->box.right)
        images[count++] = (XgPoint){grid->box.left - 1, y};
    if (grid->height != 0 && y == grid->box.top)
        images[count++] = (XgPoint){x, grid->box.bottom + 1};
    if (grid->height != 0 && y == grid->box.bottom)
        images[count++] = (XgPoint){x, grid->box.top - 1};
    return count;
}

unsigned grid_images(const XgGrid *grid, int64_t x, int64_t y, XgPoint images[8])
{
    XgBox box = grid->box;
    if (grid->topology == XG_UNBOUNDED || grid->topology == XG_PLANE)
        return 0;
    if (x != box.left && x != box.right && y != box.top && y != box.bottom)
        return 0;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom)
        return 0;
    if (grid->width == 0 || grid->height == 0)
        return tube_images(grid, x, y, images);
    unsigned count = closed_images(grid, x - box.left, y - box.top, images);
    for (unsigned i = 0; i < count; i++) {
        images[i].x += box.left;
        images[i].y += box.top;
    }
    return count;
}

/* How many times a position lies beyond the grid: negative going up or left, and 0 inside it. */
static int64_t crossings(int64_t position, int64_t size)
{
    return (position - wrap(position, size)) / size;
}

/* Like cross_edge, for any number of crossings. A mirror undoes itself. */
static int64_t cross_edges(Axis along, int64_t position, int64_t count)
{
    if (along.mirrored && count % 2 != 0)
        return cross_edge(along, position, 1);
    return wrap(along.mirrored ? position : position + count * along.shift, along.size);
}

/* The position inside that lies as far from the nearer edge. */
static int64_t reflect(int64_t position, int64_t size)
{
    return position < 0 ? -1 - position : position >= size ? 2 * size - 1 - position : position;
}

/* A grid with both sizes. Beyond a corner of a sphere or a cross-surface lies that corner again. */
static XgPoint closed_source(const XgGrid *grid, int64_t x, int64_t y)
{
    const bool klein = grid->topology == XG_KLEIN_BOTTLE;
    const bool both = grid->topology == XG_CROSS_SURFACE;
    const bool sphere = grid->topology == XG_SPHERE;
    const Axis across = {grid->width, grid->shift_x, both || (klein && grid->twist_x)};
    const Axis down = {grid->height, grid->shift_y, both || (klein && !grid->twist_x)};
    const int64_t times_x = crossings(x, across.size);
    const int64_t times_y = crossings(y, down.size);
    if ((both || sphere) && times_x != 0 && times_y != 0)
        return (XgPoint){reflect(x, across.size), reflect(y, down.size)};
    if (sphere)
        return (XgPoint){reflect(y, down.size), reflect(x, across.size)};
    return (XgPoint){cross_edges(across, x, times_y), cross_edges(down, y, times_x)};
}

bool grid_source(const XgGrid *grid, int64_t x, int64_t y, XgPoint *source)
{
    const XgBox box = grid->box;
    *source = (XgPoint){x, y};
    const bool beyond_x = grid->width != 0 && (x < box.left || x > box.right);
    const bool beyond_y = grid->height != 0 && (y < box.top || y > box.bottom);
    if (!beyond_x && !beyond_y)
        return true;
    if (grid->topology == XG_PLANE)
        return false;
    if (grid->height == 0) {
        source->x = box.left + wrap(x - box.left, grid->width);
    } else if (grid->width == 0) {
        source->y = box.top + wrap(y - box.top, grid->height);
    } else {
        const XgPoint inside = closed_source(grid, x - box.left, y - box.top);
        *source = (XgPoint){box.left + inside.x, box.top + inside.y};
    }
    return true;
}

XgStatus grid_check_range(const XgGrid *grid, unsigned range, Task *task)
{
    const bool cornered = grid->topology == XG_CROSS_SURFACE || grid->topology == XG_SPHERE;
    if (cornered && (grid->width < range || grid->height < range))
        return task_fail(task,
                         "a sphere or a cross-surface must be as wide and high as the "
                         "rule's range, %u",
                         range);
    return XG_OK;
}
