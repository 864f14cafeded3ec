/* Reading and writing rule strings made of tagged numbers, such as R5,C0,S33-57 and R1/T3/C3.
 * Letter case and blanks mean nothing in them. */
#ifndef RULES_FIELDS_H
#define RULES_FIELDS_H

#include <xglider/rule.h>

/* The first fault sticks, and after it nothing more is taken. So a parser reads straight through,
 * and looks at `status` at the end. */
typedef struct Fields {
    XgHost *host;
    const char *at;
    XgStatus status;
} Fields;

/* The next character that is not a blank, as a capital. 0 at the end, and after a fault. */
char fields_peek(Fields *fields);
bool fields_at_digit(Fields *fields);
/* Takes this text if it comes next. */
bool fields_take(Fields *fields, const char *text);
/* Likewise, and otherwise fails, saying `what` was expected. */
void fields_expect(Fields *fields, const char *text, const char *what);
/* Takes a number. If there is none within the limits, it fails and returns `least`. */
int fields_number(Fields *fields, const char *what, int least, int most);
/* Fails unless all has been taken. */
void fields_end(Fields *fields);
/* The message opens by quoting the text at `place`. */
void fields_fail(Fields *fields, const char *place, const char *format, ...) XG_PRINTF(3, 4);

/* A canonical name being put together. It starts as all zeros. */
typedef struct Spelling {
    char text[XG_LONG_RULE_NAME_SIZE];
    size_t size; /* reaches sizeof text if something did not fit */
} Spelling;

void spell(Spelling *spelling, const char *format, ...) XG_PRINTF(2, 3);
/* Makes it the rule's name, so it must last as long as the rule. Fails if it did not fit. */
XgStatus spelling_adopt(XgHost *host, const Spelling *spelling, XgRuleInfo *rule);

#endif
