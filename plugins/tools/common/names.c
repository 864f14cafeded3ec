/* A line is "CODE NAME", "rule RULE" or a comment that starts with #. Names are for Life until a
 * rule line says otherwise. The text is searched as it is, which is quicker than indexing it for
 * the few look-ups of one job. */
#include "tools/common/names.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t"
#define LIFE "B3/S23"

/* The next line, from `from` on, whose first word is `word`. Returns what follows that word. */
static const char *find_line(const XgText *text, const char *from, const char *word)
{
    const size_t size = strlen(word);
    for (const char *found = from; (found = strstr(found, word)); found++) {
        const char *start = found;
        while (start > text->data && strchr(BLANKS, start[-1]))
            start--;
        const size_t gap = strspn(found + size, BLANKS);
        if (gap && (start == text->data || start[-1] == '\n'))
            return found + size + gap;
    }
    return NULL;
}

static size_t trimmed_size(const char *rest)
{
    size_t size = strcspn(rest, "\n");
    while (size && strchr(BLANKS, rest[size - 1]))
        size--;
    return size;
}

/* Whether the last rule line before a place in the text names this rule. */
static bool is_under_rule(const XgText *text, const char *place, const char *rule)
{
    const char *stated = LIFE;
    for (const char *next = text->data; (next = find_line(text, next, "rule")) && next < place;)
        stated = next;
    const size_t size = strcspn(rule, ":");
    return trimmed_size(stated) == size && strncasecmp(stated, rule, size) == 0;
}

static void warn_of_faults(XgHost *host, const XgText *text)
{
    unsigned number = 1;
    for (const char *line = text->data; *line; number++) {
        line += strspn(line, BLANKS);
        const size_t size = trimmed_size(line);
        if (size && *line != '#' && strcspn(line, BLANKS) >= size) {
            host->warn(host, "%s:%u: a line needs a code and then a name, as in \"xs4_33 block\"",
                       text->name, number);
            return;
        }
        line += strcspn(line, "\n");
        line += *line != '\0';
    }
}

XgStatus object_names_open(XgJob *job, const XgRule *rule, ObjectNames *names)
{
    names->rule = rule->rule_class == XG_RULE_LIFE ? LIFE : rule->name;
    for (unsigned i = 0; i < 2; i++) {
        const XgStatus status = job->read_data(job, "objects.txt", i == 0, &names->files[i]);
        if (status == XG_DECLINED)
            names->files[i] = (XgText){"", "", 0};
        else if (status != XG_OK)
            return status;
    }
    warn_of_faults(job->host, &names->files[0]);
    return XG_OK;
}

bool object_name(const ObjectNames *names, const char *code, char name[OBJECT_NAME_SIZE])
{
    name[0] = '\0';
    for (const XgText *text = names->files; code[0] && text < names->files + 2; text++) {
        for (const char *rest = text->data; (rest = find_line(text, rest, code));) {
            if (trimmed_size(rest) && is_under_rule(text, rest, names->rule)) {
                snprintf(name, OBJECT_NAME_SIZE, "%.*s", (int)trimmed_size(rest), rest);
                return true;
            }
        }
    }
    return false;
}
