/* libconfig silently wraps an integer that lacks an L, lets an unclosed comment swallow the rest
 * of the file, rejects a comment on an unfinished last line, and exits the process on an
 * @include of a folder. Its version 1.7 takes 0100 for octal, and 1.5 does not. So the text is
 * looked over, and mended, before libconfig sees it. */
#include "host/config_text.h"

#include "base/text.h"
#include "host/config_hint.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CONFIG_MAX_BYTES = 1 << 20, DIGITS_IN_32_BITS = 9, HEX_DIGITS_IN_32_BITS = 7 };

static size_t string_length(const char *text)
{
    for (size_t i = 1; text[i]; i++) {
        if (text[i] == '"')
            return i + 1;
        if (text[i] == '\\' && text[i + 1])
            i++;
    }
    return 0;
}

/* The length of the comment, string, word or other character here; 0 if it is never closed. */
static size_t token_length(const char *text)
{
    if (text[0] == '"')
        return string_length(text);
    if (text[0] == '#' || (text[0] == '/' && text[1] == '/'))
        return strcspn(text, "\n");
    if (text[0] == '/' && text[1] == '*') {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : 0;
    }
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.')
        length++;
    return length ? length : 1;
}

static bool is_long_integer(const char *token, size_t length)
{
    if (token[0] == '0' && (token[1] == 'x' || token[1] == 'X'))
        return length > 2 + HEX_DIGITS_IN_32_BITS && token[length - 1] != 'L';
    return length > DIGITS_IN_32_BITS && strspn(token, "0123456789") == length;
}

/* How many zeros lead a whole number, which stays decimal without them. */
static size_t leading_zeros(const char *token, size_t length)
{
    const size_t digits = strspn(token, "0123456789");
    if (digits == 0 || digits + strspn(token + digits, "L") != length)
        return 0;
    const size_t zeros = strspn(token, "0");
    return zeros < digits ? zeros : digits - 1;
}

/* `mended` has room for twice the text and two bytes more. */
static XgStatus mend(const char *name, const char *text, Task *task, char *mended)
{
    uint64_t line = 1;
    bool in_name = false; /* names may hold a -, after which digits are no number */
    while (*text) {
        text += in_name ? 0 : leading_zeros(text, token_length(text));
        in_name = isalpha((unsigned char)*text) ||
                  (in_name && (*text == '-' || isdigit((unsigned char)*text)));
        const size_t length = token_length(text);
        if (length == 0)
            return task_fail_at(task, name, line, "this %s is never closed",
                                *text == '"' ? "string" : "comment");
        if (*text == '@')
            return task_fail_at(task, name, line, "@include is not supported");
        if ((unsigned char)*text >= 0x80)
            return task_fail_at(task, name, line,
                                "syntax error: a character that is not ASCII, such as a curly "
                                "quote, stands outside straight quotes");
        for (size_t i = 0; i < length; i++) {
            line += text[i] == '\n';
            *mended++ = text[i];
        }
        if (is_long_integer(text, length))
            *mended++ = 'L';
        text += length;
    }
    mended[0] = '\n';
    mended[1] = '\0';
    return XG_OK;
}

/* libconfig places an error at the end of the text on the line after the last. */
static uint64_t error_line(const config_t *tree, const char *text)
{
    uint64_t lines = 1;
    for (; *text; text++)
        lines += text[0] == '\n' && text[1];
    const uint64_t line = (uint64_t)config_error_line(tree);
    return line < lines ? line : lines;
}

static const char *find_line(const char *text, uint64_t line)
{
    for (const char *end; line > 1 && (end = strchr(text, '\n')); line--)
        text = end + 1;
    return text;
}

/* Looks at each setting that starts in this line. */
static bool find_hint(const char *line, char hint[HINT_SIZE])
{
    bool may_start = true;
    for (size_t length; *line != '\n' && *line && (length = token_length(line)) > 0;
         line += length) {
        if (may_start && isalpha((unsigned char)*line) && config_hint(line, hint))
            return true;
        may_start = *line == ';' || *line == '{' || (may_start && isspace((unsigned char)*line));
    }
    return false;
}

/* After a colour without quotes, which reads as a comment, libconfig stumbles only further down. */
static XgStatus explain(const char *name, const char *text, const config_t *tree, Task *task)
{
    enum { LINES_BACK = 8, SHOWN = 200 };
    const uint64_t last = error_line(tree, text);
    const char *cause = config_error_text(tree);
    char hint[HINT_SIZE];
    uint64_t line = last > LINES_BACK ? last - LINES_BACK : 1;
    bool hinted = false;
    for (; line <= last && !hinted && strstr(cause, "syntax"); line += !hinted)
        hinted = find_hint(find_line(text, line), hint) && (line == last || strstr(hint, "\"#"));
    line = hinted ? line : last;
    const char *start = find_line(text, line);
    start += strspn(start, " \t");
    const size_t length = strcspn(start, "\n");
    return task_fail_at(task, name, line, "%s in `%.*s`%s%s%s", cause,
                        length < SHOWN ? (int)length : SHOWN, start, hinted ? "; try `" : "",
                        hinted ? hint : "", hinted ? "`" : "");
}

XgStatus config_parse_text(const char *name, const char *text, Task *task, config_t *tree)
{
    char *mended = calloc(strlen(text) + 1, 2);
    if (!mended)
        return task_out_of_memory(task);
    XgStatus status = mend(name, text, task, mended);
    if (status == XG_OK && !config_read_string(tree, mended))
        status = explain(name, text, tree, task);
    free(mended);
    return status;
}

XgStatus config_parse_file(const char *path, Task *task, config_t *tree)
{
    Bytes bytes = {0};
    XgStatus status = input_read(path, CONFIG_MAX_BYTES, task, &bytes);
    if (status == XG_OK)
        status = text_normalize(path, &bytes, task);
    if (status == XG_OK)
        status = config_parse_text(path, bytes.data, task, tree);
    bytes_free(&bytes);
    return status;
}
