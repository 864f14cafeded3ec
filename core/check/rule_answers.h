/* The checks of what a rule answers. Each fails with the question that shows the fault. */
#ifndef CORE_CHECK_RULE_ANSWERS_H
#define CORE_CHECK_RULE_ANSWERS_H

#include "check/trial.h"
#include "pattern/quiz.h"

/* One round of questions to one rule. */
typedef struct Round {
    Trial *trial;
    const Rule *rule;
    Quiz quiz;
} Round;

XgStatus answers_are_in_range(const Round *round);
XgStatus answers_use_only_what_is_declared(const Round *round);
XgStatus answers_leave_cells_alone(const Round *round);
XgStatus answers_are_repeatable(const Round *round);
XgStatus answers_agree_with_fast_forms(const Round *round);

#endif
