#include "base/words.h"

#include <stdio.h>
#include <string.h>

/* Moves to the start of the next word and returns its length; 0 at the end. */
static size_t next_word(const char **words)
{
    *words += strspn(*words, " ");
    return strcspn(*words, " ");
}

bool words_contain(const char *words, const char *word, size_t size)
{
    for (size_t length = 0; (length = next_word(&words)) > 0; words += length)
        if (length == size && memcmp(words, word, size) == 0)
            return true;
    return false;
}

void words_append(char *list, size_t capacity, const char *prefix, const char *words)
{
    for (size_t length = 0; (length = next_word(&words)) > 0; words += length) {
        const size_t used = strlen(list);
        snprintf(list + used, capacity - used, "%s%s%.*s", used ? ", " : "", prefix, (int)length,
                 words);
    }
}
