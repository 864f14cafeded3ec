#include "check/trial.h"

#include "files/load.h"
#include "files/save.h"
#include "tree/edit.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE = 64 << 20, GENERATION = 1234 };

static const XgBox sample_box = {-45, -6, 40, 17};

/* XG_DECLINED if the plugin does not write, or no plugin supplies the rule. */
static XgStatus write_soup(Trial *trial, const char *rule, XgBox box, Pattern **pattern,
                           Bytes *file)
{
    if (!trial->plugin->format.write)
        return XG_DECLINED;
    mpz_t generation;
    mpz_init_set_ui(generation, GENERATION);
    Draft draft = {trial->store, .generation = generation,
                   .notes = {"Sample", "xglider", "Random cells.\nA second line.\n"}};
    XgStatus status = rule_open_with(trial->host, NULL, rule, NULL, trial->task, &draft.rule);
    if (status == XG_OK) {
        draft.root = trial_soup(trial, box, draft.rule->run.states);
        status = pattern_new(&draft, trial->task, pattern);
    }
    mpz_clear(generation);
    XgOutput *output = NULL;
    if (status == XG_OK)
        status = output_open_memory(MAX_FILE, file, trial->task, &output);
    if (status != XG_OK)
        return status;
    status = save_to(trial->host, trial->plugin, *pattern, output, trial->task);
    return trial_explain(trial, output_close(output, status), "write failed");
}

/* Content picks the reader, so the plugin must know its own files better than others do. */
static XgStatus check_recognised(Trial *trial, const Bytes *file)
{
    XgText text = {"sample", file->data, file->size};
    unsigned own = trial->plugin->format.probe(&text);
    if (own == XG_MATCH_NONE)
        return task_fail(trial->task, "probe does not recognise what write wrote");
    for (size_t i = 0; i < trial->host->plugin_count; i++) {
        const Plugin *other = &trial->host->plugins[i];
        if (other->kind == XG_KIND_FORMAT && other->format.probe &&
            other->format.probe(&text) > own)
            return task_fail(trial->task, "the format %s claims its files with a higher score",
                             other->name);
    }
    return XG_OK;
}

static XgStatus compare_cells(Trial *trial, const Pattern *read, const Pattern *written)
{
    const XgNode *root = read->root;
    XgBox from;
    XgBox to;
    if (!(trial->plugin->format.flags & XG_FORMAT_KEEPS_POSITION) &&
        extent_to_box(&read->extent, 0, &from) && extent_to_box(&written->extent, 0, &to))
        root = tree_translate(trial->builder, root, to.left - from.left, to.top - from.top);
    return trial_compare(trial, root, written->root);
}

static XgStatus compare_all(Trial *trial, const Pattern *read, const Pattern *written)
{
    unsigned flags = trial->plugin->format.flags;
    if (flags & XG_FORMAT_KEEPS_RULE && strcmp(read->rule->name, written->rule->name) != 0)
        return task_fail(trial->task, "the rule %s comes back as %s, despite XG_FORMAT_KEEPS_RULE",
                         written->rule->name, read->rule->name);
    if (flags & XG_FORMAT_KEEPS_GENERATION && mpz_cmp(read->generation, written->generation) != 0)
        return task_fail(trial->task, "the generation is lost, despite XG_FORMAT_KEEPS_GENERATION");
    return compare_cells(trial, read, written);
}

static XgStatus round_trip(Trial *trial, const char *rule, XgBox box)
{
    if (!trial->plugin->format.read)
        return XG_DECLINED;
    Pattern *written = NULL;
    Pattern *read = NULL;
    Bytes file = {0};
    XgStatus status = write_soup(trial, rule, box, &written, &file);
    if (status != XG_OK)
        return status;
    status = written->root ? check_recognised(trial, &file) : XG_OK;
    /* A format that keeps states but no rule relies on the user to name one. */
    bool named = trial->plugin->format.flags & XG_FORMAT_KEEPS_RULE;
    LoadSetup setup = {trial->host, trial->store, named ? NULL : rule};
    if (status == XG_OK)
        status = load_bytes(&setup, "sample", file.data, file.size, trial->task, &read);
    if (status == XG_OK)
        status = compare_all(trial, read, written);
    return trial_explain(trial, status, "a pattern of %s does not round-trip", rule);
}

