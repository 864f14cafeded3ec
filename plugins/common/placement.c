#include "common/placement.h"

#include <sched.h>

/* A failure costs only speed. */
void send_elsewhere(pthread_t helper)
{
    const int own = sched_getcpu();
    cpu_set_t allowed;
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)own, &others);
    if (pthread_setaffinity_np(helper, sizeof others, &others) == 0)
        pthread_setaffinity_np(helper, sizeof allowed, &allowed);
}
