#include "pattern/state_mix.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Moves past a number and the blanks around it. False if there is none. */
static bool read_state(const char **text, unsigned long *state)
{
    const char *start = *text + strspn(*text, " ");
    if (!isdigit((unsigned char)*start))
        return false;
    char *end = NULL;
    *state = strtoul(start, &end, 10);
    *text = end + strspn(end, " ");
    return true;
}

static bool read_span(const char **text, unsigned long *first, unsigned long *last)
{
    if (!read_state(text, first))
        return false;
    *last = *first;
    if (**text != '-')
        return true;
    ++*text;
    return read_state(text, last) && *first <= *last;
}

XgStatus state_mix_parse(const char *text, unsigned states, Task *task, StateMix *mix)
{
    *mix = (StateMix){0};
    if (strlen(text) >= STATE_LIST_SIZE)
        return task_fail(task, "a list of states has %d characters at most", STATE_LIST_SIZE - 1);
    const bool all = strcasecmp(text, "all") == 0;
    const char *next = text;
    do {
        unsigned long first = 1;
        unsigned long last = states - 1;
        if (!all && (!read_span(&next, &first, &last) || (*next != ',' && *next != '\0')))
            return task_fail(task, "\"%.80s\" is not a list of states, such as all, 1-3 or 1,3",
                             text);
        if (first == 0)
            return task_fail(task, "state 0 is the empty cell: the density gives its share");
        if (last >= states)
            return task_fail(task, "there is no state %lu: the rule's highest is %u", last,
                             states - 1);
        while (first <= last)
            mix->shares[first++] = 1;
    } while (!all && *next++ == ',');
    return XG_OK;
}