static XgStatus check_writing(Trial *trial)
{
    Pattern *pattern = NULL;
    Bytes file = {0};
    XgStatus status = write_soup(trial, RULE_OF_LIFE, sample_box, &pattern, &file);
    if (status == XG_OK && file.size == 0)
        return task_fail(trial->task, "write succeeds, but writes nothing");
    if (status == XG_OK)
        status = write_soup(trial, RULE_OF_LIFE, (XgBox){0, 0, -1, -1}, &pattern, &file);
    return status;
}

static XgStatus check_round_trips(Trial *trial)
{
    XgStatus status = round_trip(trial, RULE_OF_LIFE, sample_box);
    if (status == XG_OK)
        status = round_trip(trial, "B36/S23", (XgBox){3, 70, 6, 75});
    if (status == XG_OK && trial->plugin->format.flags & XG_FORMAT_KEEPS_RULE)
        status = round_trip(trial, "B2-a/S12:T30,20", (XgBox){-15, -10, 14, 9});
    return status;
}

static XgStatus check_states(Trial *trial)
{
    if (!(trial->plugin->format.flags & XG_FORMAT_KEEPS_STATES))
        return XG_DECLINED;
    return round_trip(trial, "345/2/256", sample_box);
}

static XgStatus check_far_cells(Trial *trial)
{
    int64_t far = XG_REACH - 1000;
    return round_trip(trial, RULE_OF_LIFE, (XgBox){-far, far, -far + 9, far + 9});
}

static XgStatus check_declining(Trial *trial)
{
    static const char texts[][128 + BYTES_PADDING] = {
        "Dear reader,\n\nThis letter is in plain English, and holds no pattern at all.\n",
        "<!DOCTYPE html>\n<html><head><title>404 Not Found</title></head></html>\n",
    };
    if (!trial->plugin->format.probe)
        return XG_DECLINED;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (trial->plugin->format.probe(&(XgText){"sample", texts[i], strlen(texts[i])}))
            return task_fail(trial->task, "probe claims %s; it should return XG_MATCH_NONE",
                             i == 0 ? "prose" : "a web page");
    return XG_OK;
}

static void read_spoilt(Trial *trial, const Bytes *file)
{
    Pattern *pattern = NULL;
    LoadSetup setup = {trial->host, trial->store, NULL};
    LoadRequest request = {.import = "dark"};
    load_bytes_with(&setup, &request, "sample", file->data, file->size, trial->task, &pattern);
    pattern_release(pattern);
}

/* For a plugin that cannot write a sample: each of its signatures, followed by nonsense. */
static XgStatus check_signed_nonsense(Trial *trial)
{
    enum { SIZE = 200 };
    const char *digits = trial->plugin->format.signatures;
    XgStatus status = digits ? XG_OK : XG_DECLINED;
    while (status == XG_OK && *(digits += strspn(digits, " "))) {
        char data[SIZE + BYTES_PADDING] = "";
        const size_t length = strcspn(digits, " ");
        if (length % 2 || length > SIZE || strspn(digits, "0123456789abcdefABCDEF") != length)
            return task_fail(trial->task, "a signature is not whole bytes in hexadecimal");
        for (size_t i = 0; i < SIZE; i++)
            data[i] = (char)(i < length / 2
                                 ? strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16)
                                 : trial_random(trial, 4));
        status = trial_spoil(trial, &(Bytes){data, SIZE}, read_spoilt);
        digits += length;
    }
    return status;
}

static XgStatus check_damage(Trial *trial)
{
    if (!trial->plugin->format.read)
        return XG_DECLINED;
    Pattern *pattern = NULL;
    Bytes file = {0};
    XgStatus status = write_soup(trial, RULE_OF_LIFE, (XgBox){-5, -5, 5, 5}, &pattern, &file);
    return status == XG_OK ? trial_spoil(trial, &file, read_spoilt) : status;
}

const Check *format_checks(void)
{
    static const Check checks[] = {
        {"it writes patterns, also an empty one", check_writing},
        {"it reads back the cells, and all else that its flags promise", check_round_trips},
        {"it keeps all 256 states", check_states},
        {"it keeps cells far from the origin", check_far_cells},
        {"it leaves other files alone", check_declining},
        {"it survives damaged files", check_damage},
        {"it survives nonsense after its signatures", check_signed_nonsense},
        {NULL, NULL},
    };
    return checks;
}
