/* Finds the lanes of whole trees, and remembers them in the space. */
#ifndef HASHLIFE_SURVEY_H
#define HASHLIFE_SURVEY_H

#include "lanes.h"
#include "overlay.h"
#include "worker.h"

typedef enum Finding {
    FOUND_STREAMS,
    FOUND_OTHER_CELLS,
    BROKEN_OFF /* a table is full, or the attempt has ended */
} Finding;

/* As lanes_guess, for a whole tree. */
unsigned survey_guess(Worker *worker, Ref ref);
/* Whether a tree, which is not empty, holds only streams along this axis, and if so its lanes. */
Finding survey(Worker *worker, Tree tree, Axis axis, Lanes *lanes);
/* Likewise, where the first layer must fly forward and the second backward. */
Finding survey_layers(Worker *worker, const Ref layers[LAYERS], unsigned level, Axis axis,
                      Lanes *lanes);

/* Lanes have names too: those of nodes whose four leaves hold their bytes. NO_REF if a table is
 * full. */
Ref lanes_intern(Maker *maker, const Lanes *lanes);

#endif
