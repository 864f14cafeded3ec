#include "base/crash.h"

#include "base/guard.h"
#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#endif

enum {
    MAX_NAMES = 1024, /* further plugins work, but a crash in one is not put down to it */
    MAX_CALLERS = 256,
    RESCUE_SECONDS = 120, /* a rescue that takes longer is waiting for a lock that the crash left */
    GMP_RESERVE_BYTES = 256 << 10
};

typedef struct NamedCode {
    _Atomic(const char *) name;
    volatile uintptr_t start, end; /* `end` is 0 while the entry is not in force */
} NamedCode;

static NamedCode named_code[MAX_NAMES];
static _Atomic(void (*)(void)) rescuer;
static _Atomic(void *) gmp_reserve;
static atomic_int ending_thread;

/* ---- Whose code it is ---- */

void crash_name_code(uintptr_t start, uintptr_t end, const char *name)
{
    for (NamedCode *code = named_code; code < named_code + MAX_NAMES; code++) {
        const char *vacant = NULL;
        if (atomic_compare_exchange_strong(&code->name, &vacant, name)) {
            code->start = start;
            code->end = end;
            return;
        }
    }
}

void crash_forget_code(const char *name)
{
    for (NamedCode *code = named_code; name && code < named_code + MAX_NAMES; code++) {
        if (code->name == name) {
            code->end = 0;
            code->name = NULL;
            return;
        }
    }
}

/* The name is read plainly, since under ThreadSanitizer an atomic load is a call to its runtime. */
__attribute__((no_sanitize("thread"))) const char *crash_code_name(uintptr_t address)
{
    for (const NamedCode *code = named_code; code < named_code + MAX_NAMES; code++)
        if (address < code->end && address >= code->start)
            return *(const char *const volatile *)(const void *)&code->name;
    return NULL;
}

/* The innermost plugin among the callers, for a crash in a library or service that it called. */
static const char *calling_plugin(void)
{
#if __has_include(<execinfo.h>)
    void *callers[MAX_CALLERS];
    Guard guard; /* the stack may be spoilt */
    if (GUARD_LANDS(guard))
        return NULL;
    guard_enter(&guard, 1);
    const int count = backtrace(callers, MAX_CALLERS);
    guard_leave(&guard);
    for (int i = 0; i < count; i++)
        if (crash_code_name((uintptr_t)callers[i]))
            return crash_code_name((uintptr_t)callers[i]);
#endif
    return NULL;
}

/* ---- Ending ---- */

void crash_set_rescue(void (*rescue)(void))
{
    rescuer = rescue;
}

/* The first thread to fail does the ending, and any other waits for it. */
static void begin_ending(void)
{
    int first = 0;
    if (!atomic_compare_exchange_strong(&ending_thread, &first, gettid())) {
        while (first != gettid())
            pause();
        _exit(EXIT_FAILURE);
    }
    signal(SIGALRM, SIG_DFL);
    alarm(RESCUE_SECONDS);
}

static void say_and_rescue(const char *subject, const char *predicate)
{
    char line[1024];
    snprintf(line, sizeof line, "xglider: %.800s %s\n", subject, predicate);
    if (write(STDERR_FILENO, line, strlen(line)) < 0)
        line[0] = '\0'; /* the work is rescued even so */
    void (*rescue)(void) = rescuer;
    if (rescue)
        rescue();
}

void crash_report(int number, uintptr_t address)
{
    begin_ending();
    const char *plugin = crash_code_name(address);
    if (!plugin)
        plugin = calling_plugin();
    char what[128];
    fault_describe((Fault){.signal = number}, what, sizeof what);
    say_and_rescue(plugin ? plugin : "the program", what);
    if (plugin)
        _exit(EXIT_FAILURE);
}

/* ---- GMP ---- */

static void *reallocate_for_gmp(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    void *grown = realloc(block, size);
    if (!grown) {
        free(atomic_exchange(&gmp_reserve, NULL));
        grown = realloc(block, size);
    }
    if (grown)
        return grown;
    begin_ending();
    say_and_rescue("out of memory", "for a large number");
    _exit(EXIT_FAILURE);
}

static void *allocate_for_gmp(size_t size)
{
    void *block = malloc(size);
    return block ? block : reallocate_for_gmp(NULL, 0, size);
}

void crash_take_over_gmp(void)
{
    free(atomic_exchange(&gmp_reserve, malloc(GMP_RESERVE_BYTES)));
    mp_set_memory_functions(allocate_for_gmp, reallocate_for_gmp, NULL);
}
