/* The options of a batch run that call tools. An option calls the command of its own name, with its
 * value as the argument, or else is only there for such a command to read. */
#ifndef CORE_CLI_TOOL_CALLS_H
#define CORE_CLI_TOOL_CALLS_H

#include "cli/terminal.h"
#include "script/summary.h"
#include "tool/tool.h"

/* All zero is an empty one. */
typedef struct ToolCalls {
    const char *commands[MAX_TOOL_CALLS]; /* in the order given, each once */
    size_t count;
    ToolOption *options; /* the calling ones too */
    size_t option_count;
    const char *idle_option, *idle_needs; /* an option whose command is not called, or NULL */
} ToolCalls;

/* The names must outlive the calls. The value, which may be NULL, is copied. */
XgStatus tool_calls_add(ToolCalls *calls, const char *option, const char *value, bool is_command,
                        Task *task);
bool tool_calls_have(const ToolCalls *calls, const char *option);
void tool_calls_free(ToolCalls *calls);

/* Fails if no tool has one of the commands. `*need_cells` is false if there are commands, and all
 * have XG_COMMAND_NO_CELLS. */
XgStatus tool_calls_check(const ToolCalls *calls, const Host *host, Task *task, bool *need_cells);

/* Runs each command on the input's pattern, which is not changed. Whatever it returns, the caller
 * clears the answers. */
XgStatus tool_calls_run(const ToolCalls *calls, ToolInput input, Terminal *terminal,
                        ToolAnswers *answers);
void tool_answers_clear(ToolAnswers *answers);

#endif
