/* Speeds as Life's users write them. */
#ifndef TOOLS_IDENTIFY_SPEED_H
#define TOOLS_IDENTIFY_SPEED_H

#include <xglider/plugin.h>

enum { SPEED_TEXT_SIZE = 72 };

/* A move in so many generations. */
typedef struct Velocity {
    uint64_t period;
    int64_t dx, dy;
} Velocity;

static inline bool is_moving(Velocity velocity)
{
    return velocity.dx || velocity.dy;
}

uint64_t common_divisor(uint64_t one, uint64_t other);
/* "c/4", "2c/5" or "(2,1)c/6"; "0" for what does not move. */
void speed_spell(Velocity velocity, char text[SPEED_TEXT_SIZE]);
/* "orthogonal", "diagonal" or "oblique". */
const char *speed_direction(Velocity velocity);

#endif
