/* @TABLE: a heading, then variables and transitions. */
#include "transitions.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NAME_WORDS = 8, MAX_DEFINITIONS = 50000 };

typedef struct Neighbourhood {
    const char *name;
    unsigned inputs;
    uint8_t cells[9]; /* the centre, then the ring */
    const char *symmetries;
} Neighbourhood;

static const Neighbourhood neighbourhoods[] = {
    {"Moore",
     9,
     {XG_CELL_CENTRE, XG_CELL_N, XG_CELL_NE, XG_CELL_E, XG_CELL_SE, XG_CELL_S, XG_CELL_SW,
      XG_CELL_W, XG_CELL_NW},
     "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute"},
    {"vonNeumann",
     5,
     {XG_CELL_CENTRE, XG_CELL_N, XG_CELL_E, XG_CELL_S, XG_CELL_W},
     "none rotate4 reflect_horizontal rotate4reflect permute"},
    {"hexagonal",
     7,
     {XG_CELL_CENTRE, XG_CELL_N, XG_CELL_E, XG_CELL_SE, XG_CELL_S, XG_CELL_W, XG_CELL_NW},
     "none rotate2 rotate3 rotate6 rotate6reflect permute"},
    {"oneDimensional", 3, {XG_CELL_CENTRE, XG_CELL_W, XG_CELL_E}, "none reflect permute"},
};

static const struct {
    const char *name;
    Symmetry symmetry;
} symmetries[] = {
    {"none", {.turns = 1}},
    {"rotate2", {.turns = 2}},
    {"rotate3", {.turns = 3}},
    {"rotate4", {.turns = 4}},
    {"rotate6", {.turns = 6}},
    {"rotate8", {.turns = 8}},
    {"reflect", {.turns = 2}}, /* of a ring of two */
    {"reflect_horizontal", {.turns = 1, .reflect = true}},
    {"rotate4reflect", {.turns = 4, .reflect = true}},
    {"rotate6reflect", {.turns = 6, .reflect = true}},
    {"rotate8reflect", {.turns = 8, .reflect = true}},
    {"permute", {.permute = true}},
};

typedef struct Variable {
    uint8_t values[XG_MAX_STATES]; /* in the order written */
    unsigned count;
    uint16_t set;
} Variable;

typedef struct Parser {
    Scanner *scanner;
    Transitions list;
    Interner names;
    Variable *variables; /* numbered as their names are */
    size_t capacity;
    unsigned definitions;
    bool warned;
} Parser;

/* A word of a transition. */
typedef struct Term {
    const Variable *variable; /* NULL for a plain state */
    uint8_t state;
    const char *name;
} Term;

/* ---- The heading ---- */

static XgStatus read_neighbourhood(Scanner *scanner, const Neighbourhood **shape)
{
    Word word;
    next_word(scanner, &word);
    for (size_t i = 0; i < sizeof neighbourhoods / sizeof *neighbourhoods; i++)
        if (word_is(word, neighbourhoods[i].name)) {
            *shape = &neighbourhoods[i];
            return XG_OK;
        }
    return FAULT(scanner,
                 "unknown neighborhood \"%.*s\": it is Moore, vonNeumann, hexagonal or "
                 "oneDimensional",
                 SHOW(word));
}

static bool is_listed(const char *list, Word word)
{
    while (*list != '\0') {
        size_t size = strcspn(list, " ");
        if (size == word.size && strncasecmp(list, word.text, size) == 0)
            return true;
        list += size + (list[size] == ' ');
    }
    return false;
}

static XgStatus read_symmetry(Scanner *scanner, const Neighbourhood *shape, Symmetry *symmetry)
{
    Word word;
    next_word(scanner, &word);
    for (size_t i = 0; i < sizeof symmetries / sizeof *symmetries; i++)
        if (word_is(word, symmetries[i].name) && is_listed(shape->symmetries, word)) {
            *symmetry = symmetries[i].symmetry;
            return XG_OK;
        }
    return FAULT(scanner, "%s has no symmetry \"%.*s\"; it has: %s", shape->name, SHOW(word),
                 shape->symmetries);
}

/* With a comma after it, the word is a variable's name. */
static bool is_symmetries_key(const Scanner *scanner, Word word)
{
    return word_is(word, "symmetries") && *scanner->at != ',';
}

/* As in Golly, a table's last symmetries line holds for all of it. */
static void find_last_symmetries(Scanner scanner, Scanner *line)
{
    for (Word key; next_line(&scanner);)
        if (next_word(&scanner, &key) && is_symmetries_key(&scanner, key))
            *line = scanner;
}

