#include "x11/server.h"

#include "x11/colors.h"
#include <X11/Xresource.h>
#include <X11/extensions/Xrender.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { DEFAULT_DPI = 96, TYPICAL_REQUEST_BYTES = 28 };

static const char *const atom_names[ATOMS] = {
    [ATOM_WM_PROTOCOLS] = "WM_PROTOCOLS",
    [ATOM_WM_DELETE_WINDOW] = "WM_DELETE_WINDOW",
    [ATOM_NET_WM_NAME] = "_NET_WM_NAME",
    [ATOM_NET_WM_ICON] = "_NET_WM_ICON",
    [ATOM_NET_WM_PID] = "_NET_WM_PID",
    [ATOM_NET_SUPPORTED] = "_NET_SUPPORTED",
    [ATOM_NET_WM_STATE] = "_NET_WM_STATE",
    [ATOM_NET_WM_FULLSCREEN] = "_NET_WM_STATE_FULLSCREEN",
    [ATOM_STATE] = "_XGLIDER_STATE",
    [ATOM_CONTROLS] = "_XGLIDER_CONTROLS",
    [ATOM_RECEIPT] = "_XGLIDER_RECEIPT",
    [ATOM_PASTED] = "_XGLIDER_PASTED",
    [ATOM_DROPPED] = "_XGLIDER_DROPPED",
    [ATOM_CLIPBOARD] = "CLIPBOARD",
    [ATOM_CLIPBOARD_MANAGER] = "CLIPBOARD_MANAGER",
    [ATOM_SAVE_TARGETS] = "SAVE_TARGETS",
    [ATOM_TARGETS] = "TARGETS",
    [ATOM_TIMESTAMP] = "TIMESTAMP",
    [ATOM_MULTIPLE] = "MULTIPLE",
    [ATOM_INCR] = "INCR",
    [ATOM_TEXT] = "TEXT",
    [ATOM_UTF8_STRING] = "UTF8_STRING",
    [ATOM_PLAIN_UTF8] = "text/plain;charset=utf-8",
    [ATOM_URI_LIST] = "text/uri-list",
    [ATOM_XDND_AWARE] = "XdndAware",
    [ATOM_XDND_ENTER] = "XdndEnter",
    [ATOM_XDND_POSITION] = "XdndPosition",
    [ATOM_XDND_STATUS] = "XdndStatus",
    [ATOM_XDND_DROP] = "XdndDrop",
    [ATOM_XDND_FINISHED] = "XdndFinished",
    [ATOM_XDND_SELECTION] = "XdndSelection",
    [ATOM_XDND_TYPE_LIST] = "XdndTypeList",
    [ATOM_XDND_ACTION_COPY] = "XdndActionCopy",
};

/* Errors are routine: a requestor has gone, ssh forbids a request, shared memory is elsewhere. */
static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display;
    (void)error;
    return 0;
}

/* Silences Xlib's own message. The exit handler runs next. */
static int ignore_io_error(Display *display)
{
    (void)display;
    return 0;
}

static XgStatus explain_no_display(const char *name, Task *task)
{
    const char *tried = XDisplayName(name);
    const char *advice = "use --batch to run without a window, or log in with ssh -X";
    if (!*tried)
        return task_fail(task, "there is no display (DISPLAY is not set): %s", advice);
    return task_fail(task, "cannot open the display %s: %s", tried, advice);
}

static bool is_local(Display *display)
{
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    return getsockname(ConnectionNumber(display), (struct sockaddr *)&address, &size) == 0 &&
           address.ss_family == AF_UNIX;
}

static bool has_render(const Server *server)
{
    int major = 0, minor = 0;
    return server->visual->class == TrueColor &&
           XRenderQueryVersion(server->display, &major, &minor) && (major > 0 || minor >= 6) &&
           XRenderFindVisualFormat(server->display, server->visual);
}

static double read_dpi(Display *display)
{
    const char *resources = XResourceManagerString(display);
    if (!resources)
        return DEFAULT_DPI;
    XrmInitialize();
    XrmDatabase database = XrmGetStringDatabase(resources);
    char *type = NULL;
    XrmValue value = {0};
    double dpi = 0;
    if (XrmGetResource(database, "Xft.dpi", "Xft.Dpi", &type, &value) && value.addr)
        dpi = strtod(value.addr, NULL);
    XrmDestroyDatabase(database);
    return dpi >= 30 && dpi <= 1000 ? dpi : DEFAULT_DPI;
}

static void create_gcs(Server *server)
{
    XGCValues values = {.graphics_exposures = False, .foreground = 1, .background = 0};
    const unsigned long mask = GCGraphicsExposures | GCForeground | GCBackground;
    Pixmap pixmap = server_pixmap(server, 1, 1, server->depth);
    server->gc = XCreateGC(server->display, pixmap, mask, &values);
    server_free_pixmap(server, &pixmap);
    pixmap = server_pixmap(server, 1, 1, 1);
    server->bitmap_gc = XCreateGC(server->display, pixmap, mask, &values);
    server_free_pixmap(server, &pixmap);
}

