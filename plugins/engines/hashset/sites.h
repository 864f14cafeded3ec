/* A generation of a rule that has needs: a range, a period or chance. Each cell that can see a live
 * one is asked about at its own site, with no shortcut. */
#ifndef PLUGINS_HASHSET_SITES_H
#define PLUGINS_HASHSET_SITES_H

#include "patches.h"
#include <xglider/engine.h>

typedef struct SiteStep {
    XgHost *host;
    const XgRule *rule;
    unsigned phase;
    uint64_t generation;
    PatchSet *patches; /* has the states of all live cells; blank patches are added to it */
    Budget *budget;
    XgRunVisitor keep; /* is given each cell that is live next */
    void *user;
} SiteStep;

XgStatus sites_advance(const SiteStep *step);

#endif
