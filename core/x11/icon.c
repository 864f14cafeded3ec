#include "x11/icon.h"

#include <X11/Xatom.h>

enum { SMALL = 16, LARGE = 48 };

typedef enum Part { PART_MARGIN, PART_LINE, PART_DEAD, PART_LIVE } Part;

/* Three cells and four lines across. The sizes above leave the same margin on both sides. */
static Part part_at(int side, int x, int y)
{
    static const char glider[3][4] = {".o.", "..o", "ooo"};
    const int line = side == SMALL ? 1 : 2;
    const int pitch = (side - line) / 3 / line * line;
    const int margin = (side - line - 3 * pitch) / 2;
    x -= margin;
    y -= margin;
    if (x < 0 || y < 0 || x >= 3 * pitch + line || y >= 3 * pitch + line)
        return PART_MARGIN;
    if (x % pitch < line || y % pitch < line)
        return PART_LINE;
    return glider[y / pitch][x / pitch] == 'o' ? PART_LIVE : PART_DEAD;
}

static unsigned long *add_picture(unsigned long *next, int side)
{
    static const unsigned long argb[] = {[PART_MARGIN] = 0,
                                         [PART_LINE] = 0xffb8b4ac,
                                         [PART_DEAD] = 0xfffcfbf7,
                                         [PART_LIVE] = 0xffd02020};
    *next++ = (unsigned long)side;
    *next++ = (unsigned long)side;
    for (int i = 0; i < side * side; i++)
        *next++ = argb[part_at(side, i % side, i / side)];
    return next;
}

void icon_set(Server *server, Window window)
{
    unsigned long pictures[2 + SMALL * SMALL + 2 + LARGE * LARGE];
    const long count = add_picture(add_picture(pictures, SMALL), LARGE) - pictures;
    XChangeProperty(server->display, window, server->atoms[ATOM_NET_WM_ICON], XA_CARDINAL, 32,
                    PropModeReplace, (const unsigned char *)pictures, (int)count);
    server->payload += 4 * (uint64_t)count;
}

Pixmap icon_bitmap(Server *server)
{
    uint8_t bits[LARGE * LARGE / 8] = {0};
    for (int i = 0; i < LARGE * LARGE; i++)
        bits[i / 8] |= (uint8_t)((part_at(LARGE, i % LARGE, i / LARGE) == PART_LIVE) << i % 8);
    return server_bitmap(server, &(Bits){bits, LARGE, LARGE, LARGE / 8});
}
