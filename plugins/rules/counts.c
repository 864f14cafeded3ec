/* Rules written as neighbour counts, which Hensel's letters may narrow to certain shapes. */
#include "twostate.h"

#include <ctype.h>
#include <string.h>

enum { MAX_COUNT = 8, LETTERS = 13 };

static const char letters[LETTERS + 1] = "aceijknqrtwyz";

/* One example of each shape of 1 to 4 neighbours, by letter; 0 where the count has no such
 * letter. Those of 5 to 7 are the complements of those of 3 to 1. */
static const uint16_t examples[4][LETTERS] = {
    /* a     c     e     i     j     k     n     q     r     t     w     y     z */
    {0000, 0400, 0200, 0000, 0000, 0000, 0000, 0000, 0000, 0000, 0000, 0000, 0000},
    {0600, 0500, 0240, 0202, 0000, 0410, 0401, 0000, 0000, 0000, 0000, 0000, 0000},
    {0640, 0504, 0250, 0700, 0610, 0412, 0604, 0601, 0602, 0000, 0000, 0502, 0000},
    {0740, 0505, 0252, 0606, 0612, 0614, 0704, 0641, 0650, 0702, 0611, 0605, 0603},
};

/* For each count, the set of its shapes that are in the list. 0 and 8 have one shape. */
typedef struct List {
    unsigned shapes[MAX_COUNT + 1];
    char kind; /* 'b', 's', or 0 if no letter said */
} List;

typedef struct Reader {
    XgHost *host;
    const char *at, *end;
    unsigned neighbours; /* which cells count */
} Reader;

static unsigned example(unsigned count, unsigned letter)
{
    if (count == 0 || count == MAX_COUNT)
        return 0;
    if (count <= 4)
        return examples[count - 1][letter];
    unsigned opposite = examples[MAX_COUNT - count - 1][letter];
    return opposite != 0 ? opposite ^ MOORE : 0;
}

static unsigned all_shapes(unsigned count)
{
    unsigned shapes = 0;
    for (unsigned letter = 0; letter < LETTERS; letter++)
        shapes |= (unsigned)(example(count, letter) != 0) << letter;
    return shapes != 0 ? shapes : 1;
}

static char *spell_shapes(unsigned shapes, char *text)
{
    for (unsigned letter = 0; letter < LETTERS; letter++)
        if (shapes >> letter & 1)
            *text++ = letters[letter];
    *text = '\0';
    return text;
}

static void spell_list(const List *list, char *text)
{
    for (unsigned count = 0; count <= MAX_COUNT; count++) {
        unsigned present = list->shapes[count];
        unsigned absent = all_shapes(count) & ~present;
        if (present != 0)
            *text++ = (char)('0' + count);
        if (present == 0 || absent == 0)
            continue;
        bool negate = __builtin_popcount(absent) + 1 < __builtin_popcount(present);
        if (negate)
            *text++ = '-';
        text = spell_shapes(negate ? absent : present, text);
    }
    *text = '\0';
}

static int peek(const Reader *reader)
{
    return reader->at < reader->end ? tolower((unsigned char)*reader->at) : 0;
}

static XgStatus fault(const Reader *reader, const char *cause)
{
    if (*reader->at == '\0')
        return reader->host->fail(reader->host, "at the end: %s", cause);
    return reader->host->fail(reader->host, "at \"%.20s\": %s", reader->at, cause);
}

static XgStatus wrong_letter(const Reader *reader, unsigned count)
{
    if (reader->neighbours != MOORE)
        return fault(reader, "shape letters do not go with V or H");
    if (count == 0 || count == MAX_COUNT)
        return fault(reader, "0 and 8 take no shape letters");
    char choices[LETTERS + 1];
    spell_shapes(all_shapes(count), choices);
    return reader->host->fail(reader->host, "at \"%.20s\": the shape letters for %u are %s",
                              reader->at, count, choices);
}

/* Reads what follows a count. */
static XgStatus read_shapes(Reader *reader, unsigned count, unsigned *shapes)
{
    bool negate = peek(reader) == '-';
    reader->at += negate;
    unsigned named = 0;
    for (; peek(reader) != 0 && strchr(letters, peek(reader)); reader->at++) {
        unsigned letter = (unsigned)(strchr(letters, peek(reader)) - letters);
        if (reader->neighbours != MOORE || example(count, letter) == 0)
            return wrong_letter(reader, count);
        named |= 1U << letter;
    }
    if (negate && named == 0)
        return fault(reader, "shape letters must follow a minus");
    *shapes |= negate || named == 0 ? all_shapes(count) & ~named : named;
    return XG_OK;
}

