#include "x11/canvas.h"

#include "x11/area.h"
#include "x11/colors.h"

enum { FIXED_ONE = 1 << 16, GRID_TILE_PIXELS = 256 };

void canvas_open(Canvas *canvas, Server *server, Pixmap source, int width, int height)
{
    *canvas = (Canvas){.server = server, .width = width, .height = height, .source = source};
    canvas->pixmap = server_pixmap(server, width, height, server->depth);
    if (!server->render)
        return;
    const XRenderPictFormat *format = XRenderFindVisualFormat(server->display, server->visual);
    canvas->source_picture = XRenderCreatePicture(server->display, source, format, 0, NULL);
    canvas->picture = XRenderCreatePicture(server->display, canvas->pixmap, format, 0, NULL);
}

void canvas_close(Canvas *canvas)
{
    const Server *server = canvas->server;
    if (!server)
        return;
    if (canvas->picture != None) {
        XRenderFreePicture(server->display, canvas->picture);
        XRenderFreePicture(server->display, canvas->source_picture);
    }
    server_free_pixmap(server, &canvas->pixmap);
    server_free_pixmap(server, &canvas->widened);
    server_free_pixmap(server, &canvas->grid.tile);
    server_free_pixmap(server, &canvas->bold_grid.tile);
    *canvas = (Canvas){0};
}

/* Servers have fast code for a plain factor, but 1/scale is rounded to 16 bits and the error
 * grows with each pixel. So the work is done in tiles too small for it to move an edge. */
static void enlarge_by_render(const Canvas *canvas, Rect blocks, int scale)
{
    Display *display = canvas->server->display;
    const int side = FIXED_ONE / 2 / (scale * scale);
    const XFixed factor = (FIXED_ONE + scale / 2) / scale;
    for (int y = blocks.y; y < blocks.y + blocks.height; y += side) {
        for (int x = blocks.x; x < blocks.x + blocks.width; x += side) {
            XTransform transform = {
                {{factor, 0, x * FIXED_ONE}, {0, factor, y * FIXED_ONE}, {0, 0, FIXED_ONE}}};
            const Rect tile = area_scaled(area_common((Rect){x, y, side, side}, blocks), scale);
            XRenderSetPictureTransform(display, canvas->source_picture, &transform);
            XRenderComposite(display, PictOpSrc, canvas->source_picture, None, canvas->picture, 0,
                             0, 0, 0, tile.x, tile.y, (unsigned)tile.width, (unsigned)tile.height);
        }
    }
}

/* Enlarges in one direction, where (dx, dy) is (1, 0) or (0, 1). Each line is copied to its new
 * place among zeros, and then all of them are smeared at once, doubling in width each time. */
static void stretch(const Server *server, Pixmap source, Pixmap target, Rect from, int scale,
                    int dx, int dy)
{
    const int scale_x = dx ? scale : 1, scale_y = dy ? scale : 1;
    const Rect to = {from.x * scale_x, from.y * scale_y, from.width * scale_x,
                     from.height * scale_y};
    XSetForeground(server->display, server->gc, 0);
    server_fill(server, target, server->gc, to);
    const Rect first = {from.x, from.y, dx ? 1 : from.width, dy ? 1 : from.height};
    for (int i = 0; i < (dx ? from.width : from.height); i++) {
        const Rect line = area_moved(first, i * dx, i * dy);
        server_copy(server, source, target, line, line.x * scale_x, line.y * scale_y);
    }
    XSetFunction(server->display, server->gc, GXor);
    for (int filled = 1; filled < scale; filled *= 2) {
        const int shift = MIN(filled, scale - filled);
        const Rect part = {to.x, to.y, to.width - shift * dx, to.height - shift * dy};
        server_copy(server, target, target, part, to.x + shift * dx, to.y + shift * dy);
    }
    XSetFunction(server->display, server->gc, GXcopy);
}

static void enlarge_by_copying(Canvas *canvas, Rect blocks, int scale)
{
    const Server *server = canvas->server;
    if (canvas->widened == None)
        canvas->widened = server_pixmap(server, canvas->width, canvas->height / 2, server->depth);
    stretch(server, canvas->source, canvas->widened, blocks, scale, 1, 0);
    const Rect widened = {blocks.x * scale, blocks.y, blocks.width * scale, blocks.height};
    stretch(server, canvas->widened, canvas->pixmap, widened, scale, 0, 1);
}

void canvas_enlarge(Canvas *canvas, Rect blocks, int scale)
{
    if (scale == 1)
        server_copy(canvas->server, canvas->source, canvas->pixmap, blocks, blocks.x, blocks.y);
    else if (canvas->picture != None)
        enlarge_by_render(canvas, blocks, scale);
    else
        enlarge_by_copying(canvas, blocks, scale);
}

/* The tile holds many lines, since servers repeat a small one slowly. */
static Pixmap ruled_tile(const Server *server, Ruling *ruling, int spacing)
{
    if (ruling->spacing == spacing)
        return ruling->tile;
    const int side = MAX(1, GRID_TILE_PIXELS / spacing) * spacing;
    server_free_pixmap(server, &ruling->tile);
    *ruling = (Ruling){server_pixmap(server, side, side, 1), spacing};
    XSetForeground(server->display, server->bitmap_gc, 0);
    server_fill(server, ruling->tile, server->bitmap_gc, (Rect){0, 0, side, side});
    XSetForeground(server->display, server->bitmap_gc, 1);
    for (int at = spacing - 1; at < side; at += spacing) {
        server_fill(server, ruling->tile, server->bitmap_gc, (Rect){at, 0, 1, side});
        server_fill(server, ruling->tile, server->bitmap_gc, (Rect){0, at, side, 1});
    }
    return ruling->tile;
}

void canvas_rule(Canvas *canvas, Rect blocks, int scale, XgColor color)
{
    const Pixmap tile = ruled_tile(canvas->server, &canvas->grid, scale);
    colors_use(canvas->server, color);
    server_stipple(canvas->server, canvas->pixmap, tile, 0, 0, area_scaled(blocks, scale));
}

void canvas_rule_boldly(Canvas *canvas, Rect blocks, int scale, XgPoint corner, XgColor color)
{
    const Pixmap tile = ruled_tile(canvas->server, &canvas->bold_grid, scale * BOLD_LINE_CELLS);
    colors_use(canvas->server, color);
    server_stipple(canvas->server, canvas->pixmap, tile, -scale * (int)(corner.x % BOLD_LINE_CELLS),
                   -scale * (int)(corner.y % BOLD_LINE_CELLS), area_scaled(blocks, scale));
}
