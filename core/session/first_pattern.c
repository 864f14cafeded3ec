#include "session/first_pattern.h"

#include "pattern/convert.h"
#include "tree/edit.h"
#include "tree/soup.h"
#include <inttypes.h>
#include <stdio.h>

XgStatus soup_mix(const char *states, const Rule *rule, Task *task, StateMix *mix)
{
    *mix = rule->soup_mix;
    return states[0] ? state_mix_parse(states, rule->run.states, task, mix) : XG_OK;
}

/* A symmetric soup is made to fit its grid, since cutting it would spoil it. */
static XgBox soup_box(const Soup *soup, const XgGrid *grid)
{
    int64_t width = soup->width, height = soup->height;
    if (soup->symmetry) {
        width = grid->width && grid->width < width ? grid->width : width;
        height = grid->height && grid->height < height ? grid->height : height;
        symmetry_fit(soup->symmetry, &width, &height);
    }
    return soup_field(width, height);
}

static XgStatus make_cells(const Soup *soup, Store *store, Rule *rule, Task *task,
                           Pattern **pattern)
{
    StateMix mix;
    if (soup_mix(soup->states, rule, task, &mix) != XG_OK)
        return XG_FAILED;
    XgBuilder *builder = builder_new(store, task);
    if (!builder)
        return XG_FULL;
    char comment[128 + STATE_LIST_SIZE];
    snprintf(comment, sizeof comment, "Random soup of density %g, seed %" PRIu64 "%s%s%s%s\n",
             soup->density, soup->seed, soup->states[0] ? ", states " : "", soup->states,
             soup->symmetry ? ", symmetry " : "", soup->symmetry ? soup->symmetry->name : "");
    const XgBox box = soup_box(soup, &rule->grid);
    const XgNode *cells =
        soup->symmetry
            ? soup_make_symmetric(builder, box, soup->density, soup->seed, &mix, soup->symmetry)
            : soup_make_mixed(builder, box, soup->density, soup->seed, &mix);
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

XgStatus soup_pattern(const Soup *soup, Store *store, Rule *rule, Task *task, Pattern **pattern)
{
    if (soup->width > SOUP_MAX_SIDE || soup->height > SOUP_MAX_SIDE)
        return task_fail(task, "A soup can be at most %d cells a side", SOUP_MAX_SIDE);
    Rule *seeded = NULL;
    XgStatus status =
        rule_with_seed(rule, soup->keeps_rule_seed ? rule->run.seed : soup->seed, task, &seeded);
    if (status == XG_OK)
        status = make_cells(soup, store, seeded, task, pattern);
    rule_release(seeded);
    return status;
}

Soup first_soup(const SessionOptions *options, const Config *config, const Rule *rule)
{
    const double usual =
        rule && rule->info.soup_density > 0 ? rule->info.soup_density : config->density;
    Soup soup = {.width = options->soup_width ? options->soup_width : config->field_width,
                 .height = options->soup_height ? options->soup_height : config->field_height,
                 .density = options->has_density ? options->density : usual,
                 .seed = options->has_seed ? options->seed : soup_fresh_seed(),
                 .symmetry = options->symmetry};
    snprintf(soup.states, sizeof soup.states, "%s",
             options->soup_states ? options->soup_states : "");
    return soup;
}

bool first_rule_is_given(const SessionOptions *options)
{
    return options->rule && !options->pattern;
}

static XgStatus open_named_rule(const SessionOptions *options, Host *host, Task *task, Rule **rule)
{
    if (first_rule_is_given(options))
        return rule_open(host, options->rule, NULL, task, rule);
    const Origin at = host->config.rule_origin;
    const XgStatus status = rule_open(host, host->config.rule, NULL, task, rule);
    return status == XG_OK ? XG_OK
                           : task_fail_at(task, at.file, at.line, "%s", task_message(task, status));
}

XgStatus first_rule(const SessionOptions *options, Host *host, Task *task, Rule **rule)
{
    const Config *config = &host->config;
    XgStatus status = open_named_rule(options, host, task, rule);
    if (status != XG_OK || options->pattern || config->edges == XG_UNBOUNDED ||
        (*rule)->grid.topology != XG_UNBOUNDED)
        return status;
    const Soup soup = first_soup(options, config, *rule);
    char suffix[GRID_SUFFIX_SIZE];
    grid_format(&(XgGrid){.topology = config->edges, .width = soup.width, .height = soup.height},
                suffix);
    Rule *unbounded = *rule;
    *rule = NULL;
    status = rule_with_grid(unbounded, suffix, task, rule);
    rule_release(unbounded);
    const Origin at = config->edges_origin;
    return status == XG_OK ? XG_OK
                           : task_fail_at(task, at.file, at.line, "%s", task_message(task, status));
}

XgStatus first_apply_seed(const SessionOptions *options, Task *task, Pattern **pattern)
{
    Pattern *loaded = *pattern;
    if (!options->has_seed || (options->rule && loaded->rule->seed_given))
        return XG_OK;
    if (!loaded->rule->info.random)
        task_warn(task, "warning: --seed has no effect without a random soup or a random rule");
    *pattern = NULL;
    Rule *rule = NULL;
    XgStatus status = rule_with_seed(loaded->rule, options->seed, task, &rule);
    if (status == XG_OK)
        status = pattern_with_rule(loaded, rule, task, pattern);
    rule_release(rule);
    pattern_release(loaded);
    return status;
}

XgStatus first_pattern(FirstPattern *first, Task *task, Pattern **pattern)
{
    if (!first->options->pattern) {
        Soup soup = first->soup;
        soup.keeps_rule_seed = first->rule->seed_given;
        return soup_pattern(&soup, first->store, first->rule, task, pattern);
    }
    const LoadSetup setup = {
        .host = first->host, .store = first->store, .rule = first->options->rule};
    LoadRequest request = {.import = first->options->import};
    const XgStatus status =
        load_file_with(&setup, &request, first->options->pattern, task, pattern);
    first->remedy = request.remedy;
    return status == XG_OK ? first_apply_seed(first->options, task, pattern) : status;
}
