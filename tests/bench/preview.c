/* Runs a pattern on the bitboard, and prints for each zoom level what a 1920x1080 preview of its
 * middle costs after a pass: the level, then the least milliseconds of wall time and of processor
 * time. A last line, "store", gives the same for a snapshot.
 *
 *     preview FILE */
#include "files/load.h"
#include "run/universe.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TRIES = 9, WIDTH = 1920, HEIGHT = 1080, LEVELS = 9 };

static void check(XgStatus status, const Task *task)
{
    if (status != XG_OK) {
        fprintf(stderr, "preview: %s\n", task_message(task, status));
        exit(1);
    }
}

/* A NULL region times snapshots. */
static void print_cost(Universe *universe, const BlockRegion *region, Task *task)
{
    double wall = INFINITY, processor = INFINITY;
    mpz_t pass;
    mpz_init_set_ui(pass, 8);
    for (unsigned i = 0; i < TRIES; i++) {
        check(universe_advance(universe, pass, task), task);
        EnginePreview *preview = NULL;
        Pattern *pattern = NULL;
        const double began = clock_now();
        const clock_t used = clock();
        check(region ? universe_preview(universe, *region, task, &preview)
                     : universe_snapshot(universe, task, &pattern),
              task);
        preview_free(preview);
        pattern_release(pattern);
        wall = fmin(wall, clock_now() - began);
        processor = fmin(processor, (double)(clock() - used) / CLOCKS_PER_SEC);
    }
    mpz_clear(pass);
    printf(" %.2f %.2f\n", 1000 * wall, 1000 * processor);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    Task task = {0};
    LoadSetup setup = {.store = store_new()};
    check(setup.store ? host_open(&(HostOptions){0}, &task, &setup.host) : XG_FULL, &task);
    Pattern *start = NULL;
    Universe *universe = NULL;
    check(load_file(&setup, argv[1], &task, &start), &task);
    check(universe_open(setup.host, "bitboard", start, &task, &universe), &task);
    for (unsigned level = 0; level < LEVELS; level++) {
        printf("%u", level);
        print_cost(universe,
                   &(BlockRegion){level, {-WIDTH / 2, -HEIGHT / 2, WIDTH / 2 - 1, HEIGHT / 2 - 1}},
                   &task);
    }
    printf("store");
    print_cost(universe, NULL, &task);
    universe_close(universe);
    pattern_release(start);
    host_release(setup.host);
    store_free(setup.store);
    return 0;
}
