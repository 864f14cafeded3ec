/* Checks what an engine measures and draws of its own cells. */
#ifndef CORE_CHECK_DRAWING_H
#define CORE_CHECK_DRAWING_H

#include "check/trial.h"

/* The instance should hold the `expected` cells, which lie close together. */
XgStatus compare_drawing(Trial *trial, void *instance, unsigned states, const XgNode *expected);

#endif
