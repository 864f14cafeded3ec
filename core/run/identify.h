/* Finding out what a pattern is by running it until it repeats. */
#ifndef CORE_RUN_IDENTIFY_H
#define CORE_RUN_IDENTIFY_H

#include "pattern/pattern.h"

enum { IDENTIFY_DEFAULT_LIMIT = 10000, APGCODE_SIZE = 4096, VELOCITY_TEXT_SIZE = 72 };

typedef enum Behaviour {
    BEHAVIOUR_UNKNOWN, /* no repeat within the limit */
    BEHAVIOUR_DIES,
    BEHAVIOUR_STILL_LIFE,
    BEHAVIOUR_OSCILLATOR,
    BEHAVIOUR_SPACESHIP
} Behaviour;

typedef struct Identity {
    Behaviour behaviour;
    uint64_t after; /* generations until the cycle or the death; if unknown, those tried */
    uint64_t period;
    int64_t dx, dy;             /* in one period */
    char apgcode[APGCODE_SIZE]; /* of the cycle; "" if it has none, or is too large */
} Identity;

/* Runs a copy of the pattern for up to `limit` generations. */
XgStatus identify(Host *host, const char *engine, Pattern *pattern, uint64_t limit, Task *task,
                  Identity *identity);

/* "unknown", "dies", "still-life", "oscillator" or "spaceship". */
const char *behaviour_name(Behaviour behaviour);
/* A spaceship's speed, such as "c/4", "2c/5" or "(2,1)c/6"; "0" for anything else. */
void identity_speed(const Identity *identity, char text[VELOCITY_TEXT_SIZE]);
/* For people: "Spaceship, c/4 diagonal, period 4, moves (1, 1), xq4_153". */
void identity_describe(const Identity *identity, char *text, size_t size);

#endif
