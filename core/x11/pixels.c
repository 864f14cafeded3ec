#include "x11/pixels.h"

#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <endian.h>
#include <stdlib.h>
#include <sys/shm.h>

enum { NATIVE_ORDER = BYTE_ORDER == LITTLE_ENDIAN ? LSBFirst : MSBFirst };

struct Pixels {
    Server *server;
    XImage *image;
    XShmSegmentInfo segment; /* shmaddr is NULL unless shared */
    unsigned long last_request;
};

static size_t image_bytes(const XImage *image)
{
    return (size_t)image->bytes_per_line * (size_t)image->height;
}

/* Attaching seems to succeed even where the server sees other memory or none, as from a
 * container. So a pixel is sent through the segment and read back. */
static bool server_sees_segment(const Pixels *pixels)
{
    const Server *server = pixels->server;
    const unsigned long sent = 0x5ac396a5UL & ~0UL >> (8 * sizeof(long) - server->depth);
    Pixmap pixmap = server_pixmap(server, 1, 1, server->depth);
    XSetForeground(server->display, server->gc, ~sent);
    server_fill(server, pixmap, server->gc, (Rect){0, 0, 1, 1});
    XPutPixel(pixels->image, 0, 0, sent);
    XShmPutImage(server->display, pixmap, server->gc, pixels->image, 0, 0, 0, 0, 1, 1, False);
    XImage *echo = XGetImage(server->display, pixmap, 0, 0, 1, 1, AllPlanes, ZPixmap);
    server_free_pixmap(server, &pixmap);
    const bool same = echo && XGetPixel(echo, 0, 0) == sent;
    if (echo)
        XDestroyImage(echo);
    return same;
}

static void release_image(Pixels *pixels)
{
    if (pixels->segment.shmaddr) {
        XShmDetach(pixels->server->display, &pixels->segment);
        shmdt(pixels->segment.shmaddr);
        pixels->segment.shmaddr = NULL;
    }
    if (pixels->image)
        XDestroyImage(pixels->image);
    pixels->image = NULL;
}

static bool share_image(Pixels *pixels, unsigned width, unsigned height)
{
    const Server *server = pixels->server;
    XShmSegmentInfo *segment = &pixels->segment;
    if (!XShmQueryExtension(server->display))
        return false;
    pixels->image = XShmCreateImage(server->display, server->visual, server->depth, ZPixmap, NULL,
                                    segment, width, height);
    if (!pixels->image)
        return false;
    segment->shmid = shmget(IPC_PRIVATE, image_bytes(pixels->image), IPC_CREAT | 0600);
    if (segment->shmid < 0)
        return false;
    void *address = shmat(segment->shmid, NULL, 0);
    /* The segment is now freed when its last user detaches, however the program ends. */
    shmctl(segment->shmid, IPC_RMID, NULL);
    if ((intptr_t)address == -1)
        return false;
    segment->shmaddr = pixels->image->data = address;
    segment->readOnly = True;
    return XShmAttach(server->display, segment) && server_sees_segment(pixels);
}

static bool allocate_image(Pixels *pixels, unsigned width, unsigned height)
{
    const Server *server = pixels->server;
    pixels->image = XCreateImage(server->display, server->visual, server->depth, ZPixmap, 0, NULL,
                                 width, height, 32, 0);
    if (!pixels->image)
        return false;
    pixels->image->data = calloc(image_bytes(pixels->image), 1);
    return pixels->image->data != NULL;
}

Pixels *pixels_new(Server *server, int width, int height, bool try_sharing)
{
    Pixels *pixels = calloc(1, sizeof *pixels);
    if (!pixels)
        return NULL;
    pixels->server = server;
    if (try_sharing && share_image(pixels, (unsigned)width, (unsigned)height))
        return pixels;
    release_image(pixels);
    if (allocate_image(pixels, (unsigned)width, (unsigned)height))
        return pixels;
    pixels_free(pixels);
    return NULL;
}

void pixels_free(Pixels *pixels)
{
    if (pixels)
        release_image(pixels);
    free(pixels);
}

static void fill_row(XImage *image, const uint8_t *inks, int x, int y, int width,
                     const unsigned long values[256])
{
    if (image->bits_per_pixel == 32 && image->byte_order == NATIVE_ORDER) {
        uint32_t *row = (uint32_t *)(image->data + (ptrdiff_t)y * image->bytes_per_line) + x;
        for (int i = 0; i < width; i++)
            row[i] = (uint32_t)values[inks[i]];
    } else {
        for (int i = 0; i < width; i++)
            XPutPixel(image, x + i, y, values[inks[i]]);
    }
}

void pixels_send(Pixels *pixels, Drawable target, Blocks blocks, Rect area,
                 const unsigned long values[256])
{
    Server *server = pixels->server;
    for (int y = area.y; y < area.y + area.height; y++)
        fill_row(pixels->image, blocks_at(blocks, area.x, y), area.x, y, area.width, values);
    const unsigned width = (unsigned)area.width, height = (unsigned)area.height;
    if (pixels->segment.shmaddr) {
        pixels->last_request = NextRequest(server->display);
        XShmPutImage(server->display, target, server->gc, pixels->image, area.x, area.y, area.x,
                     area.y, width, height, False);
    } else {
        XPutImage(server->display, target, server->gc, pixels->image, area.x, area.y, area.x,
                  area.y, width, height);
        server->payload += (uint64_t)width * height * (unsigned)pixels->image->bits_per_pixel / 8;
    }
}

bool pixels_in_use(const Pixels *pixels)
{
    return pixels->last_request &&
           (long)(LastKnownRequestProcessed(pixels->server->display) - pixels->last_request) < 0;
}
