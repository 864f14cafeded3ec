#include "tools/identify/speed.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t common_divisor(uint64_t one, uint64_t other)
{
    while (other) {
        const uint64_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

void speed_spell(Velocity velocity, char text[SPEED_TEXT_SIZE])
{
    const uint64_t across = (uint64_t)llabs(velocity.dx);
    const uint64_t down = (uint64_t)llabs(velocity.dy);
    const uint64_t major = across > down ? across : down;
    const uint64_t minor = across + down - major;
    if (major == 0) {
        snprintf(text, SPEED_TEXT_SIZE, "0");
        return;
    }
    const uint64_t divisor = common_divisor(common_divisor(major, minor), velocity.period);
    int size = 0;
    if (minor != 0 && minor != major)
        size = snprintf(text, SPEED_TEXT_SIZE, "(%" PRIu64 ",%" PRIu64 ")", major / divisor,
                        minor / divisor);
    else if (major != divisor)
        size = snprintf(text, SPEED_TEXT_SIZE, "%" PRIu64, major / divisor);
    snprintf(text + size, SPEED_TEXT_SIZE - (size_t)size,
             velocity.period == divisor ? "c" : "c/%" PRIu64, velocity.period / divisor);
}

const char *speed_direction(Velocity velocity)
{
    if (!velocity.dx || !velocity.dy)
        return "orthogonal";
    return llabs(velocity.dx) == llabs(velocity.dy) ? "diagonal" : "oblique";
}