XgStatus server_open(Server *server, const char *name, XIOErrorExitHandler lost, void *user,
                     Task *task)
{
    XSetErrorHandler(ignore_error);
    Display *display = XOpenDisplay(name);
    if (!display)
        return explain_no_display(name, task);
    *server = (Server){
        .display = display,
        .root = DefaultRootWindow(display),
        .visual = DefaultVisual(display, DefaultScreen(display)),
        .colormap = DefaultColormap(display, DefaultScreen(display)),
        .depth = (unsigned)DefaultDepth(display, DefaultScreen(display)),
        .dpi = read_dpi(display),
        .local = is_local(display),
    };
    XSetIOErrorHandler(ignore_io_error);
    XSetIOErrorExitHandler(display, lost, user);

    const double start = clock_now();
    XInternAtoms(display, (char **)atom_names, ATOMS, False, server->atoms);
    server->round_trip = clock_now() - start;
    server->render = has_render(server);
    create_gcs(server);
    server->colors = colors_new(server);
    return server->gc && server->bitmap_gc && server->colors ? XG_OK : task_out_of_memory(task);
}

void server_close(Server *server)
{
    if (!server->display)
        return;
    colors_free(server->colors);
    server->colors = NULL;
    if (server->gc)
        XFreeGC(server->display, server->gc);
    if (server->bitmap_gc)
        XFreeGC(server->display, server->bitmap_gc);
    XCloseDisplay(server->display);
    server->display = NULL;
}

uint64_t server_bytes(const Server *server)
{
    return server->payload + (uint64_t)NextRequest(server->display) * TYPICAL_REQUEST_BYTES;
}

Pixmap server_pixmap(const Server *server, int width, int height, unsigned depth)
{
    return XCreatePixmap(server->display, server->root, (unsigned)width, (unsigned)height, depth);
}

void server_free_pixmap(const Server *server, Pixmap *pixmap)
{
    if (*pixmap != None)
        XFreePixmap(server->display, *pixmap);
    *pixmap = None;
}

void server_fill(const Server *server, Drawable target, GC gc, Rect box)
{
    if (box.width > 0 && box.height > 0)
        XFillRectangle(server->display, target, gc, box.x, box.y, (unsigned)box.width,
                       (unsigned)box.height);
}

void server_copy(const Server *server, Drawable source, Drawable target, Rect from, int x, int y)
{
    if (from.width > 0 && from.height > 0)
        XCopyArea(server->display, source, target, server->gc, from.x, from.y, (unsigned)from.width,
                  (unsigned)from.height, x, y);
}

void server_put_bits(Server *server, Drawable target, GC gc, const Bits *bits, int x, int y)
{
    XImage image = {
        .width = bits->width,
        .height = bits->height,
        .format = XYBitmap,
        .data = (char *)bits->data,
        .byte_order = LSBFirst,
        .bitmap_unit = 8,
        .bitmap_bit_order = LSBFirst,
        .bitmap_pad = 8,
        .depth = 1,
        .bytes_per_line = bits->stride,
        .bits_per_pixel = 1,
    };
    if (!XInitImage(&image))
        return;
    XPutImage(server->display, target, gc, &image, 0, 0, x, y, (unsigned)bits->width,
              (unsigned)bits->height);
    server->payload += (uint64_t)bits->stride * (uint64_t)bits->height;
}

Pixmap server_bitmap(Server *server, const Bits *bits)
{
    Pixmap bitmap = server_pixmap(server, bits->width, bits->height, 1);
    server_put_bits(server, bitmap, server->bitmap_gc, bits, 0, 0);
    return bitmap;
}

void server_stipple(const Server *server, Drawable target, Pixmap bitmap, int x, int y, Rect box)
{
    XGCValues values = {
        .fill_style = FillStippled, .stipple = bitmap, .ts_x_origin = x, .ts_y_origin = y};
    XChangeGC(server->display, server->gc,
              GCFillStyle | GCStipple | GCTileStipXOrigin | GCTileStipYOrigin, &values);
    server_fill(server, target, server->gc, box);
    XSetFillStyle(server->display, server->gc, FillSolid);
}

bool server_read(const Server *server, Window window, Atom name, size_t offset, size_t most,
                 bool consume, Property *property)
{
    unsigned long count = 0, left = 0;
    *property = (Property){0};
    if (XGetWindowProperty(server->display, window, name, (long)(offset / 4), (long)(most / 4),
                           consume, AnyPropertyType, &property->type, &property->format, &count,
                           &left, &property->data) != Success)
        return false;
    property->count = count;
    property->bytes_left = left;
    return property->type != None && property->data;
}
