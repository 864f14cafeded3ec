/* Files dropped on the window, by the XDND protocol. */
#ifndef CORE_X11_DROP_H
#define CORE_X11_DROP_H

#include "x11/fetch.h"

typedef struct Drop {
    Fetch fetch;
    Window source;
    bool offers_files;
} Drop;

/* Looks at any event. A drop starts the fetch. */
void drop_handle(Drop *drop, const XEvent *event);
/* Tells the source how it went, and finishes the fetch. */
void drop_finish(Drop *drop, bool accepted);

/* Decodes, in place, the path of the first entry of a text/uri-list. NULL if that is no file on
 * this machine. */
const char *drop_first_path(char *uris);

#endif
