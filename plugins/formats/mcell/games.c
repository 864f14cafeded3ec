#include "games.h"

#include <stdarg.h>
#include <stdio.h>

static const Game games[] = {
    {"Life", "", .golly_reads = true},
    {"Generations", "", .golly_reads = true},
    {"Larger than Life", "", .golly_reads = true},
    {"Rules table", "RulesTable,", .open_states = true},
    {"Margolus", "", .open_states = true, .blocks = true},
    {"Weighted Life", "", .golly_reads = false},
    {"Weighted Generations", "", .golly_reads = false},
    {"Cyclic CA", "", .golly_reads = false},
};

const Game *find_game(Span name)
{
    for (size_t i = 0; i < sizeof games / sizeof *games; i++)
        if (span_empty(name) || span_opens(name, games[i].name))
            return &games[i];
    return NULL;
}

void rule_text_add(RuleText *rule, const char *format, ...)
{
    const size_t room = sizeof rule->text - rule->size;
    va_list arguments;
    va_start(arguments, format);
    const size_t added = (size_t)vsnprintf(rule->text + rule->size, room, format, arguments);
    va_end(arguments);
    if (added < room)
        rule->size += added;
    else
        rule->too_long = true;
}

static void add_span(RuleText *rule, Span span)
{
    if (span_size(span) < sizeof rule->text)
        rule_text_add(rule, "%.*s", (int)span_size(span), span.at);
    else
        rule->too_long = true;
}

void rule_text_join(RuleText *rule, Span first, Span rest)
{
    add_span(rule, first);
    for (Span line; !rule->too_long && take_line(&rest, &line);)
        if (take_tag(&line, "#RULE"))
            add_span(rule, span_trim(line));
}
