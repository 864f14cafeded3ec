/* Reading the values of options. Each failure says what was expected. */
#ifndef CORE_BASE_VALUES_H
#define CORE_BASE_VALUES_H

#include "base/task.h"

/* Written as for number_parse. */
XgStatus value_integer(const char *text, int64_t minimum, int64_t maximum, Task *task,
                       int64_t *value);
XgStatus value_seed(const char *text, Task *task, uint64_t *seed);
/* "WxH", or one number for a square. */
XgStatus value_size(const char *text, int64_t maximum, Task *task, int64_t *width, int64_t *height);
/* "0.2" or "20%". */
XgStatus value_density(const char *text, Task *task, double *density);
/* "X,Y,W,H" */
XgStatus value_region(const char *text, Task *task, XgBox *box);

#endif
