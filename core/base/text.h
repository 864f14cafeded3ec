/* Turning the bytes of a text file, as any system saved it, into plain UTF-8. */
#ifndef CORE_BASE_TEXT_H
#define CORE_BASE_TEXT_H

#include "base/input.h"

/* True if there are zero bytes that UTF-16 does not explain. */
bool text_is_binary(const Bytes *bytes);

/* Converts UTF-16, UTF-32 and Windows-1252, drops a byte order mark, and makes every line end \n
 * and every no-break space a blank. Line numbers are kept. Fails for a file that is not text. */
XgStatus text_normalize(const char *name, Bytes *bytes, Task *task);

#endif
