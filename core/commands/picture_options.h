/* The argument of a command that saves a picture: a file, with options before or after it that are
 * written as on the command line, as in "a.png --cell-size 4". */
#ifndef CORE_COMMANDS_PICTURE_OPTIONS_H
#define CORE_COMMANDS_PICTURE_OPTIONS_H

#include "commands/session.h"

/* Changes the members that the argument names. The text is cut up, and the request then points
 * into it. */
XgStatus picture_options_read(char *text, Task *task, ImageRequest *request);

#endif
