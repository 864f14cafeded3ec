/* What an exported picture shows, and how large it is. */
#ifndef CORE_EXPORT_LAYOUT_H
#define CORE_EXPORT_LAYOUT_H

#include "export/caption.h"
#include "export/export.h"
#include "export/follow.h"
#include "export/frame_source.h"

/* What is known of all frames before any is drawn. */
typedef struct Survey {
    XgBox blocks; /* they cover the live cells; right < left if there are none */
    unsigned level;
    size_t population_bits; /* of the fullest frame */
    ViewVelocity velocity;
    Caption caption;  /* measured */
    const Rule *rule; /* NULL if no pattern is known yet */
} Survey;

typedef struct Layout {
    View view; /* of the first frame */
    ViewVelocity velocity;
    Caption caption; /* of no height if there is none */
    int width, height;
} Layout;

/* Of a single pattern, or of none. */
void survey_pattern(const Pattern *pattern, Survey *survey);
/* Whether the picture is to find a pattern that is too far out for its cells to be addressed. */
bool survey_must_recentre(const Pattern *pattern, const ExportOptions *options);
/* Runs through the frames if the options leave anything to them, and rewinds the source. The task's
 * progress goes up to `share`. */
XgStatus survey_frames(FrameSource *source, const ExportOptions *options, double share, Task *task,
                       Survey *survey);

/* Fails for a picture that is too large for the exporter. */
XgStatus layout_plan(const Survey *survey, const ExportOptions *options, const Plugin *exporter,
                     Task *task, Layout *layout);

#endif
