/* The XgPicture that an exporter reads. Rows are rendered a band at a time as it asks for them. */
#ifndef CORE_EXPORT_PICTURE_H
#define CORE_EXPORT_PICTURE_H

#include "export/layout.h"

typedef struct PictureRenderer {
    XgPicture api; /* first, so that next_row can find the rest */
    Layout layout;
    FrameSource *source;
    Task *task;
    double first_progress; /* the task's, when no row is done */
    uint32_t frames;       /* in all files together */

    FrameStyle style;
    /* Only the inks that can appear, so that files need the fewest bits a pixel. */
    Palette palette;
    uint8_t places[256]; /* where each of a frame's inks is in that palette */
    bool renumbered;
    uint8_t paper, text; /* of the caption */
    uint8_t border;      /* of a bounded grid; 0 if none is drawn */
    bool lacks_pattern;  /* a file could not carry it, and the user has been told */

    uint32_t frame; /* how many have begun */
    int y;          /* the next row */
    uint64_t rows_due;
    Frame band;
    int band_top, band_bottom;
    uint8_t *row;
} PictureRenderer;

/* Whatever it returns, call picture_close. */
XgStatus picture_open(PictureRenderer *picture, const Layout *layout, const ExportOptions *options,
                      FrameSource *source, Task *task);
/* Moves to the next frame, which is the first of a file that holds `frames` frames. */
XgStatus picture_begin_file(PictureRenderer *picture, uint32_t frames);
void picture_close(PictureRenderer *picture);

#endif
