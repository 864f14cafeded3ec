#include "x11/full_screen.h"

#include <X11/Xutil.h>

enum { LONGEST_LIST = 4096, FROM_APPLICATION = 1 };

static bool lists_full_screen(const Server *server, Window window, Atom name)
{
    Property list;
    if (!server_read(server, window, name, 0, LONGEST_LIST, false, &list))
        return false;
    bool found = false;
    for (size_t i = 0; list.format == 32 && i < list.count; i++)
        found |= ((const Atom *)list.data)[i] == server->atoms[ATOM_NET_WM_FULLSCREEN];
    XFree(list.data);
    return found;
}

static void ask_manager(const Toplevel *toplevel, bool is_on)
{
    const Server *server = toplevel->server;
    XEvent message = {.xclient = {.type = ClientMessage,
                                  .window = toplevel->window,
                                  .message_type = server->atoms[ATOM_NET_WM_STATE],
                                  .format = 32,
                                  .data.l = {is_on, (long)server->atoms[ATOM_NET_WM_FULLSCREEN], 0,
                                             FROM_APPLICATION}}};
    XSendEvent(server->display, server->root, False,
               SubstructureRedirectMask | SubstructureNotifyMask, &message);
}

/* For a desktop whose window manager, if any, has no full screen. */
static void resize_alone(FullScreen *full_screen, const Toplevel *toplevel)
{
    const Server *server = toplevel->server;
    Screen *screen = DefaultScreenOfDisplay(server->display);
    Rect box = full_screen->before;
    full_screen->before = (Rect){0};
    if (full_screen->is_on) {
        Rect *before = &full_screen->before;
        Window child = None;
        *before = (Rect){0, 0, toplevel->width, toplevel->height};
        XTranslateCoordinates(server->display, toplevel->window, server->root, 0, 0, &before->x,
                              &before->y, &child);
        box = (Rect){0, 0, WidthOfScreen(screen), HeightOfScreen(screen)};
    }
    XMoveResizeWindow(server->display, toplevel->window, box.x, box.y, (unsigned)box.width,
                      (unsigned)box.height);
}

static void change(FullScreen *full_screen, const Toplevel *toplevel)
{
    const Server *server = toplevel->server;
    const bool alone = full_screen->is_on ? !lists_full_screen(server, server->root,
                                                               server->atoms[ATOM_NET_SUPPORTED])
                                          : full_screen->before.width > 0;
    if (alone)
        resize_alone(full_screen, toplevel);
    else
        ask_manager(toplevel, full_screen->is_on);
}

void full_screen_follow(FullScreen *full_screen, Toplevel *toplevel, Session *session)
{
    const Server *server = toplevel->server;
    const bool wanted = session_state(session)->full_screen;
    if (wanted != full_screen->is_on) {
        full_screen->is_on = wanted;
        change(full_screen, toplevel);
    } else if (toplevel->has_new_wm_state && full_screen->before.width == 0) {
        toplevel->has_new_wm_state = false;
        full_screen->is_on =
            lists_full_screen(server, toplevel->window, server->atoms[ATOM_NET_WM_STATE]);
        if (full_screen->is_on != wanted)
            session_run(session, "full-screen", NULL);
    }
}
