#include "check/trial.h"

#include "pattern/probe.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { QUESTIONS = 20000, THREADS = 3 };

/* Neighbourhoods, and what a rule first said about them. */
typedef struct Quiz {
    const Rule *rule;
    uint8_t cells[QUESTIONS][9];
    uint8_t answers[QUESTIONS];
} Quiz;

typedef XgStatus (*RuleCheck)(Trial *trial, const Quiz *quiz);

static uint8_t ask(const Rule *rule, const uint8_t cells[9])
{
    return rule->plugin->rule.next(rule->info.self, cells);
}

/* How many states `next` sees and returns. */
static unsigned states_seen(const Rule *rule)
{
    return rule->info.decays ? 2 : rule->info.states;
}

static XgStatus fail_on(Trial *trial, const uint8_t cells[9])
{
    char text[NEIGHBOURHOOD_TEXT_SIZE];
    describe_neighbourhood(cells, text);
    return trial_explain(trial, XG_FAILED, "for the cells %s", text);
}

/* Real neighbourhoods have few different states, so each question draws on a handful. */
static XgStatus prepare_quiz(Trial *trial, Quiz *quiz)
{
    unsigned states = states_seen(quiz->rule);
    for (size_t i = 0; i < QUESTIONS; i++) {
        uint8_t handful[9] = {0};
        unsigned size = 2 + trial_random(trial, 8);
        for (unsigned j = 1; j < size; j++)
            handful[j] = (uint8_t)trial_random(trial, states);
        uint8_t cells[9];
        for (unsigned j = 0; j < 9; j++)
            cells[j] = quiz->cells[i][j] = handful[trial_random(trial, size)];
        quiz->answers[i] = ask(quiz->rule, cells);
        if (memcmp(cells, quiz->cells[i], sizeof cells) != 0)
            return task_fail(trial->task, "next changes the cells that it is given");
    }
    return XG_OK;
}

static XgStatus check_one(Trial *trial, const char *text, RuleCheck check)
{
    Rule *rule = NULL;
    XgStatus status = rule_open_with(trial->host, trial->plugin, text, NULL, trial->task, &rule);
    if (status != XG_OK)
        return status;
    Quiz *quiz = malloc(sizeof *quiz);
    if (quiz) {
        quiz->rule = rule;
        status = prepare_quiz(trial, quiz);
        if (status == XG_OK && check)
            status = check(trial, quiz);
    } else {
        status = task_out_of_memory(trial->task);
    }
    free(quiz);
    rule_release(rule);
    return trial_explain(trial, status, "rule \"%s\"", text);
}

/* The plugin's rules are those in its menu or, without one, its name. */
static XgStatus check_each(Trial *trial, RuleCheck check)
{
    const XgKnownRule *known = trial->plugin->rule.known;
    if (!known || !known->title) {
        XgStatus status = check_one(trial, trial->plugin->name, check);
        if (status == XG_DECLINED)
            return task_fail(trial->task, "it declines its own name and has no `known` list, so "
                                          "there is no rule to check or to show in the menu");
        return status;
    }
    XgStatus status = XG_OK;
    for (; known->title && status == XG_OK; known++) {
        status = known->text ? check_one(trial, known->text, check) : XG_DECLINED;
        if (status == XG_DECLINED)
            return task_fail(trial->task, "it declines \"%s\" from its own `known` list",
                             known->title);
    }
    return status;
}

static XgStatus in_range(Trial *trial, const Quiz *quiz)
{
    for (size_t i = 0; i < QUESTIONS; i++)
        if (quiz->answers[i] >= states_seen(quiz->rule)) {
            task_fail(trial->task, "it returns state %d, out of the range 0 to %u",
                      quiz->answers[i], states_seen(quiz->rule) - 1);
            return fail_on(trial, quiz->cells[i]);
        }
    return XG_OK;
}

/* The questions asked again, in another order. */
typedef struct Retake {
    const Quiz *quiz;
    const Rule *rule;
    size_t stride;          /* shares no factor with QUESTIONS */
    const uint8_t *changed; /* cells that got another answer, or NULL */
} Retake;

