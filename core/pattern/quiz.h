/* Random questions to a rule plugin, with its first answers. Opening a rule sets it a short quiz,
 * and --check-plugin a long one. */
#ifndef CORE_PATTERN_QUIZ_H
#define CORE_PATTERN_QUIZ_H

#include "pattern/rule.h"

enum { QUESTION_TEXT_SIZE = 160 };

/* Question i is cell i of a patch that is one row high. */
typedef struct Quiz {
    XgPatch patch; /* its `next` holds the answers */
    uint8_t *memory;
    size_t size; /* of the cells, at the start of `memory` */
} Quiz;

/* Asks about as many cells as can be seen by reading `effort` cells, and XG_PATCH_ALIGN at least.
 * Each `round` gives other questions. */
XgStatus quiz_open(const Rule *rule, size_t effort, unsigned round, Task *task, Quiz *quiz);
void quiz_close(Quiz *quiz);
/* Asks again, each question `step` after the last, where `step` is odd. Returns the first that
 * gets another answer, or -1. */
int quiz_repeat(const Quiz *quiz, const Rule *rule, unsigned step);

/* For messages, three rows from the top: "the cells 0 1 0 / 0 2 0 / 0 0 1". */
void describe_site(const Rule *rule, const XgSite *site, char text[QUESTION_TEXT_SIZE]);
/* Warns if the rule gives two answers to one question. */
XgStatus quiz_warn_if_impure(const Rule *rule, Task *task);

#endif
