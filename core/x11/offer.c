#include "x11/offer.h"

#include <X11/Xatom.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/param.h>

enum { LOCAL_PIECE = 240 << 10, REMOTE_PIECE = 64 << 10, PATIENCE_SECONDS = 30, MOST_PAIRS = 64 };
/* How long a clipboard manager may be silent, and how long it may take in all. */
enum { MANAGER_SILENCE_SECONDS = 2, MANAGER_SECONDS = 30 };

static void release(Copied **copied)
{
    if (*copied && --(*copied)->references == 0) {
        free((*copied)->text);
        free(*copied);
    }
    *copied = NULL;
}

bool offer_text(Offer *offer, char *text, size_t size, Time time)
{
    Copied *copied = malloc(sizeof *copied);
    if (!copied) {
        free(text);
        return false;
    }
    *copied = (Copied){text, size, 1};
    release(&offer->copied);
    offer->copied = copied;
    offer->since = time;
    const Server *server = offer->server;
    XSetSelectionOwner(server->display, server->atoms[ATOM_CLIPBOARD], offer->window, time);
    XSetSelectionOwner(server->display, XA_PRIMARY, offer->window, time);
    /* The server refuses in silence if another program has copied since `time`. */
    offer->owns_clipboard =
        XGetSelectionOwner(server->display, server->atoms[ATOM_CLIPBOARD]) == offer->window;
    offer->owns_primary = XGetSelectionOwner(server->display, XA_PRIMARY) == offer->window;
    return true;
}

const Copied *offer_own(const Offer *offer, Atom selection)
{
    if (selection == XA_PRIMARY)
        return offer->owns_primary ? offer->copied : NULL;
    const bool clipboard = selection == offer->server->atoms[ATOM_CLIPBOARD];
    return clipboard && offer->owns_clipboard ? offer->copied : NULL;
}

static size_t piece_size(const Offer *offer)
{
    return offer->server->local ? LOCAL_PIECE : REMOTE_PIECE;
}

static void put(const Offer *offer, Window requestor, Atom property, Atom type, int format,
                const void *items, size_t count)
{
    XChangeProperty(offer->server->display, requestor, property, type, format, PropModeReplace,
                    items, (int)count);
    offer->server->payload += count * (size_t)format / 8;
}

static void end_transfer(Offer *offer, Transfer *transfer)
{
    release(&transfer->copied);
    for (int i = 0; i < OFFER_MAX_TRANSFERS; i++)
        if (offer->transfers[i].copied && offer->transfers[i].requestor == transfer->requestor)
            return;
    XSelectInput(offer->server->display, transfer->requestor, NoEventMask);
}

static Transfer *find_transfer(Offer *offer, Window requestor, Atom property)
{
    for (int i = 0; i < OFFER_MAX_TRANSFERS; i++) {
        Transfer *transfer = &offer->transfers[i];
        if (transfer->copied && transfer->requestor == requestor && transfer->property == property)
            return transfer;
    }
    return NULL;
}

/* An unused one, or else the one that has been silent for longest. */
static Transfer *spare_transfer(Offer *offer)
{
    Transfer *oldest = offer->transfers;
    for (Transfer *each = offer->transfers; each < offer->transfers + OFFER_MAX_TRANSFERS; each++) {
        if (!each->copied)
            return each;
        if (each->deadline < oldest->deadline)
            oldest = each;
    }
    return oldest;
}

static void put_text(Offer *offer, Copied *copied, Window requestor, Atom property, Atom type)
{
    if (copied->size <= piece_size(offer)) {
        put(offer, requestor, property, type, 8, copied->text, copied->size);
        return;
    }
    Transfer *transfer = find_transfer(offer, requestor, property);
    if (!transfer)
        transfer = spare_transfer(offer);
    if (transfer->copied)
        end_transfer(offer, transfer);
    copied->references++;
    *transfer = (Transfer){copied, requestor, property, type, 0, clock_now() + PATIENCE_SECONDS};
    XSelectInput(offer->server->display, requestor, PropertyChangeMask);
    const long size = (long)MIN(copied->size, INT32_MAX);
    put(offer, requestor, property, offer->server->atoms[ATOM_INCR], 32, &size, 1);
}

static void continue_transfer(Offer *offer, Transfer *transfer)
{
    const size_t size = MIN(transfer->copied->size - transfer->sent, piece_size(offer));
    put(offer, transfer->requestor, transfer->property, transfer->type, 8,
        transfer->copied->text + transfer->sent, size);
    transfer->sent += size;
    transfer->deadline = clock_now() + PATIENCE_SECONDS;
    if (size == 0)
        end_transfer(offer, transfer);
}

/* ICCCM defines STRING as Latin-1. Any other character becomes a question mark. */
static bool put_latin1(Offer *offer, Window requestor, Atom property)
{
    const uint8_t *utf8 = (const uint8_t *)offer->copied->text;
    const size_t size = offer->copied->size;
    Copied *latin1 = malloc(sizeof *latin1);
    if (!latin1)
        return false;
    *latin1 = (Copied){malloc(size + 1), 0, 1};
    const bool made = latin1->text;
    for (size_t i = 0; made && i < size; i++) {
        if ((utf8[i] == 0xc2 || utf8[i] == 0xc3) && i + 1 < size)
            latin1->text[latin1->size++] = (char)(utf8[i] << 6 | (utf8[i + 1] & 0x3f));
        else if (utf8[i] < 0x80 || utf8[i] >= 0xc0)
            latin1->text[latin1->size++] = (char)(utf8[i] < 0x80 ? utf8[i] : '?');
    }
    if (made)
        put_text(offer, latin1, requestor, property, XA_STRING);
    release(&latin1);
    return made;
}

