/* Carries copies, pastes and drops between the user interface and other programs. */
#ifndef CORE_X11_EXCHANGE_H
#define CORE_X11_EXCHANGE_H

#include "widgets/ui.h"
#include "x11/drop.h"
#include "x11/offer.h"

typedef struct Exchange {
    Offer offer;
    Fetch paste;
    Drop drop;
    Time time; /* the latest that the server has mentioned */
} Exchange;

void exchange_open(Exchange *exchange, Server *server, Window window);
void exchange_close(Exchange *exchange);

/* Looks at any event. */
void exchange_handle(Exchange *exchange, const XEvent *event);
/* Acts on what the user interface wants, and hands it what has arrived. Returns when to call
 * again at the latest; 0: no need. */
double exchange_advance(Exchange *exchange, Ui *ui);

/* The earlier of two deadlines, either of which may be 0 for none. */
static inline double sooner(double a, double b)
{
    return a == 0 || (b != 0 && b < a) ? b : a;
}

#endif
