/* The window's icon: a glider. */
#ifndef CORE_X11_ICON_H
#define CORE_X11_ICON_H

#include "x11/server.h"

/* Sets _NET_WM_ICON. */
void icon_set(Server *server, Window window);
/* The icon as a bitmap, for window managers that do not read _NET_WM_ICON. */
Pixmap icon_bitmap(Server *server);

#endif
