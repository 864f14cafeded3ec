/* What the command line says about the pattern to start with, in the window or in batch. */
#ifndef CORE_SESSION_OPTIONS_H
#define CORE_SESSION_OPTIONS_H

#include "host/host.h"
#include "tree/symmetry.h"
#include <gmp.h>

/* NULL or 0 leaves a thing to the config. */
typedef struct SessionOptions {
    HostOptions host;
    const char *pattern; /* a path, "-" or an apgcode; NULL: a soup */
    const char *engine;
    const char *rule;
    const char *import; /* as in LoadRequest */
    mpz_t generations;  /* to advance by before anything is shown */
    int64_t soup_width, soup_height;
    bool has_density, has_seed;
    double density;
    uint64_t seed;
    const char *soup_states; /* as state_mix_parse reads it */
    const SoupSymmetry *symmetry;
    bool no_grid;
    const char *display; /* that the window is on; NULL: none */
    bool remembers;      /* it reads and writes the state file, as a batch run or script does not */
} SessionOptions;

#endif
