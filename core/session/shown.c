#include "session/shown.h"

#include <string.h>

/* A preview of an earlier view is shown for this many seconds at most. */
#define LONGEST_LAG 0.15

void shown_set(Shown *shown, EnginePreview *preview)
{
    preview_free(shown->preview);
    shown->preview = preview;
    shown->since = clock_now();
}

const Pattern *shown_figures(Shown *shown, const Pattern *pattern)
{
    const EnginePreview *preview = shown->preview;
    if (!preview)
        return pattern;
    Pattern *figures = &shown->figures;
    figures->rule = pattern->rule;
    figures->extent = preview->extent;
    *figures->generation = *preview->generation;
    *figures->population = *preview->population;
    /* An engine does not tell marks from live cells, so that count is a moment old. */
    *figures->live = *(pattern->rule->has_marks ? pattern->live : preview->population);
    return figures;
}

static BlockRegion region_of(const View *view)
{
    return (BlockRegion){view->level, view_blocks(view)};
}

BlockRegion shown_ask(Shown *shown, const View *view)
{
    if (memcmp(shown->asked, view, sizeof *view) != 0) {
        memmove(shown->asked + 1, shown->asked, (ASKED_VIEWS - 1) * sizeof *view);
        memcpy(shown->asked, view, sizeof *view);
    }
    return region_of(view);
}

/* NULL if the preview will not do. */
static const View *view_to_draw(const Shown *shown, bool running, const View *view)
{
    if (preview_covers(shown->preview, region_of(view)))
        return view;
    if (!running || clock_now() - shown->since > LONGEST_LAG)
        return NULL;
    for (const View *asked = shown->asked; asked < shown->asked + ASKED_VIEWS; asked++)
        if (asked->width == view->width && asked->height == view->height &&
            preview_covers(shown->preview, region_of(asked)))
            return asked;
    return NULL;
}

bool shown_render(const Shown *shown, const Pattern *pattern, bool running, const View *view,
                  const FrameStyle *style, Frame *frame)
{
    const bool visible = shown->preview && view->width > 0 && view->height > 0;
    const View *drawn = visible ? view_to_draw(shown, running, view) : NULL;
    return drawn ? frame_render_preview(frame, shown->preview, pattern->rule, drawn, style)
                 : frame_render(frame, pattern, view, style);
}
