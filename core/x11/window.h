/* The program's window. */
#ifndef CORE_X11_WINDOW_H
#define CORE_X11_WINDOW_H

#include "script/window_scripts.h"
#include "session/options.h"

/* Opens the display and runs until the user quits. Returns the exit status. The first two
 * arguments are as for any X client, and may be NULL. */
int window_run(const char *display, const char *geometry, const SessionOptions *options,
               const ScriptOptions *scripts);

#endif
