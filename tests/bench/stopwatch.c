/* stopwatch RUNS LOG COMMAND...
 *
 * Runs a command several times with its output in LOG, and prints the median wall time in seconds
 * and the highest peak of resident memory in MiB. */
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RUNS = 1000 };

static bool run(char **command, const posix_spawn_file_actions_t *files, double *seconds)
{
    struct timespec start, end;
    pid_t child = 0;
    int status = 0;
    clock_gettime(CLOCK_MONOTONIC, &start);
    const int error = posix_spawnp(&child, command[0], files, NULL, command, environ);
    if (error) {
        fprintf(stderr, "stopwatch: %s: %s\n", command[0], strerror(error));
        return false;
    }
    if (waitpid(child, &status, 0) != child)
        return false;
    clock_gettime(CLOCK_MONOTONIC, &end);
    *seconds = (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
    return status == 0;
}

static int by_value(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

int main(int argc, char **argv)
{
    const unsigned long runs = argc > 3 ? strtoul(argv[1], NULL, 10) : 0;
    if (runs < 1 || runs > MAX_RUNS) {
        fprintf(stderr, "usage: stopwatch RUNS LOG COMMAND..., with 1 to %d runs\n", MAX_RUNS);
        return 2;
    }
    posix_spawn_file_actions_t files;
    if (posix_spawn_file_actions_init(&files) ||
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, argv[2],
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666) ||
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO))
        return 1;
    double seconds[MAX_RUNS];
    bool ok = true;
    for (unsigned long i = 0; i < runs && ok; i++)
        ok = run(argv + 3, &files, &seconds[i]);
    posix_spawn_file_actions_destroy(&files);
    struct rusage usage;
    if (!ok || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        return 1;
    qsort(seconds, runs, sizeof *seconds, by_value);
    printf("%.4f %.1f\n", (seconds[(runs - 1) / 2] + seconds[runs / 2]) / 2,
           (double)usage.ru_maxrss / 1024);
    return 0;
}
