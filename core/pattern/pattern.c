#include "pattern/pattern.h"

#include "tree/edit.h"
#include <stdlib.h>
#include <string.h>

/* Comments can be long, and every generation of a run has the same ones. */
struct SharedNotes {
    atomic_uint references;
    char text[];
};

Draft pattern_draft(const Pattern *pattern)
{
    return (Draft){pattern->store,      pattern->root,  pattern->rule,
                   pattern->generation, pattern->notes, pattern};
}

static bool set_notes(Pattern *pattern, const Draft *draft)
{
    const Notes notes = draft->notes;
    const Pattern *original = draft->original;
    if (original && notes.name == original->notes.name && notes.author == original->notes.author &&
        notes.comments == original->notes.comments) {
        pattern->notes = notes;
        pattern->shared_notes = original->shared_notes;
        atomic_fetch_add(&pattern->shared_notes->references, 1);
        return true;
    }
    const char *const texts[3] = {notes.name ? notes.name : "", notes.author ? notes.author : "",
                                  notes.comments ? notes.comments : ""};
    struct SharedNotes *shared =
        malloc(sizeof *shared + strlen(texts[0]) + strlen(texts[1]) + strlen(texts[2]) + 3);
    if (!shared)
        return false;
    atomic_init(&shared->references, 1);
    char *author = stpcpy(shared->text, texts[0]) + 1;
    char *comments = stpcpy(author, texts[1]) + 1;
    memcpy(comments, texts[2], strlen(texts[2]) + 1);
    pattern->notes = (Notes){shared->text, author, comments};
    pattern->shared_notes = shared;
    return true;
}

static XgStatus set_root(Pattern *pattern, const XgNode *root, Task *task)
{
    const unsigned states = pattern->rule->run.states;
    XgBuilder *builder = NULL;
    if (root && root->top_state >= states) {
        builder = builder_new(pattern->store, task);
        if (!builder)
            return XG_FULL;
        root = tree_limit_states(builder, root, states);
    }
    store_retain(pattern->store, root);
    pattern->root = root;
    const XgStatus status = builder ? builder_status(builder) : XG_OK;
    builder_free(builder);
    return status;
}

static XgStatus measure(Pattern *pattern, const Pattern *original, Task *task)
{
    if (original && original->root == pattern->root) {
        mpz_set(pattern->population, original->population);
        mpz_set(pattern->extent.left, original->extent.left);
        mpz_set(pattern->extent.top, original->extent.top);
        mpz_set(pattern->extent.right, original->extent.right);
        mpz_set(pattern->extent.bottom, original->extent.bottom);
        return XG_OK;
    }
    const XgStatus status = tree_population(pattern->root, task, pattern->population);
    return status == XG_OK ? tree_extent(pattern->root, task, &pattern->extent) : status;
}

static XgStatus count_live(Pattern *pattern, const Pattern *original, Task *task)
{
    const Rule *rule = pattern->rule;
    if (!rule->has_marks)
        mpz_set(pattern->live, pattern->population);
    else if (original && original->root == pattern->root && original->rule == rule)
        mpz_set(pattern->live, original->live);
    else
        return tree_population_without(pattern->root, rule->info.dead, task, pattern->live);
    return XG_OK;
}

XgStatus pattern_new(const Draft *draft, Task *task, Pattern **pattern)
{
    Pattern *made = calloc(1, sizeof *made);
    if (!made)
        return task_out_of_memory(task);
    atomic_init(&made->references, 1);
    made->store = draft->store;
    made->rule = rule_retain(draft->rule);
    mpz_inits(made->generation, made->population, made->live, NULL);
    extent_init(&made->extent);
    if (draft->generation)
        mpz_set(made->generation, draft->generation);
    XgStatus status =
        set_notes(made, draft) ? set_root(made, draft->root, task) : task_out_of_memory(task);
    if (status == XG_OK)
        status = measure(made, draft->original, task);
    if (status == XG_OK)
        status = count_live(made, draft->original, task);
    if (status != XG_OK) {
        pattern_release(made);
        return status;
    }
    *pattern = made;
    return XG_OK;
}

Pattern *pattern_retain(Pattern *pattern)
{
    if (pattern)
        atomic_fetch_add(&pattern->references, 1);
    return pattern;
}

void pattern_release(Pattern *pattern)
{
    if (!pattern || atomic_fetch_sub(&pattern->references, 1) > 1)
        return;
    if (pattern->shared_notes && atomic_fetch_sub(&pattern->shared_notes->references, 1) == 1)
        free(pattern->shared_notes);
    store_release(pattern->store, &pattern->root, 1);
    rule_release(pattern->rule);
    mpz_clears(pattern->generation, pattern->population, pattern->live, NULL);
    extent_clear(&pattern->extent);
    free(pattern);
}

char *pattern_summary(const Pattern *pattern, const char *engine)
{
    static const char format[] =
        "generation=%Zd population=%Zd box=%Zd,%Zd,%Zd,%Zd rule=%s engine=%s";
    const Extent *extent = &pattern->extent;
    mpz_t width;
    mpz_t height;
    mpz_inits(width, height, NULL);
    extent_size(extent, width, height);
    char *summary = NULL;
    const int length =
        gmp_asprintf(&summary, format, pattern->generation, pattern->population, extent->left,
                     extent->top, width, height, pattern->rule->name, engine);
    mpz_clears(width, height, NULL);
    return length < 0 ? NULL : summary;
}
