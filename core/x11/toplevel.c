#include "x11/toplevel.h"

#include "x11/area.h"
#include "x11/icon.h"
#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <X11/cursorfont.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { XDND_VERSION = 5 };

static const long event_mask = KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask |
                               PointerMotionMask | LeaveWindowMask | StructureNotifyMask |
                               PropertyChangeMask;

bool toplevel_geometry_valid(const char *geometry)
{
    int x = 0, y = 0;
    unsigned width = 1, height = 1;
    return XParseGeometry(geometry, &x, &y, &width, &height) != NoValue && width > 0 &&
           height > 0 && width <= SERVER_MAX_SIDE && height <= SERVER_MAX_SIDE &&
           x >= -SERVER_MAX_SIDE && x <= SERVER_MAX_SIDE && y >= -SERVER_MAX_SIDE &&
           y <= SERVER_MAX_SIDE;
}

Rect toplevel_geometry_size(const char *geometry, Rect otherwise)
{
    int x = 0, y = 0;
    unsigned width = (unsigned)otherwise.width, height = (unsigned)otherwise.height;
    if (geometry)
        XParseGeometry(geometry, &x, &y, &width, &height);
    return (Rect){0, 0, (int)width, (int)height};
}

static Rect place(Toplevel *toplevel, const char *geometry, Rect preferred)
{
    Screen *screen = DefaultScreenOfDisplay(toplevel->server->display);
    int x = 0, y = 0;
    unsigned width = (unsigned)MIN(preferred.width, WidthOfScreen(screen));
    unsigned height = (unsigned)MIN(preferred.height, HeightOfScreen(screen));
    const int given = geometry ? XParseGeometry(geometry, &x, &y, &width, &height) : NoValue;
    if (given & XNegative)
        x += WidthOfScreen(screen) - (int)width;
    if (given & YNegative)
        y += HeightOfScreen(screen) - (int)height;
    static const int gravities[2][2] = {{NorthWestGravity, NorthEastGravity},
                                        {SouthWestGravity, SouthEastGravity}};
    toplevel->gravity = gravities[(given & YNegative) != 0][(given & XNegative) != 0];
    toplevel->placement = (given & (WidthValue | HeightValue) ? USSize : PSize) |
                          (given & (XValue | YValue) ? USPosition : 0);
    return (Rect){x, y, (int)width, (int)height};
}

static void set_text(const Toplevel *toplevel, Atom property, Atom type, const char *text)
{
    const size_t size = strlen(text);
    XChangeProperty(toplevel->server->display, toplevel->window, property, type, 8, PropModeReplace,
                    (const unsigned char *)text, (int)size);
    toplevel->server->payload += size;
}

static void set_number(const Toplevel *toplevel, AtomName property, Atom type, long number)
{
    XChangeProperty(toplevel->server->display, toplevel->window, toplevel->server->atoms[property],
                    type, 32, PropModeReplace, (const unsigned char *)&number, 1);
}

static void introduce(const Toplevel *toplevel)
{
    Server *server = toplevel->server;
    char name[] = "xglider", class_name[] = "XGlider", host[256] = "";
    XSetClassHint(server->display, toplevel->window, &(XClassHint){name, class_name});
    set_text(toplevel, XA_WM_ICON_NAME, XA_STRING, name);
    if (gethostname(host, sizeof host - 1) == 0) {
        set_text(toplevel, XA_WM_CLIENT_MACHINE, XA_STRING, host);
        set_number(toplevel, ATOM_NET_WM_PID, XA_CARDINAL, getpid());
    }
    set_number(toplevel, ATOM_WM_PROTOCOLS, XA_ATOM, (long)server->atoms[ATOM_WM_DELETE_WINDOW]);
    set_number(toplevel, ATOM_XDND_AWARE, XA_ATOM, XDND_VERSION);
    XWMHints hints = {.flags = InputHint | StateHint | IconPixmapHint,
                      .input = True,
                      .initial_state = NormalState,
                      .icon_pixmap = icon_bitmap(server)};
    XSetWMHints(server->display, toplevel->window, &hints);
    icon_set(server, toplevel->window);
}

