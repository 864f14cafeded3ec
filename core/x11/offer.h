/* Serving copied text to other programs as CLIPBOARD and PRIMARY. */
#ifndef CORE_X11_OFFER_H
#define CORE_X11_OFFER_H

#include "x11/server.h"

enum { OFFER_MAX_TRANSFERS = 8 };

/* Outlives the next copy while a transfer still reads it. */
typedef struct Copied {
    char *text;
    size_t size;
    unsigned references;
} Copied;

/* Text on its way in pieces, each asked for by deleting the one before. */
typedef struct Transfer {
    Copied *copied; /* NULL: not in use */
    Window requestor;
    Atom property, type;
    size_t sent;
    double deadline;
} Transfer;

/* All zero but for the first two members offers nothing. */
typedef struct Offer {
    Server *server;
    Window window;
    Copied *copied;
    Time since;
    bool owns_clipboard, owns_primary;
    Transfer transfers[OFFER_MAX_TRANSFERS];
} Offer;

/* Takes over the allocated text, even if it returns false for lack of memory. */
bool offer_text(Offer *offer, char *text, size_t size, Time time);
/* NULL if the selection is another program's. */
const Copied *offer_own(const Offer *offer, Atom selection);
/* Looks at any event. */
void offer_handle(Offer *offer, const XEvent *event);
/* Gives up on stalled transfers. Returns when to call again; 0: no need. */
double offer_expire(Offer *offer, double now);
/* Before quitting: lets a clipboard manager, if there is one, take the copy. Waits for it with the
 * window hidden, and discards other events. */
void offer_hand_over(Offer *offer);
void offer_close(Offer *offer);

#endif
