#include "session/first_pattern.h"

#include "files/load.h"
#include "tree/edit.h"
#include "tree/soup.h"
#include <inttypes.h>
#include <stdio.h>

XgStatus soup_pattern(const Soup *soup, Store *store, Rule *rule, Task *task, Pattern **pattern)
{
    if (soup->width > SOUP_MAX_SIDE || soup->height > SOUP_MAX_SIDE)
        return task_fail(task, "A soup can be at most %d cells a side", SOUP_MAX_SIDE);
    XgBuilder *builder = builder_new(store, task);
    if (!builder)
        return XG_FULL;
    char comment[128];
    snprintf(comment, sizeof comment, "Random soup of density %g, seed %" PRIu64 "\n",
             soup->density, soup->seed);
    const XgNode *cells =
        soup_make(builder, soup_field(soup->width, soup->height), soup->density, soup->seed);
    if (rule->grid.topology != XG_UNBOUNDED)
        cells = tree_crop(builder, cells, rule->grid.box);
    const Draft draft = {store, cells, rule,
                         .notes = {.comments = soup->with_comment ? comment : NULL}};
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, task, pattern);
    builder_free(builder);
    return status;
}

Soup first_soup(const SessionOptions *options, const Config *config)
{
    return (Soup){.width = options->soup_width ? options->soup_width : config->field_width,
                  .height = options->soup_height ? options->soup_height : config->field_height,
                  .density = options->has_density ? options->density : config->density,
                  .seed = options->has_seed ? options->seed : soup_fresh_seed()};
}

bool first_rule_is_given(const SessionOptions *options)
{
    return options->rule && !options->pattern;
}

XgStatus first_rule(const SessionOptions *options, Host *host, Task *task, Rule **rule)
{
    if (first_rule_is_given(options))
        return rule_open(host, options->rule, NULL, task, rule);
    const Origin at = host->config.rule_origin;
    const XgStatus status = rule_open(host, host->config.rule, NULL, task, rule);
    return status == XG_OK ? XG_OK
                           : task_fail_at(task, at.file, at.line, "%s", task_message(task, status));
}

XgStatus first_pattern(const FirstPattern *first, Task *task, Pattern **pattern)
{
    if (!first->options->pattern)
        return soup_pattern(&first->soup, first->store, first->rule, task, pattern);
    const LoadSetup setup = {
        .host = first->host, .store = first->store, .rule = first->options->rule};
    return load_file(&setup, first->options->pattern, task, pattern);
}