void toplevel_open(Toplevel *toplevel, Server *server, const char *geometry, Rect smallest,
                   Rect preferred)
{
    *toplevel = (Toplevel){.server = server};
    const Rect box = place(toplevel, geometry, preferred);
    XSetWindowAttributes attributes = {.event_mask = event_mask, .bit_gravity = NorthWestGravity};
    toplevel->window = XCreateWindow(
        server->display, server->root, box.x, box.y, (unsigned)box.width, (unsigned)box.height, 0,
        CopyFromParent, InputOutput, CopyFromParent, CWEventMask | CWBitGravity, &attributes);
    toplevel->width = box.width;
    toplevel->height = box.height;
    introduce(toplevel);
    toplevel_set_smallest(toplevel, smallest);
}

void toplevel_close(Toplevel *toplevel)
{
    free(toplevel->title);
    free(toplevel->state);
    free(toplevel->controls);
    *toplevel = (Toplevel){0};
}

void toplevel_set_smallest(const Toplevel *toplevel, Rect smallest)
{
    XSizeHints hints = {.flags = toplevel->placement | PMinSize | PWinGravity,
                        .width = toplevel->width,
                        .height = toplevel->height,
                        .min_width = smallest.width,
                        .min_height = smallest.height,
                        .win_gravity = toplevel->gravity};
    XSetWMNormalHints(toplevel->server->display, toplevel->window, &hints);
}

/* Keeps a copy, and returns whether it differs from the one before. */
static bool remember(char **last, const char *text)
{
    if (!text || (*last && strcmp(*last, text) == 0))
        return false;
    free(*last);
    *last = strdup(text);
    return true;
}

void toplevel_set_title(Toplevel *toplevel, const char *title)
{
    if (!remember(&toplevel->title, title))
        return;
    const Atom *atoms = toplevel->server->atoms;
    set_text(toplevel, atoms[ATOM_NET_WM_NAME], atoms[ATOM_UTF8_STRING], title);
    /* For older window managers, with a dash in place of each character beyond ASCII. */
    char plain[256];
    size_t size = 0;
    for (const uint8_t *next = (const uint8_t *)title; *next && size < sizeof plain - 1; next++)
        if (*next < 0x80 || *next >= 0xc0)
            plain[size++] = (char)(*next < 0x80 ? *next : '-');
    plain[size] = '\0';
    set_text(toplevel, XA_WM_NAME, XA_STRING, plain);
}

void toplevel_set_pointer(Toplevel *toplevel, Pointer pointer)
{
    static const unsigned shapes[POINTERS] = {[POINTER_ARROW] = XC_left_ptr,
                                              [POINTER_DRAW] = XC_pencil,
                                              [POINTER_SELECT] = XC_crosshair,
                                              [POINTER_MOVE] = XC_fleur,
                                              [POINTER_TEXT] = XC_xterm};
    Display *display = toplevel->server->display;
    if (toplevel->cursors[pointer] == None)
        toplevel->cursors[pointer] = XCreateFontCursor(display, shapes[pointer]);
    if (toplevel->cursor != toplevel->cursors[pointer])
        XDefineCursor(display, toplevel->window, toplevel->cursors[pointer]);
    toplevel->cursor = toplevel->cursors[pointer];
}

bool toplevel_publish(Toplevel *toplevel, const Scene *scene, bool drawn)
{
    const Atom *atoms = toplevel->server->atoms;
    const bool new_controls = remember(&toplevel->controls, scene->controls);
    if (new_controls)
        set_text(toplevel, atoms[ATOM_CONTROLS], XA_STRING, scene->controls);
    if (!remember(&toplevel->state, scene->state) && !new_controls && !drawn)
        return false;
    set_text(toplevel, atoms[ATOM_STATE], XA_STRING, scene->state ? scene->state : "");
    return true;
}

void toplevel_ask_receipt(const Toplevel *toplevel)
{
    set_text(toplevel, toplevel->server->atoms[ATOM_RECEIPT], XA_STRING, "");
}

void toplevel_claim_focus(const Toplevel *toplevel)
{
    if (toplevel->framed)
        return;
    Window focus = None;
    int revert = 0;
    XGetInputFocus(toplevel->server->display, &focus, &revert);
    if (focus == None || focus == PointerRoot)
        XSetInputFocus(toplevel->server->display, toplevel->window, RevertToPointerRoot,
                       CurrentTime);
}
