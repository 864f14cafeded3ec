/* What is done with one fuzzed input, whether libFuzzer made it or `make check` replays it. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "pattern/pattern.h"

typedef struct Fuzzer {
    Host *host;
    Store *store;
    const char *folder; /* for scratch files */
    double seconds;     /* that one input may take before it is cancelled */
} Fuzzer;

/* The target is a format's name, "text", "haul", "rule" or "rulefile". Returns NULL, or the promise
 * that the input broke. */
const char *fuzz_input(const Fuzzer *fuzzer, const char *target, const uint8_t *data, size_t size);

#endif