static XgStatus read_heading(Parser *parser, Lookup *lookup)
{
    Scanner *scanner = parser->scanner;
    uint32_t states = 0;
    const Neighbourhood *shape = NULL;
    Scanner symmetry_line = {0}; /* read last, as it depends on the neighbourhood */
    XgStatus status = XG_OK;
    while (states == 0 || !shape || !symmetry_line.at) {
        Word key = {"", 0};
        if (next_line(scanner))
            next_word(scanner, &key);
        if (word_is(key, "n_states"))
            status = read_number(scanner, "n_states", 2, XG_MAX_STATES, &states);
        else if (word_is(key, "neighborhood") || word_is(key, "neighbourhood"))
            status = read_neighbourhood(scanner, &shape);
        else if (word_is(key, "symmetries"))
            symmetry_line = *scanner;
        else
            return FAULT(scanner, "a table begins with n_states, neighborhood and symmetries");
        if (status != XG_OK)
            return status;
    }
    find_last_symmetries(*scanner, &symmetry_line);
    Symmetry symmetry = {0};
    status = read_symmetry(&symmetry_line, shape, &symmetry);
    if (status != XG_OK)
        return status;
    lookup->states = states;
    lookup->inputs = shape->inputs;
    memcpy(lookup->cells, shape->cells, sizeof lookup->cells);
    return transitions_begin(&parser->list, states, shape->inputs, symmetry);
}

/* ---- Variables ---- */

static bool make_key(Word name, uint64_t key[NAME_WORDS])
{
    if (name.size >= NAME_WORDS * sizeof *key)
        return false;
    memset(key, 0, NAME_WORDS * sizeof *key);
    memcpy(key, name.text, name.size);
    return true;
}

static XgStatus read_term(const Parser *parser, Word word, Term *term)
{
    uint64_t key[NAME_WORDS];
    uint32_t number = make_key(word, key) ? intern_find(&parser->names, key) : NO_KEY;
    *term = (Term){0};
    if (number != NO_KEY) {
        term->variable = &parser->variables[number];
        term->name = (const char *)intern_key(&parser->names, number);
        return XG_OK;
    }
    if (!word_number(word, &number))
        return FAULT(parser->scanner, "\"%.*s\" is neither a state nor a variable", SHOW(word));
    if (number >= parser->list.states)
        return FAULT(parser->scanner, "there is no state %.*s, as n_states is %u", SHOW(word),
                     parser->list.states);
    term->state = (uint8_t)number;
    return XG_OK;
}

static void add_value(Variable *variable, uint64_t set[SET_WORDS], uint8_t state)
{
    uint64_t bit = UINT64_C(1) << state % 64;
    if (!(set[state / 64] & bit))
        variable->values[variable->count++] = state;
    set[state / 64] |= bit;
}

static bool includes(const uint64_t set[SET_WORDS], const uint64_t part[SET_WORDS])
{
    for (unsigned i = 0; i < SET_WORDS; i++)
        if (part[i] & ~set[i])
            return false;
    return true;
}

static XgStatus read_values(Parser *parser, Variable *variable)
{
    uint64_t set[SET_WORDS] = {0};
    for (Word word; next_word(parser->scanner, &word);) {
        Term term;
        XgStatus status = read_term(parser, word, &term);
        if (status != XG_OK)
            return status;
        if (!term.variable)
            add_value(variable, set, term.state);
        else if (!includes(set, intern_key(&parser->list.sets, term.variable->set)))
            for (unsigned i = 0; i < term.variable->count; i++)
                add_value(variable, set, term.variable->values[i]);
    }
    if (variable->count == 0)
        return FAULT(parser->scanner, "a variable needs a name and states, as in var a={0,1}");
    uint32_t number = intern(&parser->list.sets, set);
    variable->set = (uint16_t)number;
    return number == NO_KEY ? XG_FULL : XG_OK;
}

static XgStatus read_variable(Parser *parser)
{
    _Static_assert(MAX_DEFINITIONS + XG_MAX_STATES < UINT16_MAX, "a set's number has 16 bits");
    if (++parser->definitions > MAX_DEFINITIONS)
        return FAULT(parser->scanner, "a table has at most %d variables", MAX_DEFINITIONS);
    Word name;
    uint64_t key[NAME_WORDS];
    next_word(parser->scanner, &name);
    if (!make_key(name, key))
        return FAULT(parser->scanner, "a variable's name has at most %zu bytes", sizeof key - 1);
    Variable variable = {0};
    XgStatus status = read_values(parser, &variable);
    if (status != XG_OK)
        return status;
    if (parser->names.count == parser->capacity) {
        size_t capacity = 2 * parser->capacity + 16;
        Variable *variables = realloc(parser->variables, capacity * sizeof *variables);
        if (!variables)
            return XG_FULL;
        parser->variables = variables;
        parser->capacity = capacity;
    }
    uint32_t number = intern(&parser->names, key);
    if (number == NO_KEY)
        return XG_FULL;
    parser->variables[number] = variable;
    return XG_OK;
}

