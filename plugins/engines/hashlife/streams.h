/* A short cut to the result of a square that holds nothing but streams. streams.c explains it. */
#ifndef HASHLIFE_STREAMS_H
#define HASHLIFE_STREAMS_H

#include "survey.h"

enum {
    MIN_STREAM_LEVEL = MIN_OVERLAY_LEVEL + 1, /* a step then moves gliders by a whole leaf */
    MAX_STREAM_LEVEL = STREAM_LEVELS - 1      /* lanes have 32 bits */
};

/* Gives the result at full pace with FOUND_STREAMS. It may overlook streams where they are rare. */
Finding streams_result(Worker *worker, Tree square, Ref *result);

#endif
