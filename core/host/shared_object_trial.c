#include "host/shared_object_trial.h"

#include "base/guard.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUSY_SECONDS = 5, ASLEEP_SECONDS = 20, SURVIVED = 117 /* no plugin's own exit status */ };

static _Noreturn void load_and_exit(const char *path)
{
    guard_uninstall();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* What a constructor prints is to be seen once. */
    const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = 0; nowhere >= 0 && stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPROF, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = BUSY_SECONDS}, NULL);
    alarm(ASLEEP_SECONDS);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (handle)
        dlclose(handle);
    _exit(SURVIVED);
}

/* Where no child can be had, the plugin gets the benefit of the doubt. */
XgStatus shared_object_try(const char *path, Task *task)
{
    const pid_t child = fork();
    if (child == 0)
        load_and_exit(path);
    if (child < 0)
        return XG_OK;
    int how = 0;
    while (waitpid(child, &how, 0) < 0)
        if (errno != EINTR)
            return XG_OK;
    if (WIFEXITED(how) && WEXITSTATUS(how) == SURVIVED)
        return XG_OK;
    char what[128] = "ends the program";
    if (WIFSIGNALED(how)) {
        const bool late = WTERMSIG(how) == SIGPROF || WTERMSIG(how) == SIGALRM;
        fault_describe((Fault){.signal = late ? 0 : WTERMSIG(how)}, what, sizeof what);
    }
    return task_fail(task, "its constructor or destructor %s", what);
}