/* ---- Transitions ---- */

/* A variable that a line repeats, and the place of the value that it has now. */
typedef struct Binding {
    Term term;
    unsigned place;
} Binding;

static int compare_bindings(const void *first, const void *second)
{
    return strcmp(((const Binding *)first)->term.name, ((const Binding *)second)->term.name);
}

/* Sorted by name. Where a symmetry lets several values match, their order picks the result, and
 * this is Golly's: the first name changes fastest. */
static unsigned find_bindings(const Term *terms, unsigned count, Binding *bindings)
{
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned earlier = 0;
        for (unsigned j = 0; j < i; j++)
            earlier += terms[j].variable == terms[i].variable;
        if (terms[i].variable && earlier == 1)
            bindings[found++] = (Binding){terms[i], 0};
    }
    qsort(bindings, found, sizeof *bindings, compare_bindings);
    return found;
}

static bool next_binding(Binding *bindings, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        if (++bindings[i].place < bindings[i].term.variable->count)
            return true;
        bindings[i].place = 0;
    }
    return false;
}

/* The number of the set that a term stands for. That of a single state is the state. */
static uint16_t set_of(Term term, const Binding *bindings, unsigned count)
{
    if (!term.variable)
        return term.state;
    for (unsigned i = 0; i < count; i++)
        if (bindings[i].term.variable == term.variable)
            return term.variable->values[bindings[i].place];
    return term.variable->set;
}

static XgStatus add_terms(Parser *parser, const Term *terms)
{
    unsigned inputs = parser->list.inputs;
    Binding bindings[5];
    unsigned bound = find_bindings(terms, inputs + 1, bindings);
    XgStatus status = XG_OK;
    do {
        uint16_t result = set_of(terms[inputs], bindings, bound);
        if (result >= parser->list.states)
            return FAULT(parser->scanner, "the result \"%s\" is not among the line's other cells",
                         terms[inputs].name);
        Transition transition = {.result = (uint8_t)result};
        for (unsigned i = 0; i < inputs; i++)
            transition.sets[i] = set_of(terms[i], bindings, bound);
        status = transitions_add(&parser->list, parser->scanner, transition);
    } while (status == XG_OK && next_binding(bindings, bound));
    return status;
}

static XgStatus read_transition(Parser *parser, Word first)
{
    Scanner *scanner = parser->scanner;
    unsigned wanted = parser->list.inputs + 1;
    /* Single digits need no commas. */
    uint32_t number = 0;
    bool packed = first.size == wanted && word_number(first, &number) && *scanner->at != ',';
    Term terms[10] = {0};
    Word word = first;
    for (unsigned i = 0; i < wanted; i++) {
        if (packed)
            word = (Word){first.text + i, 1};
        else if (i > 0 && !next_word(scanner, &word))
            return FAULT(scanner, "a transition has %u entries, not %u", wanted, i);
        XgStatus status = read_term(parser, word, &terms[i]);
        if (status != XG_OK)
            return status;
    }
    /* Golly ignores the rest of the line, so files rely on that; but a number is suspect. */
    if (!parser->warned && next_word(scanner, &word) && word_number(word, &number)) {
        scanner->host->warn(scanner->host, "line %llu has more than a transition's %u entries",
                            (unsigned long long)scanner->line, wanted);
        parser->warned = true;
    }
    return add_terms(parser, terms);
}

XgStatus read_table(Scanner *scanner, Lookup *lookup)
{
    Parser parser = {scanner, .names.words = NAME_WORDS};
    XgStatus status = read_heading(&parser, lookup);
    while (status == XG_OK && next_line(scanner)) {
        Word first;
        next_word(scanner, &first);
        if (scanner->host->cancelled(scanner->host))
            status = XG_CANCELLED;
        else if (word_is(first, "var"))
            status = read_variable(&parser);
        else if (!is_symmetries_key(scanner, first))
            status = read_transition(&parser, first);
    }
    if (status == XG_OK)
        status = transitions_finish(&parser.list, scanner->host, lookup);
    transitions_free(&parser.list);
    intern_free(&parser.names);
    free(parser.variables);
    return status == XG_OK ? grow_tree(scanner->host, lookup) : status;
}
