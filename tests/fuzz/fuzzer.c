/* The libFuzzer entry points. run.sh names the target in $FUZZ_TARGET. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void stop(const char *cause)
{
    fprintf(stderr, "fuzzer: %s\n", cause);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* libFuzzer passes no context, so this is the only place for one. Huge patterns are cut off
     * early, which also tries every path of a cancel. */
    static Fuzzer fuzzer = {.seconds = 0.02};
    if (!fuzzer.host) {
        Task task = {0};
        fuzzer.folder = getenv("HOME");
        fuzzer.store = store_new();
        if (!fuzzer.store || host_open(&(HostOptions){0}, &task, &fuzzer.host) != XG_OK)
            stop("the host did not open");
    }
    const char *target = getenv("FUZZ_TARGET");
    const char *broken = fuzz_input(&fuzzer, target ? target : "text", data, size);
    if (broken)
        stop(broken);
    return 0;
}
