#include "x11/exchange.h"

#include <X11/Xatom.h>
#include <stdio.h>
#include <string.h>

void exchange_open(Exchange *exchange, Server *server, Window window)
{
    *exchange = (Exchange){
        .offer = {.server = server, .window = window},
        .paste = {.server = server, .window = window, .property = server->atoms[ATOM_PASTED]},
        .drop.fetch = {.server = server, .window = window, .property = server->atoms[ATOM_DROPPED]},
    };
}

void exchange_close(Exchange *exchange)
{
    offer_close(&exchange->offer);
    fetch_finish(&exchange->paste);
    fetch_finish(&exchange->drop.fetch);
}

void exchange_handle(Exchange *exchange, const XEvent *event)
{
    if (event->type == KeyPress)
        exchange->time = event->xkey.time;
    else if (event->type == ButtonPress || event->type == ButtonRelease)
        exchange->time = event->xbutton.time;
    offer_handle(&exchange->offer, event);
    fetch_handle(&exchange->paste, event);
    drop_handle(&exchange->drop, event);
}

static void deliver(Ui *ui, EventKind kind, const char *text, size_t size)
{
    ui_handle(ui, &(Event){.kind = kind, .time = clock_now(), .text = text, .text_size = size});
}

static void report(Ui *ui, const char *what, const char *why)
{
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s: %s", what, why);
    ui_report(ui, message);
}

static void start_paste(Exchange *exchange, Ui *ui, Selection which)
{
    const Atom *atoms = exchange->paste.server->atoms;
    const Atom selection = which == SELECTION_PRIMARY ? XA_PRIMARY : atoms[ATOM_CLIPBOARD];
    const Copied *own = offer_own(&exchange->offer, selection);
    /* Asking again in mid-transfer would mix two answers in one property. */
    if (own)
        deliver(ui, EVENT_PASTE, own->text, own->size);
    else if (exchange->paste.stage == FETCH_IDLE)
        fetch_start(&exchange->paste, selection, atoms[ATOM_UTF8_STRING], exchange->time);
}

static void finish_paste(Fetch *paste, Ui *ui)
{
    if (paste->stage == FETCH_DONE)
        deliver(ui, EVENT_PASTE, paste->size > 0 ? paste->text : NULL, paste->size);
    else if (paste->stage == FETCH_FAILED)
        report(ui, "Cannot paste", paste->failure);
    else
        return;
    fetch_finish(paste);
}

static void finish_drop(Drop *drop, Ui *ui)
{
    const Fetch *fetch = &drop->fetch;
    if (fetch->stage != FETCH_DONE && fetch->stage != FETCH_FAILED)
        return;
    const char *path = fetch->text ? drop_first_path(fetch->text) : NULL;
    if (path)
        deliver(ui, EVENT_DROP, path, strlen(path));
    else
        report(ui, "Cannot open what was dropped",
               fetch->failure ? fetch->failure : "it is not a file on the machine xglider runs on");
    drop_finish(drop, path != NULL);
}

double exchange_advance(Exchange *exchange, Ui *ui)
{
    char *text = NULL;
    size_t size = 0;
    if (ui_take_copy(ui, &text, &size) && !offer_text(&exchange->offer, text, size, exchange->time))
        report(ui, "Cannot copy", "out of memory");
    const Selection wanted = ui_take_paste_request(ui);
    if (wanted != SELECTION_NONE)
        start_paste(exchange, ui, wanted);

    const double now = clock_now();
    double deadline = offer_expire(&exchange->offer, now);
    deadline = sooner(deadline, fetch_advance(&exchange->paste, now));
    deadline = sooner(deadline, fetch_advance(&exchange->drop.fetch, now));
    finish_paste(&exchange->paste, ui);
    finish_drop(&exchange->drop, ui);
    return deadline;
}
