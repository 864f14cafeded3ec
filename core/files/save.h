/* Writing a pattern through a format plugin. */
#ifndef CORE_FILES_SAVE_H
#define CORE_FILES_SAVE_H

#include "base/output.h"
#include "pattern/pattern.h"

/* Warns of what the format cannot keep, and refuses to lose cell states. */
XgStatus save_to(Host *host, const Plugin *format, const Pattern *pattern, XgOutput *output,
                 Task *task);
/* Compresses if the path ends in ".gz". */
XgStatus save_file(Host *host, const Plugin *format, const Pattern *pattern, const char *path,
                   Task *task);
/* Likewise, and returns only once the file and its name are on the disk. */
XgStatus save_file_durably(Host *host, const Plugin *format, const Pattern *pattern,
                           const char *path, Task *task);
/* Writes the pattern in the config's text_format or, if that fails or takes more than `limit`
 * bytes, in its tree_format. XG_FULL if neither fits. */
XgStatus save_text(Host *host, const Pattern *pattern, size_t limit, Task *task, Bytes *text);

#endif