static void *retake_quiz(void *user)
{
    Retake *retake = user;
    for (size_t i = 0; i < QUESTIONS && !retake->changed; i++) {
        size_t question = i * retake->stride % QUESTIONS;
        if (ask(retake->rule, retake->quiz->cells[question]) != retake->quiz->answers[question])
            retake->changed = retake->quiz->cells[question];
    }
    return NULL;
}

static XgStatus is_pure(Trial *trial, const Quiz *quiz)
{
    Retake retakes[THREADS + 1] = {{quiz, quiz->rule, QUESTIONS - 1, NULL}};
    retake_quiz(&retakes[0]);
    if (retakes[0].changed) {
        task_fail(trial->task, "it gave two different answers, so it is impure: next must depend "
                               "on nothing but its arguments");
        return fail_on(trial, retakes[0].changed);
    }
    pthread_t threads[THREADS];
    size_t started = 0;
    for (; started < THREADS; started++) {
        retakes[started + 1] = (Retake){quiz, quiz->rule, 10 * started + 7, NULL};
        if (pthread_create(&threads[started], NULL, retake_quiz, &retakes[started + 1]) != 0)
            break;
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 1; i <= started; i++)
        if (retakes[i].changed) {
            task_fail(trial->task, "its answer changed when several threads asked at once, so it "
                                   "is impure: next must write to no shared variable");
            return fail_on(trial, retakes[i].changed);
        }
    return XG_OK;
}

static XgStatus reopens(Trial *trial, const Quiz *quiz)
{
    const char *name = quiz->rule->name;
    Rule *again = NULL;
    XgStatus status = rule_open_with(trial->host, trial->plugin, name, NULL, trial->task, &again);
    if (status == XG_DECLINED)
        return task_fail(trial->task,
                         "it declines its canonical name \"%s\", so saved files would not open",
                         name);
    if (status != XG_OK)
        return status;
    Retake retake = {quiz, again, 1, NULL};
    bool alike = strcmp(again->name, name) == 0 && again->run.states == quiz->rule->run.states &&
                 again->info.decays == quiz->rule->info.decays;
    if (alike)
        retake_quiz(&retake);
    if (!alike || retake.changed)
        status = task_fail(trial->task, "its canonical name \"%s\" opens a different rule", name);
    rule_release(again);
    return status;
}

static XgStatus check_opening(Trial *trial)
{
    return check_each(trial, NULL);
}

static XgStatus check_range(Trial *trial)
{
    return check_each(trial, in_range);
}

static XgStatus check_purity(Trial *trial)
{
    return check_each(trial, is_pure);
}

static XgStatus check_names(Trial *trial)
{
    return check_each(trial, reopens);
}

static XgStatus check_declining(Trial *trial)
{
    const char *foreign = "Quite-Another-Rule";
    Rule *rule = NULL;
    XgStatus status = rule_open_with(trial->host, trial->plugin, foreign, NULL, trial->task, &rule);
    if (status == XG_DECLINED)
        return XG_OK;
    return task_fail(trial->task,
                     "open %s \"%s\"; it should return XG_DECLINED for another plugin's rule",
                     status == XG_OK ? "accepts" : "fails on", foreign);
}

static void open_spoilt(Trial *trial, const Bytes *text)
{
    Rule *rule = NULL;
    rule_open_with(trial->host, trial->plugin, text->data, NULL, trial->task, &rule);
    rule_release(rule);
}

static XgStatus check_typing_errors(Trial *trial)
{
    const XgRulePlugin *plugin = &trial->plugin->rule;
    if (!plugin->open)
        return XG_DECLINED;
    char *text = strdup(plugin->known && plugin->known->title ? plugin->known->text : plugin->name);
    XgStatus status = text ? trial_spoil(trial, &(Bytes){text, strlen(text)}, open_spoilt)
                           : task_out_of_memory(trial->task);
    free(text);
    return status;
}

const Check *rule_checks(void)
{
    static const Check checks[] = {
        {"its rules open", check_opening},
        {"next returns only states that the rule has", check_range},
        {"next always gives the same answer, on any thread", check_purity},
        {"a rule's canonical name opens the same rule", check_names},
        {"it leaves other plugins' rules alone", check_declining},
        {"it survives mistyped rules", check_typing_errors},
        {NULL, NULL},
    };
    return checks;
}
