#include "x11/colors.h"

#include <limits.h>
#include <stdlib.h>

enum {
    MAP_SIZE = 256,
    WANTED_CELLS = 160, /* the rest of a shared colour map is left to other programs */
    FEWEST_CELLS = 20,
    CLOSE_ENOUGH = 3 * 24 * 24
};

/* With a colour map, cells are reserved in one request and given colours as these are met. If
 * the map is fixed or full, the colours that it has are used instead. */
struct Colors {
    XColor cells[MAP_SIZE];
    int count; /* cells that hold a colour */
    int reserved;
};

unsigned short color_channel(XgColor color, int index)
{
    return (unsigned short)((color >> (16 - 8 * index) & 0xff) * 0x101);
}

static void reserve_cells(const Server *server, Colors *colors)
{
    unsigned long pixels[WANTED_CELLS];
    for (int count = WANTED_CELLS; count >= FEWEST_CELLS && !colors->reserved; count /= 2)
        if (XAllocColorCells(server->display, server->colormap, False, NULL, 0, pixels,
                             (unsigned)count))
            colors->reserved = count;
    for (int i = 0; i < colors->reserved; i++)
        colors->cells[i].pixel = pixels[i];
}

static void read_map(const Server *server, Colors *colors)
{
    const int entries = server->visual->map_entries;
    colors->count = entries < MAP_SIZE ? entries : MAP_SIZE;
    for (int i = 0; i < colors->count; i++)
        colors->cells[i].pixel = (unsigned long)(i * entries / colors->count);
    XQueryColors(server->display, server->colormap, colors->cells, colors->count);
}

static bool has_channels(const Visual *visual)
{
    return visual->class == TrueColor || visual->class == DirectColor;
}

Colors *colors_new(const Server *server)
{
    Colors *colors = calloc(1, sizeof *colors);
    if (!colors || has_channels(server->visual))
        return colors;
    if (server->visual->class == PseudoColor)
        reserve_cells(server, colors);
    if (!colors->reserved)
        read_map(server, colors);
    return colors;
}

void colors_free(Colors *colors)
{
    free(colors);
}

void colors_forget(Colors *colors)
{
    if (colors->reserved)
        colors->count = 0;
}

static unsigned long scale_to_mask(unsigned short channel, unsigned long mask)
{
    const unsigned long unit = mask & -mask;
    return unit ? (channel * (mask / unit) + USHRT_MAX / 2) / USHRT_MAX * unit : 0;
}

static int distance(const XColor *a, const XColor *b)
{
    const int red = (a->red - b->red) / 256, green = (a->green - b->green) / 256;
    const int blue = (a->blue - b->blue) / 256;
    return red * red + green * green + blue * blue;
}

static unsigned long mapped_pixel(const Server *server, XColor wanted)
{
    Colors *colors = server->colors;
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < colors->count && least > 0; i++) {
        const int apart = distance(&colors->cells[i], &wanted);
        if (apart < least) {
            least = apart;
            nearest = i;
        }
    }
    /* When few colour map cells are left, one long ramp of shades must not take them all. */
    const int tolerance = colors->count < colors->reserved / 2 ? 0 : CLOSE_ENOUGH;
    if (least <= tolerance || colors->count >= colors->reserved)
        return colors->cells[nearest].pixel;
    wanted.pixel = colors->cells[colors->count].pixel;
    colors->cells[colors->count++] = wanted;
    XStoreColor(server->display, server->colormap, &wanted);
    return wanted.pixel;
}

unsigned long colors_pixel(const Server *server, XgColor color)
{
    const XColor wanted = {.red = color_channel(color, 0),
                           .green = color_channel(color, 1),
                           .blue = color_channel(color, 2),
                           .flags = DoRed | DoGreen | DoBlue};
    const Visual *visual = server->visual;
    if (!has_channels(visual))
        return mapped_pixel(server, wanted);
    return scale_to_mask(wanted.red, visual->red_mask) |
           scale_to_mask(wanted.green, visual->green_mask) |
           scale_to_mask(wanted.blue, visual->blue_mask);
}

void colors_use(const Server *server, XgColor color)
{
    XSetForeground(server->display, server->gc, colors_pixel(server, color));
}
