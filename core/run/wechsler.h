/* Extended Wechsler format: the part of an apgcode that holds the cells. */
#ifndef CORE_RUN_WECHSLER_H
#define CORE_RUN_WECHSLER_H

#include "pattern/pattern.h"

enum { WECHSLER_SIZE = 4064 };

/* Replaces `best`, which starts as "", with the code of any orientation of a two-state pattern
 * that is shorter, or as short and earlier in ASCII order. Codes too long to fit are passed over,
 * and so are orientations that the rule tells apart. */
XgStatus wechsler_improve(const Pattern *pattern, Task *task, char best[WECHSLER_SIZE]);

#endif
