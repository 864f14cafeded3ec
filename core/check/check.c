#include "check/check.h"

#include "base/guard.h"
#include "check/trial.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 20, MAX_SECONDS = 86400 };

/* What a child sends back. It is small enough to cross a pipe in one piece. */
typedef struct Finding {
    XgStatus status;
    bool hung;
    char message[MESSAGE_SIZE];
} Finding;

static unsigned time_limit(void)
{
    const char *text = getenv("XGLIDER_CHECK_SECONDS");
    unsigned long seconds = text ? strtoul(text, NULL, 10) : 0;
    return seconds >= 1 && seconds <= MAX_SECONDS ? (unsigned)seconds : DEFAULT_SECONDS;
}

/* Puts the plugin before all others, in the child process's own copy of the host. */
static XgStatus begin_trial(Trial *trial)
{
    Host *host = trial->host;
    Plugin *plugins = calloc(host->plugin_count + 1, sizeof *plugins);
    if (!plugins)
        return task_out_of_memory(trial->task);
    plugins[0] = *trial->plugin;
    for (size_t i = 0; i < host->plugin_count; i++)
        plugins[i + 1] = host->plugins[i];
    host->plugins = plugins;
    host->plugin_count++;
    trial->store = store_new();
    trial->builder = trial->store ? builder_new(trial->store, trial->task) : NULL;
    return trial->builder ? XG_OK : task_out_of_memory(trial->task);
}

static _Noreturn void run_in_child(Host *host, const Plugin *plugin, const Check *check, int pipe)
{
    guard_uninstall();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    alarm(time_limit());

    Task task = {0};
    Trial trial = {host, plugin, &task, .seed = 1};
    Finding finding = {.status = begin_trial(&trial)};
    if (finding.status == XG_OK)
        finding.status = check->run(&trial);
    if (finding.status != XG_OK)
        snprintf(finding.message, sizeof finding.message, "%s",
                 task_message(&task, finding.status));
    fflush(stdout); /* whatever the plugin printed */
    _exit(write(pipe, &finding, sizeof finding) != (ssize_t)sizeof finding);
}

/* Says why a child process ended without sending a result. */
static void describe_end(int how, Finding *finding)
{
    *finding = (Finding){.status = XG_FAILED};
    finding->hung = WIFSIGNALED(how) && WTERMSIG(how) == SIGALRM;
    if (finding->hung)
        snprintf(finding->message, sizeof finding->message,
                 "it hangs: there was no answer within %u s", time_limit());
    else if (WIFSIGNALED(how))
        snprintf(finding->message, sizeof finding->message, "it crashed: %s",
                 strsignal(WTERMSIG(how)));
    else
        snprintf(finding->message, sizeof finding->message,
                 "it ended the program with status %d, where it should return an error",
                 WEXITSTATUS(how));
}

static XgStatus run_check(Host *host, const Plugin *plugin, const Check *check, Task *task,
                          Finding *finding)
{
    int ends[2];
    if (pipe(ends) != 0)
        return task_fail(task, "cannot start a check: %s", strerror(errno));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        run_in_child(host, plugin, check, ends[1]);
    int error = errno;
    close(ends[1]);
    int how = 0;
    while (child > 0 && waitpid(child, &how, 0) < 0 && errno == EINTR)
        if (task_cancelled(task))
            kill(child, SIGKILL);
    if (read(ends[0], finding, sizeof *finding) != (ssize_t)sizeof *finding)
        describe_end(how, finding);
    close(ends[0]);
    if (child < 0)
        return task_fail(task, "cannot start a check: %s", strerror(error));
    return task_cancelled(task) ? XG_CANCELLED : XG_OK;
}

static const Check *checks_for(XgKind kind)
{
    switch (kind) {
    case XG_KIND_ENGINE:
        return engine_checks();
    case XG_KIND_RULE:
        return rule_checks();
    case XG_KIND_FORMAT:
        return format_checks();
    case XG_KIND_TOOL:
        return tool_checks();
    default:
        return exporter_checks();
    }
}

static XgStatus run_checks(Host *host, const Plugin *plugin, FILE *report, Task *task)
{
    fprintf(report, "Checking the %s plugin %s\n", plugin_kind_name(plugin->kind), plugin->name);
    const Check *checks = checks_for(plugin->kind);
    unsigned failures = 0;
    for (const Check *check = checks; check->claim; check++) {
        Finding finding = {0};
        XgStatus status = run_check(host, plugin, check, task, &finding);
        if (status != XG_OK)
            return status;
        if (finding.status == XG_OK || finding.status == XG_DECLINED) {
            fprintf(report, "  %s  %s\n", finding.status == XG_OK ? "ok  " : "n/a ", check->claim);
            continue;
        }
        failures++;
        fprintf(report, "  FAIL  %s\n        %s\n", check->claim, finding.message);
        if ((check == checks || finding.hung) && check[1].claim) {
            fprintf(report, "The other checks wait until that is mended.\n");
            break;
        }
    }
    if (failures == 0)
        fprintf(report, "%s passes.\n", plugin->name);
    if (fflush(report) != 0)
        return task_fail(task, "cannot write the report: %s", strerror(errno));
    if (failures != 0)
        return task_fail(task, "%s: %u %s failed", plugin->path, failures,
                         failures == 1 ? "check" : "checks");
    return XG_OK;
}

static XgStatus check_loading(Trial *trial)
{
    const char *given = trial->plugin->path;
    char *path = strchr(given, '/') ? strdup(given) : path_join(".", given);
    SharedObject library;
    if (path && shared_object_open(path, false, true, trial->task, &library) == XG_OK)
        shared_object_close(&library);
    free(path);
    return XG_OK; /* the parent meets the same error, and reports it */
}

/* A child process loads the plugin first, since its constructors and destructors may crash. */
XgStatus check_plugin(Host *host, const char *path, FILE *report, Task *task)
{
    Finding finding = {0};
    Plugin plugin = {.path = (char *)path};
    XgStatus status = run_check(host, &plugin, &(Check){.run = check_loading}, task, &finding);
    if (status == XG_OK && finding.status != XG_OK)
        return task_fail_at(task, path, 0, "on being loaded and unloaded, %s", finding.message);
    if (status == XG_OK)
        status = plugin_open(path, false, task, &plugin);
    if (status != XG_OK)
        return status;
    status = run_checks(host, &plugin, report, task);
    plugin_close(&plugin);
    return status;
}
