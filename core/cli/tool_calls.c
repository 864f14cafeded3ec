#include "cli/tool_calls.h"

#include "base/array.h"
#include <string.h>

static const ToolOption *last_option(const ToolCalls *calls, const char *name)
{
    for (size_t i = calls->option_count; i-- > 0;)
        if (strcmp(calls->options[i].name, name) == 0)
            return &calls->options[i];
    return NULL;
}

bool tool_calls_have(const ToolCalls *calls, const char *option)
{
    return last_option(calls, option) != NULL;
}

XgStatus tool_calls_add(ToolCalls *calls, const char *option, const char *value, bool is_command,
                        Task *task)
{
    if (is_command && !tool_calls_have(calls, option)) {
        if (calls->count == MAX_TOOL_CALLS)
            return task_fail(task, "one run can call at most %d tools", MAX_TOOL_CALLS);
        calls->commands[calls->count++] = option;
    }
    ToolOption *options = array_grow(calls->options, calls->option_count, sizeof *options);
    if (!options)
        return task_out_of_memory(task);
    calls->options = options;
    char *copy = value ? strdup(value) : NULL;
    if (value && !copy)
        return task_out_of_memory(task);
    options[calls->option_count++] = (ToolOption){option, copy};
    return XG_OK;
}

void tool_calls_free(ToolCalls *calls)
{
    for (size_t i = 0; i < calls->option_count; i++)
        free(calls->options[i].value);
    free(calls->options);
    *calls = (ToolCalls){0};
}

XgStatus tool_calls_check(const ToolCalls *calls, const Host *host, Task *task, bool *need_cells)
{
    *need_cells = calls->count == 0;
    for (size_t i = 0; i < calls->count; i++) {
        ToolCommand tool;
        if (tool_find(host, calls->commands[i], task, &tool) != XG_OK)
            return XG_FAILED;
        *need_cells |= !(tool.command->flags & XG_COMMAND_NO_CELLS);
    }
    return XG_OK;
}

XgStatus tool_calls_run(const ToolCalls *calls, ToolInput input, Terminal *terminal,
                        ToolAnswers *answers)
{
    input.options = calls->options;
    input.option_count = calls->option_count;
    XgStatus status = XG_OK;
    for (size_t i = 0; status == XG_OK && i < calls->count; i++) {
        ToolCommand tool;
        if (tool_find(input.host, calls->commands[i], terminal->task, &tool) != XG_OK)
            return XG_FAILED;
        const char *activity = tool.command->activity;
        terminal_activity(terminal, activity ? activity : tool.command->name);
        input.argument = last_option(calls, calls->commands[i])->value;
        ToolResult result = {0};
        status = tool_run(tool, &input, terminal->task, &result);
        answers->commands[answers->count] = calls->commands[i];
        report_move(&answers->reports[answers->count++], &result.report);
        tool_result_clear(&result);
    }
    terminal_activity(terminal, NULL);
    return status;
}

void tool_answers_clear(ToolAnswers *answers)
{
    while (answers->count)
        report_clear(&answers->reports[--answers->count]);
}
