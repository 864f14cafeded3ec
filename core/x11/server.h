/* The connection to the X server, and what that server can do. */
#ifndef CORE_X11_SERVER_H
#define CORE_X11_SERVER_H

#include "base/task.h"
#include "render/view.h"
#include <X11/Xlib.h>

/* Coordinates are 16 bits wide in the protocol, and wrap without complaint. */
enum { SERVER_MAX_SIDE = 16384 };

typedef enum AtomName {
    ATOM_WM_PROTOCOLS,
    ATOM_WM_DELETE_WINDOW,
    ATOM_NET_WM_NAME,
    ATOM_NET_WM_ICON,
    ATOM_NET_WM_PID,
    ATOM_NET_SUPPORTED,
    ATOM_NET_WM_STATE,
    ATOM_NET_WM_FULLSCREEN,
    ATOM_STATE,
    ATOM_CONTROLS,
    ATOM_RECEIPT,
    ATOM_PASTED,
    ATOM_DROPPED,
    ATOM_CLIPBOARD,
    ATOM_CLIPBOARD_MANAGER,
    ATOM_SAVE_TARGETS,
    ATOM_TARGETS,
    ATOM_TIMESTAMP,
    ATOM_MULTIPLE,
    ATOM_INCR,
    ATOM_TEXT,
    ATOM_UTF8_STRING,
    ATOM_PLAIN_UTF8,
    ATOM_URI_LIST,
    ATOM_XDND_AWARE,
    ATOM_XDND_ENTER,
    ATOM_XDND_POSITION,
    ATOM_XDND_STATUS,
    ATOM_XDND_DROP,
    ATOM_XDND_FINISHED,
    ATOM_XDND_SELECTION,
    ATOM_XDND_TYPE_LIST,
    ATOM_XDND_ACTION_COPY,
    ATOMS
} AtomName;

typedef struct Colors Colors;

typedef struct Server {
    Display *display;
    Window root;
    Visual *visual;
    Colormap colormap;
    unsigned depth;
    double dpi;
    bool local;        /* reached through a Unix socket */
    bool render;       /* has RENDER with transforms, and true colour to use it on */
    double round_trip; /* seconds, as first measured */
    Atom atoms[ATOMS];
    Colors *colors;
    GC gc;            /* for the window's depth; each user leaves it solid, copying and unclipped */
    GC bitmap_gc;     /* likewise for depth 1, with foreground 1 and background 0 */
    uint64_t payload; /* bytes of images and text sent so far */
} Server;

/* Connects, and makes every X error harmless. If the connection is lost later, the Xlib call
 * that notices calls `lost`, which must not return; the display is unusable from then on. */
XgStatus server_open(Server *server, const char *name, XIOErrorExitHandler lost, void *user,
                     Task *task);
void server_close(Server *server);

/* Roughly how many bytes have been sent, since Xlib does not count them. */
uint64_t server_bytes(const Server *server);

Pixmap server_pixmap(const Server *server, int width, int height, unsigned depth);
void server_free_pixmap(const Server *server, Pixmap *pixmap);
void server_fill(const Server *server, Drawable target, GC gc, Rect box);
void server_copy(const Server *server, Drawable source, Drawable target, Rect from, int x, int y);

typedef struct Property {
    Atom type;
    int format;          /* items of format 32 are longs here */
    unsigned char *data; /* for XFree */
    size_t count;
    size_t bytes_left;
} Property;

/* Reads part of a property, in a round trip; both numbers are bytes, in multiples of four. With
 * `consume`, reading the end deletes it. False if there is none. */
bool server_read(const Server *server, Window window, Atom name, size_t offset, size_t most,
                 bool consume, Property *property);

/* Rows of bits, the leftmost pixel in the lowest bit of a byte. */
typedef struct Bits {
    uint8_t *data;
    int width, height, stride;
} Bits;

/* Paints ones in the GC's foreground and zeros in its background. */
void server_put_bits(Server *server, Drawable target, GC gc, const Bits *bits, int x, int y);
/* A new pixmap of depth 1. */
Pixmap server_bitmap(Server *server, const Bits *bits);
/* Paints the foreground in `box` where a bitmap, repeated from (x, y), has ones. */
void server_stipple(const Server *server, Drawable target, Pixmap bitmap, int x, int y, Rect box);

#endif