static XgStatus read_list(Reader *reader, List *list)
{
    if (peek(reader) == 'b' || peek(reader) == 's') {
        list->kind = (char)peek(reader);
        reader->at++;
    }
    while (isdigit(peek(reader))) {
        unsigned count = (unsigned)(peek(reader) - '0');
        int most = __builtin_popcount(reader->neighbours);
        if (count > (unsigned)most)
            return reader->host->fail(reader->host, "at \"%.20s\": a cell has only %d neighbours",
                                      reader->at, most);
        reader->at++;
        XgStatus status = read_shapes(reader, count, &list->shapes[count]);
        if (status != XG_OK)
            return status;
    }
    return XG_OK;
}

static XgStatus read_lists(Reader *reader, List lists[2])
{
    XgStatus status = read_list(reader, &lists[0]);
    if (status != XG_OK)
        return status;
    reader->at += peek(reader) == '/' || peek(reader) == '_';
    if (lists[0].kind != 0 && peek(reader) == lists[0].kind)
        return fault(reader, "a rule has one B list and one S list");
    status = read_list(reader, &lists[1]);
    if (status == XG_OK && reader->at != reader->end)
        return fault(reader, "expected neighbour counts, as in B3/S23");
    return status;
}

/* One of a square's eight symmetries: bit 0 mirrors x, bit 1 mirrors y and bit 2 transposes. */
static unsigned transform(unsigned cells, unsigned symmetry)
{
    unsigned result = 0;
    for (unsigned bit = 0; bit < 9; bit++) {
        unsigned x = symmetry & 1 ? 2 - bit % 3 : bit % 3;
        unsigned y = symmetry & 2 ? 2 - bit / 3 : bit / 3;
        result |= (cells >> bit & 1) << (symmetry & 4 ? 3 * x + y : 3 * y + x);
    }
    return result;
}

/* Fills the half of the table that has this centre. */
static void fill_table(const List *list, unsigned neighbours, unsigned centre, Table *table)
{
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        if ((cells & CENTRE_BIT) == centre)
            table->next[cells] = list->shapes[__builtin_popcount(cells & neighbours)] != 0;
    for (unsigned count = 1; count < MAX_COUNT && neighbours == MOORE; count++)
        for (unsigned letter = 0; letter < LETTERS; letter++) {
            unsigned cells = example(count, letter);
            if (cells == 0 || list->shapes[count] == 0 || list->shapes[count] >> letter & 1)
                continue;
            for (unsigned symmetry = 0; symmetry < 8; symmetry++)
                table->next[transform(cells, symmetry) | centre] = 0;
        }
}

bool looks_like_counts(const char *text)
{
    size_t kinds = strspn(text, "BbSs");
    if (kinds == 0)
        return isdigit((unsigned char)text[0]) || text[0] == '/';
    if (kinds > 2)
        return false;
    return text[kinds] == '\0' || text[kinds] == '/' || isdigit((unsigned char)text[kinds]);
}

XgStatus read_counts(XgHost *host, const char *text, size_t size, char neighbourhood, Table *table,
                     Counts *counts)
{
    if (neighbourhood == 0 && size > 0 && strchr("VvHh", text[size - 1]))
        neighbourhood = text[--size];
    neighbourhood = (char)toupper((unsigned char)neighbourhood);
    Reader reader = {host, text, text + size, MOORE};
    if (neighbourhood != 0)
        reader.neighbours = neighbourhood == 'V' ? VON_NEUMANN : HEXAGONAL;
    List lists[2] = {0};
    XgStatus status = read_lists(&reader, lists);
    if (status != XG_OK)
        return status;

    /* Without letters, survival comes first. */
    bool birth_first = lists[0].kind == 'b' || lists[1].kind == 's';
    const List *birth = &lists[!birth_first];
    const List *survival = &lists[birth_first];
    fill_table(birth, reader.neighbours, 0, table);
    fill_table(survival, reader.neighbours, CENTRE_BIT, table);
    *counts = (Counts){.neighbourhood = {neighbourhood}};
    spell_list(birth, counts->birth);
    spell_list(survival, counts->survival);
    return XG_OK;
}
