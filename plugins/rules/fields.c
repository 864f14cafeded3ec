#include "rules/fields.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

char fields_peek(Fields *fields)
{
    if (fields->status != XG_OK)
        return '\0';
    fields->at = skip_blanks(fields->at);
    return (char)toupper((unsigned char)*fields->at);
}

bool fields_at_digit(Fields *fields)
{
    return isdigit((unsigned char)fields_peek(fields));
}

bool fields_take(Fields *fields, const char *text)
{
    Fields ahead = *fields;
    for (; *text != '\0'; text++, ahead.at++)
        if (fields_peek(&ahead) != (char)toupper((unsigned char)*text))
            return false;
    fields->at = ahead.at;
    return true;
}

void fields_expect(Fields *fields, const char *text, const char *what)
{
    if (!fields_take(fields, text))
        fields_fail(fields, fields->at, "expected \"%s\" and %s", text, what);
}

int fields_number(Fields *fields, const char *what, int least, int most)
{
    if (fields->status != XG_OK)
        return least;
    char *end = NULL;
    const long number = strtol(fields->at, &end, 10);
    if (end == fields->at || number < least || number > most) {
        fields_fail(fields, fields->at, "%s must be a number from %d to %d", what, least, most);
        return least;
    }
    fields->at = end;
    return (int)number;
}

void fields_end(Fields *fields)
{
    if (fields_peek(fields) != '\0')
        fields_fail(fields, fields->at, "the rule should end here");
}

void fields_fail(Fields *fields, const char *place, const char *format, ...)
{
    if (fields->status != XG_OK)
        return;
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    place = skip_blanks(place);
    XgHost *host = fields->host;
    fields->status = *place == '\0' ? host->fail(host, "at its end: %s", cause)
                                    : host->fail(host, "at \"%.20s\": %s", place, cause);
}

void spell(Spelling *spelling, const char *format, ...)
{
    if (spelling->size >= sizeof spelling->text)
        return;
    va_list arguments;
    va_start(arguments, format);
    spelling->size += (size_t)vsnprintf(spelling->text + spelling->size,
                                        sizeof spelling->text - spelling->size, format, arguments);
    va_end(arguments);
}

XgStatus spelling_adopt(XgHost *host, const Spelling *spelling, XgRuleInfo *rule)
{
    if (spelling->size >= sizeof spelling->text)
        return host->fail(host, "its name would be longer than %zu characters",
                          sizeof spelling->text - 1);
    rule->long_name = spelling->text;
    return XG_OK;
}