static bool convert(Offer *offer, Window requestor, Atom target, Atom property)
{
    const Atom *atoms = offer->server->atoms;
    const Atom targets[] = {atoms[ATOM_TARGETS],
                            atoms[ATOM_TIMESTAMP],
                            atoms[ATOM_MULTIPLE],
                            atoms[ATOM_UTF8_STRING],
                            atoms[ATOM_PLAIN_UTF8],
                            atoms[ATOM_TEXT],
                            XA_STRING};
    if (target == atoms[ATOM_TARGETS])
        put(offer, requestor, property, XA_ATOM, 32, targets, sizeof targets / sizeof *targets);
    else if (target == atoms[ATOM_TIMESTAMP])
        put(offer, requestor, property, XA_INTEGER, 32, &offer->since, 1);
    else if (target == atoms[ATOM_TEXT])
        put_text(offer, offer->copied, requestor, property, atoms[ATOM_UTF8_STRING]);
    else if (target == atoms[ATOM_UTF8_STRING] || target == atoms[ATOM_PLAIN_UTF8])
        put_text(offer, offer->copied, requestor, property, target);
    else
        return target == XA_STRING && put_latin1(offer, requestor, property);
    return true;
}

/* The property lists pairs of a target and a property. Those that fail are struck out. */
static bool convert_several(Offer *offer, Window requestor, Atom property)
{
    Property list;
    if (!server_read(offer->server, requestor, property, 0, MOST_PAIRS * 8, false, &list))
        return false;
    Atom *pairs = (Atom *)list.data;
    for (size_t i = 0; list.format == 32 && i + 1 < list.count; i += 2)
        if (pairs[i + 1] == None || !convert(offer, requestor, pairs[i], pairs[i + 1]))
            pairs[i + 1] = None;
    if (list.format == 32)
        put(offer, requestor, property, list.type, 32, pairs, list.count);
    XFree(list.data);
    return list.format == 32;
}

static void answer(Offer *offer, const XSelectionRequestEvent *request)
{
    const Atom property = request->property != None ? request->property : request->target;
    bool done = offer_own(offer, request->selection) && request->requestor != offer->window;
    if (done && request->target == offer->server->atoms[ATOM_MULTIPLE])
        done = convert_several(offer, request->requestor, property);
    else if (done)
        done = convert(offer, request->requestor, request->target, property);
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = done ? property : None,
                                   .time = request->time}};
    XSendEvent(offer->server->display, request->requestor, False, NoEventMask, &reply);
}

static void lose(Offer *offer, const XSelectionClearEvent *clear)
{
    /* The event may be about a copy older than the latest. X's clock wraps at 32 bits. */
    if (offer->since != CurrentTime && (int32_t)(clear->time - offer->since) < 0)
        return;
    if (clear->selection == XA_PRIMARY)
        offer->owns_primary = false;
    else
        offer->owns_clipboard = false;
    if (!offer->owns_primary && !offer->owns_clipboard)
        release(&offer->copied);
}

void offer_handle(Offer *offer, const XEvent *event)
{
    if (event->type == SelectionRequest) {
        answer(offer, &event->xselectionrequest);
    } else if (event->type == SelectionClear) {
        lose(offer, &event->xselectionclear);
    } else if (event->type == PropertyNotify && event->xproperty.state == PropertyDelete) {
        Transfer *transfer = find_transfer(offer, event->xproperty.window, event->xproperty.atom);
        if (transfer)
            continue_transfer(offer, transfer);
    }
}

double offer_expire(Offer *offer, double now)
{
    double next = 0;
    for (Transfer *each = offer->transfers; each < offer->transfers + OFFER_MAX_TRANSFERS; each++) {
        if (each->copied && each->deadline <= now)
            end_transfer(offer, each);
        else if (each->copied && (next == 0 || each->deadline < next))
            next = each->deadline;
    }
    return next;
}

void offer_hand_over(Offer *offer)
{
    Display *display = offer->server->display;
    const Atom *atoms = offer->server->atoms;
    const Atom manager = atoms[ATOM_CLIPBOARD_MANAGER];
    if (!offer->owns_clipboard || XGetSelectionOwner(display, manager) == None)
        return;
    XUnmapWindow(display, offer->window);
    const Atom kept[] = {atoms[ATOM_UTF8_STRING], atoms[ATOM_PLAIN_UTF8], XA_STRING};
    const Atom list = atoms[ATOM_SAVE_TARGETS];
    put(offer, offer->window, list, XA_ATOM, 32, kept, sizeof kept / sizeof *kept);
    XConvertSelection(display, manager, atoms[ATOM_SAVE_TARGETS], list, offer->window,
                      offer->since);
    struct pollfd link = {ConnectionNumber(display), POLLIN, 0};
    for (const double limit = clock_now() + MANAGER_SECONDS; clock_now() < limit;) {
        if (XPending(display) == 0) {
            if (poll(&link, 1, MANAGER_SILENCE_SECONDS * 1000) == 0)
                return;
            continue;
        }
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == SelectionNotify && event.xselection.selection == manager)
            return;
        offer_handle(offer, &event);
    }
}

void offer_close(Offer *offer)
{
    for (int i = 0; i < OFFER_MAX_TRANSFERS; i++)
        release(&offer->transfers[i].copied);
    release(&offer->copied);
}
