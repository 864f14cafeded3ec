/* Lists of arguments for a command to offer. */
#ifndef CORE_COMMANDS_CHOICES_H
#define CORE_COMMANDS_CHOICES_H

#include "commands/session.h"

struct Choices {
    Choice *items;
    size_t count;
    char current[RULE_TEXT_SIZE]; /* the command's present value */
};

/* A list of these ends with a NULL argument. */
typedef struct FixedChoice {
    const char *argument;
    const char *label; /* NULL: the argument */
} FixedChoice;

/* The label may be NULL. Returns NULL if memory ran out. */
Choice *choices_add(Choices *choices, const char *argument, const char *label);
void choices_add_fixed(Choices *choices, const FixedChoice *fixed);
/* The place of an argument in a list, or -1 with a message. */
int choice_index(Session *session, const FixedChoice *fixed, const char *argument);

#endif
