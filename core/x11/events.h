/* Reads X events, and passes each to whoever it concerns. */
#ifndef CORE_X11_EVENTS_H
#define CORE_X11_EVENTS_H

#include "x11/exchange.h"
#include "x11/keyboard.h"
#include "x11/presenter.h"

/* The open window and all that belongs to it. */
typedef struct Client {
    Server server;
    Toplevel toplevel;
    Presenter presenter;
    Keyboard keyboard;
    Exchange exchange;
    Ui *ui;
    bool settled;   /* the first frame has been sent and the keyboard set up */
    bool destroyed; /* by another program */
} Client;

/* Handles the events that have arrived, but leaves the rest of a flood until after a frame. */
void events_dispatch(Client *client);
/* Tells the user interface the window's size. */
void events_announce_size(Client *client);

#endif
