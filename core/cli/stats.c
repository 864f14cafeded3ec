#include "cli/stats.h"

#include "base/number.h"
#include "base/output.h"
#include <stdio.h>
#include <stdlib.h>

/* Advances by `count` first. */
static XgStatus write_row(Universe *universe, mpz_srcptr count, XgOutput *output, Task *task)
{
    Pattern *pattern = NULL;
    XgStatus status = universe_next(universe, count, task, &pattern);
    if (status != XG_OK)
        return status;
    mpz_t width;
    mpz_t height;
    mpz_inits(width, height, NULL);
    extent_size(&pattern->extent, width, height);
    char *row = NULL;
    const int size =
        gmp_asprintf(&row, "%Zd,%Zd,%Zd,%Zd,%Zd,%Zd\n", pattern->generation, pattern->population,
                     pattern->extent.left, pattern->extent.top, width, height);
    status = size < 0 ? task_out_of_memory(task) : output_write(output, row, (size_t)size);
    free(row);
    mpz_clears(width, height, NULL);
    pattern_release(pattern);
    return status;
}

XgStatus stats_run(Universe *universe, const mpz_t count, const mpz_t step, const char *path,
                   char *failure, Task *task)
{
    XgOutput *output = NULL;
    XgStatus status = output_open(path, output_flags_for(path), task, &output);
    if (status != XG_OK)
        return status;
    output_print(output, "generation,population,x,y,width,height\n");
    mpz_t left;
    mpz_init(left);
    status = write_row(universe, left, output, task);
    mpz_set(left, count);
    while (status == XG_OK && mpz_sgn(left) > 0) {
        status = write_row(universe, mpz_cmp(step, left) < 0 ? step : left, output, task);
        mpz_sub(left, left, step);
        task_set_progress(task, 1 - number_ratio(left, count));
    }
    const bool ran_well = status == XG_OK || output_write(output, "", 0) != XG_OK;
    status = output_close(output, status);
    if (failure && ran_well && status != XG_OK && status != XG_CANCELLED) {
        snprintf(failure, MESSAGE_SIZE, "%s", task_message(task, status));
        status = mpz_sgn(left) > 0 ? universe_advance(universe, left, task) : XG_OK;
    }
    mpz_clear(left);
    return status;
}
