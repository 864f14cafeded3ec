#include "run/order_runner.h"

#include <stdio.h>
#include <string.h>

static void remember(OrderRunner *runner, Pattern *pattern)
{
    pattern_retain(pattern);
    pattern_release(runner->known);
    runner->known = pattern;
}

void order_runner_close(OrderRunner *runner)
{
    if (!runner->universe)
        return;
    universe_close(runner->universe);
    pattern_release(runner->known);
    host_release(runner->host);
    *runner = (OrderRunner){0};
}

void order_runner_drop_if_unfit(OrderRunner *runner, const Order *order)
{
    if (runner->host != order->host || strcmp(runner->engine, order->engine) != 0)
        order_runner_close(runner);
}

bool order_runner_has_moved(const OrderRunner *runner)
{
    return runner->universe &&
           mpz_cmp(universe_generation(runner->universe), runner->known->generation) != 0;
}

static bool is_on_the_way(const OrderRunner *runner, const Order *order)
{
    if (order->from != runner->known)
        return false;
    if (order->goal == GOAL_REACH)
        return mpz_cmp(universe_generation(runner->universe), order->target) <= 0;
    return !order_runner_has_moved(runner);
}

XgStatus order_runner_prepare(OrderRunner *runner, const Order *order, Task *task)
{
    order_runner_drop_if_unfit(runner, order);
    XgStatus status = XG_OK;
    if (!runner->universe) {
        Universe *universe = NULL;
        status = universe_open(order->host, order->engine, order->from, task, &universe);
        if (status != XG_OK)
            return status;
        runner->universe = universe;
        runner->host = host_retain(order->host);
        snprintf(runner->engine, sizeof runner->engine, "%s", order->engine);
    } else if (!is_on_the_way(runner, order)) {
        status = universe_set(runner->universe, order->from, task);
    }
    if (status == XG_OK)
        remember(runner, order->from);
    return status;
}

XgStatus order_runner_snapshot(OrderRunner *runner, Task *task, Pattern **pattern)
{
    XgStatus status = universe_snapshot(runner->universe, task, pattern);
    if (status == XG_OK)
        remember(runner, *pattern);
    return status;
}
