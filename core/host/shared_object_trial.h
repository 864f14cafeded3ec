/* Loading a shared object in a child process. A constructor cannot be abandoned as a rule's
 * function can, since the dynamic loader is holding its lock. */
#ifndef CORE_HOST_SHARED_OBJECT_TRIAL_H
#define CORE_HOST_SHARED_OBJECT_TRIAL_H

#include "base/task.h"

/* Fails if loading and unloading crashes, exits or does not return. Any other error is left for
 * dlopen to give. */
XgStatus shared_object_try(const char *path, Task *task);

#endif
