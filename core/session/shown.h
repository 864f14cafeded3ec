/* What the window shows. That is the document's pattern, except in a run of a large pattern, where
 * most frames are previews of later generations. Before anything uses the cells, the coordinator
 * has the preview's generation computed again from the document's. */
#ifndef CORE_SESSION_SHOWN_H
#define CORE_SESSION_SHOWN_H

#include "render/frame.h"

enum { ASKED_VIEWS = 4 };

/* All zero shows the document's pattern. */
typedef struct Shown {
    EnginePreview *preview;
    double since;    /* when that arrived */
    Pattern figures; /* borrows the preview's numbers, and has no cells */
    /* The last few views for which previews were asked, newest first. */
    View asked[ASKED_VIEWS];
} Shown;

/* Takes over the preview, which may be NULL. */
void shown_set(Shown *shown, EnginePreview *preview);
/* The generation, population and extent that are on show. The rest is the pattern's. */
const Pattern *shown_figures(Shown *shown, const Pattern *pattern);
/* The blocks that a preview for this view must have. */
BlockRegion shown_ask(Shown *shown, const View *view);
/* Draws the preview if there is one and it has the view, and otherwise the pattern. While previews
 * follow each other quickly, the frame may lag one behind a view that moves. */
bool shown_render(const Shown *shown, const Pattern *pattern, bool running, const View *view,
                  const FrameStyle *style, Frame *frame);

#endif
