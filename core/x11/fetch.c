#include "x11/fetch.h"

#include <X11/Xatom.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LOCAL_PIECE = 1 << 20,
    REMOTE_PIECE = 128 << 10,
    MOST_BYTES = 256 << 20,
    PATIENCE_SECONDS = 5
};

static void wait_for_owner(Fetch *fetch, FetchStage stage)
{
    fetch->stage = stage;
    fetch->offset = 0;
    fetch->deadline = clock_now() + PATIENCE_SECONDS;
}

static void give_up(Fetch *fetch, const char *reason)
{
    fetch_finish(fetch);
    fetch->stage = FETCH_FAILED;
    fetch->failure = reason;
}

void fetch_finish(Fetch *fetch)
{
    free(fetch->text);
    *fetch = (Fetch){.server = fetch->server, .window = fetch->window, .property = fetch->property};
}

void fetch_start(Fetch *fetch, Atom selection, Atom target, Time time)
{
    fetch_finish(fetch);
    fetch->selection = selection;
    fetch->target = target;
    fetch->time = time;
    XConvertSelection(fetch->server->display, selection, target, fetch->property, fetch->window,
                      time);
    wait_for_owner(fetch, FETCH_ASKED);
}

void fetch_handle(Fetch *fetch, const XEvent *event)
{
    if (event->type == SelectionNotify && fetch->stage == FETCH_ASKED &&
        event->xselection.selection == fetch->selection) {
        if (event->xselection.property != None)
            fetch->stage = FETCH_READING;
        else if (fetch->target == fetch->server->atoms[ATOM_UTF8_STRING])
            fetch_start(fetch, fetch->selection, XA_STRING, fetch->time);
        else
            fetch->stage = FETCH_DONE;
    } else if (event->type == PropertyNotify && fetch->stage == FETCH_BETWEEN) {
        const XPropertyEvent *change = &event->xproperty;
        if (change->window == fetch->window && change->atom == fetch->property &&
            change->state == PropertyNewValue)
            fetch->stage = FETCH_READING;
    }
}

static bool make_room(Fetch *fetch, size_t more)
{
    const size_t needed = fetch->size + more + 1;
    if (needed <= fetch->capacity)
        return true;
    const size_t capacity = MAX(needed, fetch->capacity + fetch->capacity / 2);
    char *text = realloc(fetch->text, capacity);
    if (!text)
        return false;
    fetch->text = text;
    fetch->capacity = capacity;
    return true;
}

static void append(Fetch *fetch, const Property *piece)
{
    if (fetch->size + piece->count > MOST_BYTES) {
        give_up(fetch, "the text is longer than 256 MiB; open it as a file instead");
        return;
    }
    if (!make_room(fetch, piece->count)) {
        give_up(fetch, "out of memory");
        return;
    }
    memcpy(fetch->text + fetch->size, piece->data, piece->count);
    fetch->size += piece->count;
    fetch->text[fetch->size] = '\0';
    fetch->offset += piece->count;
    if (piece->bytes_left > 0)
        return;
    if (fetch->in_pieces && fetch->offset > 0)
        wait_for_owner(fetch, FETCH_BETWEEN);
    else
        fetch->stage = FETCH_DONE;
}

static void read_piece(Fetch *fetch)
{
    const Server *server = fetch->server;
    const size_t most = server->local ? LOCAL_PIECE : REMOTE_PIECE;
    Property piece;
    if (!server_read(server, fetch->window, fetch->property, fetch->offset, most, true, &piece)) {
        if (fetch->in_pieces)
            wait_for_owner(fetch, FETCH_BETWEEN);
        else
            fetch->stage = FETCH_DONE;
        return;
    }
    if (piece.type == server->atoms[ATOM_INCR]) {
        fetch->in_pieces = true;
        wait_for_owner(fetch, FETCH_BETWEEN);
    } else if (piece.format == 8 || piece.count == 0) {
        append(fetch, &piece);
    } else {
        give_up(fetch, "the other program sent something that is not text");
    }
    XFree(piece.data);
}

double fetch_advance(Fetch *fetch, double now)
{
    if (fetch->stage == FETCH_READING)
        read_piece(fetch);
    if (fetch->stage == FETCH_READING)
        return now;
    if (fetch->stage != FETCH_ASKED && fetch->stage != FETCH_BETWEEN)
        return 0;
    if (now < fetch->deadline)
        return fetch->deadline;
    give_up(fetch, "the other program does not answer");
    return 0;
}
