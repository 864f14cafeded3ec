/* Running a command of a tool plugin. */
#ifndef CORE_TOOL_TOOL_H
#define CORE_TOOL_TOOL_H

#include "base/input.h"
#include "tool/report.h"

typedef struct ToolCommand {
    const Plugin *plugin;
    const XgCommand *command;
} ToolCommand;

/* The first tool with a command of this name. The message says that none has. */
XgStatus tool_find(const Host *host, const char *name, Task *task, ToolCommand *found);

/* A command-line option that is meant for a tool. */
typedef struct ToolOption {
    const char *name;
    char *value; /* NULL for a switch */
} ToolOption;

/* The files that jobs have read. Jobs that run one after another may share it, and then read each
 * data file once. All zero is an empty one. */
typedef struct ToolFiles {
    struct ToolFile *newest;
} ToolFiles;

void tool_files_free(ToolFiles *files);

typedef struct ToolInput {
    Host *host;
    const char *engine;
    Pattern *pattern;
    const XgBox *selection; /* may be NULL, as may the rest */
    const char *argument;
    const ToolOption *options;
    size_t option_count;
    ToolFiles *files;
    const XgPoint *pointer;
    bool dry_run; /* what the tool writes is thrown away */
    /* The window's way to take over a report while the job goes on. It runs on the job's thread. */
    void (*publish)(void *user, ToolReport *report);
    void *user;
} ToolInput;

/* All zero is an empty one. */
typedef struct ToolResult {
    ToolReport report;
    Pattern *replacement; /* of the whole pattern; NULL if there is none */
    bool new_document;
    bool selects;
    XgBox selection;
    bool is_faulty; /* the tool broke the rules of its interface */
} ToolResult;

/* Whatever it returns, the caller clears the result. */
XgStatus tool_run(ToolCommand tool, const ToolInput *input, Task *task, ToolResult *result);
void tool_result_clear(ToolResult *result);

#endif
