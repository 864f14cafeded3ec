#include "pattern/quiz.h"

#include "base/mix.h"
#include "pattern/guarded_rule.h"
#include "pattern/next_state.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STRETCH = 8,              /* columns that draw on the same few states */
    OPENING_EFFORT = 1 << 15, /* takes a small part of a millisecond */
    ROUNDS_IF_SUSPECT = 4096
};

static size_t window_cells(const Rule *rule)
{
    const size_t side = 2 * (size_t)rule->info.range + 1;
    return side * side;
}

/* Real neighbourhoods have few different states, so each stretch draws on a handful. */
static void fill_cells(const Quiz *quiz, unsigned states, uint64_t seed)
{
    const size_t stride = (size_t)quiz->patch.stride;
    for (size_t left = 0; left < stride; left += STRETCH) {
        const uint64_t draw = mix_finish(seed += MIX_GOLDEN);
        const unsigned size = 2 + (unsigned)(draw >> 61);
        uint8_t handful[9] = {0};
        for (unsigned i = 1; i < size; i++)
            handful[i] = (uint8_t)((draw >> (7 * i - 7) & 255) * states >> 8);
        for (size_t row = left; row < quiz->size; row += stride) {
            const uint64_t picks = mix_finish(seed += MIX_GOLDEN);
            for (unsigned x = 0; x < STRETCH; x++)
                quiz->memory[row + x] = handful[(picks >> 8 * x & 255) * size >> 8];
        }
    }
}

XgStatus quiz_open(const Rule *rule, size_t effort, unsigned round, Task *task, Quiz *quiz)
{
    unsigned questions = XG_PATCH_ALIGN;
    while (2 * questions * window_cells(rule) <= effort)
        questions *= 2;
    const size_t range = rule->info.range;
    const size_t margin = (range / XG_PATCH_ALIGN + 2) * XG_PATCH_ALIGN;
    const size_t stride = questions + 2 * margin;
    *quiz = (Quiz){.size = stride * (2 * range + 1)};
    quiz->memory = malloc(quiz->size + questions);
    if (!quiz->memory)
        return task_out_of_memory(task);
    quiz->patch = (XgPatch){.cells = quiz->memory + range * stride + margin,
                            .stride = (ptrdiff_t)stride,
                            .next = quiz->memory + quiz->size,
                            .width = questions,
                            .height = 1,
                            .x = -37 * (int64_t)round,
                            .y = round / rule->info.period,
                            .phase = round % rule->info.period,
                            .generation = round};
    fill_cells(quiz, rule->info.decays ? 2 : rule->info.states, mix_finish(round));
    for (unsigned i = 0; i < questions; i++) {
        const XgSite site = rule_site_in_patch(rule, &quiz->patch, i, 0);
        quiz->patch.next[i] = rule_ask_guarded(rule, &site);
    }
    return XG_OK;
}

void quiz_close(Quiz *quiz)
{
    free(quiz->memory);
}

int quiz_repeat(const Quiz *quiz, const Rule *rule, unsigned step)
{
    for (unsigned i = 0; i < quiz->patch.width; i++) {
        const unsigned question = i * step & (quiz->patch.width - 1);
        const XgSite site = rule_site_in_patch(rule, &quiz->patch, question, 0);
        if (rule_ask_guarded(rule, &site) != quiz->patch.next[question])
            return (int)question;
    }
    return -1;
}

void describe_site(const Rule *rule, const XgSite *site, char text[QUESTION_TEXT_SIZE])
{
    const XgRuleInfo *info = &rule->info;
    int length =
        snprintf(text, QUESTION_TEXT_SIZE, "the cells%s", info->range > 1 ? " around" : "");
    for (int i = 0; i < 9; i++)
        length += snprintf(text + length, (size_t)(QUESTION_TEXT_SIZE - length), "%s %d",
                           i == 3 || i == 6 ? " /" : "", xg_cell(site, i % 3 - 1, i / 3 - 1));
    if (info->period * info->period_x * info->period_y > 1)
        snprintf(text + length, (size_t)(QUESTION_TEXT_SIZE - length),
                 " at phase %u, x %u and y %u", site->phase, site->x, site->y);
}

static XgStatus warn_of_changed_answer(const Rule *rule, unsigned round, Task *task, bool *warned)
{
    Quiz quiz;
    const XgStatus status = quiz_open(rule, OPENING_EFFORT, round, task, &quiz);
    const int changed = status == XG_OK ? quiz_repeat(&quiz, rule, 3) : -1;
    if (changed >= 0 && !rule->unusable) {
        const XgSite site = rule_site_in_patch(rule, &quiz.patch, (unsigned)changed, 0);
        char text[QUESTION_TEXT_SIZE];
        describe_site(rule, &site, text);
        task_warn(task,
                  "the rule %.120s gave two answers for %s, so its results will be erratic. For "
                  "chance, write next_at with .random = true and call xg_chance, not rand()",
                  rule->name, text);
        *warned = true;
    }
    quiz_close(&quiz);
    return status;
}

/* Restarts the C library's generators, and returns what they would have given next. */
static long restart_library_generators(unsigned seed)
{
    // NOLINTBEGIN(cert-msc32-c,cert-msc51-cpp,cert-msc30-c,cert-msc50-cpp)
    const long next = rand() ^ lrand48();
    srand(seed);
    srand48(seed);
    // NOLINTEND(cert-msc32-c,cert-msc51-cpp,cert-msc30-c,cert-msc50-cpp)
    return next;
}

/* A rare chance, such as lightning, takes many questions to show. They are spent only on a rule
 * that is seen to use the C library's generators. */
XgStatus quiz_warn_if_impure(const Rule *rule, Task *task)
{
    const bool too_slow = window_cells(rule) * XG_PATCH_ALIGN > 4 * (size_t)OPENING_EFFORT;
    if (rule->plugin->shipped || too_slow)
        return XG_OK;
    for (unsigned round = 0; round < ROUNDS_IF_SUSPECT; round++) {
        restart_library_generators(round);
        const long untouched = restart_library_generators(round);
        bool warned = false;
        const XgStatus status = warn_of_changed_answer(rule, round, task, &warned);
        if (status != XG_OK || warned || restart_library_generators(round) == untouched)
            return status;
    }
    return XG_OK;
}
