/* A rule of one of MCell's games, and the reader of each game's notation. */
#ifndef MCELL_GAME_H
#define MCELL_GAME_H

#include "rules/fields.h"

enum { MAX_CYCLIC_RANGE = 10, TABLE_ROW = 16 };

typedef struct Cyclic {
    int range, threshold;
    bool diamond;
} Cyclic;

typedef struct RulesTable {
    bool counts[9];                         /* which cells are counted, from XG_CELL_NW */
    uint8_t mask;                           /* a cell counts if its state, masked so, is 1 */
    uint8_t next[XG_MAX_STATES][TABLE_ROW]; /* by state and count; the rows are padded */
} RulesTable;

typedef struct Game Game;

struct Game {
    uint8_t (*next_at)(const Game *game, const XgSite *site);
    unsigned states;
    union {
        Cyclic cyclic;
        RulesTable table;
        uint8_t blocks[TABLE_ROW]; /* Margolus: what each block becomes */
        uint8_t answers[512];      /* Weighted Life: by the live cells, with NW as bit 0 */
    };
    /* For a game that is Larger than Life in another notation: that rule, and its kernel. */
    void *counting;
    XgKernel counting_kernel;
    Spelling name;
};

/* Each reader fills in a game that starts as all zeros, and what `info` needs besides the name
 * and the states. It is called only for text that opens as its notation does. */
typedef void GameReader(Fields *fields, Game *game, XgRuleInfo *info);

GameReader read_cyclic, read_rules_table, read_walled_margolus, read_weighted_life,
    read_weighted_generations;

/* Makes the game run as the Larger than Life rule of this name. */
void run_by_counting(Fields *fields, const Spelling *rule, Game *game, XgRuleInfo *info);
/* Takes a number of states, from 2 up. */
unsigned read_states(Fields *fields, int most);

#endif
