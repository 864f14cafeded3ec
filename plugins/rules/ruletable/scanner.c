#include "scanner.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS " \t,{}:="

static void advance(Scanner *scanner)
{
    scanner->at = scanner->rest;
    scanner->rest += strcspn(scanner->rest, "\n");
    scanner->rest += *scanner->rest == '\n';
    scanner->line++;
}

bool next_section(Scanner *scanner, Word *name)
{
    while (*scanner->rest != '\0') {
        advance(scanner);
        if (*scanner->at == '@')
            return next_word(scanner, name);
    }
    return false;
}

bool next_line(Scanner *scanner)
{
    while (*scanner->rest != '\0' && *scanner->rest != '@') {
        advance(scanner);
        scanner->at += strspn(scanner->at, SEPARATORS);
        if (!strchr("#\n", *scanner->at))
            return true;
    }
    return false;
}

bool next_word(Scanner *scanner, Word *word)
{
    scanner->at += strspn(scanner->at, SEPARATORS);
    *word = (Word){scanner->at, strcspn(scanner->at, SEPARATORS "#\n")};
    scanner->at += word->size;
    return word->size != 0;
}

bool word_is(Word word, const char *text)
{
    return strlen(text) == word.size && strncasecmp(word.text, text, word.size) == 0;
}

bool word_number(Word word, uint32_t *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < word.size; i++) {
        if (word.text[i] < '0' || word.text[i] > '9')
            return false;
        value = value * 10 + (uint64_t)(word.text[i] - '0');
        if (value > UINT32_MAX)
            value = UINT32_MAX;
    }
    *number = (uint32_t)value;
    return word.size != 0;
}

XgStatus read_number(Scanner *scanner, const char *what, uint32_t least, uint32_t most,
                     uint32_t *number)
{
    Word word;
    if (!next_word(scanner, &word))
        return FAULT(scanner, "%s is missing", what);
    if (!word_number(word, number) || *number < least || *number > most)
        return FAULT(scanner, "%s must be from %" PRIu32 " to %" PRIu32 ", not \"%.*s\"", what,
                     least, most, SHOW(word));
    return XG_OK;
}
