/* Receiving a selection from another program, a piece at a time, without ever waiting for it. */
#ifndef CORE_X11_FETCH_H
#define CORE_X11_FETCH_H

#include "x11/server.h"

typedef enum FetchStage {
    FETCH_IDLE,
    FETCH_ASKED,   /* for the owner to answer */
    FETCH_READING, /* the property holds something */
    FETCH_BETWEEN, /* for the owner to send the next piece */
    FETCH_DONE,    /* `text` is NULL if there was nothing to have */
    FETCH_FAILED
} FetchStage;

/* All zero but for the first three members is idle. */
typedef struct Fetch {
    Server *server;
    Window window;
    Atom property;

    FetchStage stage;
    Atom selection, target;
    Time time;
    bool in_pieces;
    size_t offset; /* in the property */
    double deadline;
    char *text; /* followed by a NUL */
    size_t size, capacity;
    const char *failure;
} Fetch;

/* Abandons any fetch in progress. An owner that refuses UTF8_STRING is asked for STRING. */
void fetch_start(Fetch *fetch, Atom selection, Atom target, Time time);
/* Looks at any event. */
void fetch_handle(Fetch *fetch, const XEvent *event);
/* Does what is due. Returns when to call again; 0: no need. */
double fetch_advance(Fetch *fetch, double now);
/* Frees the text and becomes idle. */
void fetch_finish(Fetch *fetch);

#endif
