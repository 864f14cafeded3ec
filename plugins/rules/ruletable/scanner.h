/* Reading a rule file by sections, lines and words. A # starts a comment, and blanks, commas,
 * braces, colons and equals signs all separate words. */
#ifndef PLUGINS_RULETABLE_SCANNER_H
#define PLUGINS_RULETABLE_SCANNER_H

#include <xglider/host.h>

typedef struct Word {
    const char *text;
    size_t size;
} Word;

typedef struct Scanner {
    XgHost *host;
    const char *at;   /* in the present line */
    const char *rest; /* the start of the next */
    uint64_t line;
} Scanner;

/* Moves to the next line that begins with @, and gives its first word. */
bool next_section(Scanner *scanner, Word *name);
/* Moves to the section's next line that has a word. */
bool next_line(Scanner *scanner);
/* False, with an empty word, at the end of the line. */
bool next_word(Scanner *scanner, Word *word);

bool word_is(Word word, const char *text);
/* False unless it is all digits. Numbers stop growing at UINT32_MAX. */
bool word_number(Word word, uint32_t *number);
/* The next word, which must be a number in this range; `what` names it in the message. */
XgStatus read_number(Scanner *scanner, const char *what, uint32_t least, uint32_t most,
                     uint32_t *number);

/* Fails at the present line. */
#define FAULT(scanner, ...) (scanner)->host->fail_at((scanner)->host, (scanner)->line, __VA_ARGS__)
/* The arguments of a "%.*s" that shows a word. */
#define SHOW(word) (int)((word).size < 40 ? (word).size : 40), (word).text

#endif
