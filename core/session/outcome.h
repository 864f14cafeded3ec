/* What became of a command that a script gave, and what the session keeps on behalf of scripts. */
#ifndef CORE_SESSION_OUTCOME_H
#define CORE_SESSION_OUTCOME_H

#include "base/input.h"
#include "tool/report.h"

/* All zero is an empty one. Its owner clears the report. */
typedef struct Outcome {
    bool done;
    XgStatus status;            /* XG_DECLINED if the command was given wrongly */
    char message[MESSAGE_SIZE]; /* the cause of a failure, or else what the status line says */
    bool is_warning;            /* that message, of a command that succeeded */
    bool is_answer;             /* the command was a query, and the report is its answer */
    ToolReport report;
} Outcome;

typedef struct Scripting {
    Outcome *awaited; /* of the command under way, or NULL */
    bool has_target;  /* that command is going to the generation `target` */
    mpz_t target;
    uint64_t cancels, cancels_before; /* how often Cancel has been run; and before that command */
    char users_error[MESSAGE_SIZE];   /* one that the user caused meanwhile */
    Bytes clipboard;                  /* what scripts last copied */
    char *wanted_script;              /* the file that the command `script` named, or NULL */
} Scripting;

/* Takes over a query's report, if a script is waiting for it. */
void scripting_answer(Scripting *scripting, ToolReport *report);
/* Likewise with a copy of its fields and rows, for a report that the window shows too. False if
 * memory ran out. */
bool scripting_copy_answer(Scripting *scripting, const ToolReport *report);

#endif
