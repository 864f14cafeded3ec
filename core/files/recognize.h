/* Deciding which format a file's content is in. */
#ifndef CORE_FILES_RECOGNIZE_H
#define CORE_FILES_RECOGNIZE_H

#include "base/input.h"
#include "host/host.h"

typedef struct Match {
    const Plugin *format;
    unsigned score; /* as XgFormatPlugin.probe gave it */
} Match;

/* The format that has this flag, or if `flag` is 0 that opens archives, and whose signature the
 * content bears. NULL if there is none. */
const Plugin *recognize_by_signature(const Host *host, const Bytes *content, unsigned flag);
/* Whether a format is certain that this text, which may be only the start of a file, is its own. */
bool recognize_certainly(const Host *host, const Bytes *text);

/* Finds the format, and replaces `content` with what that should read: plain text, taken out of
 * any picture, mail or forum post around it. Fails for what is not a pattern. */
XgStatus recognize(Host *host, const char *name, Bytes *content, Task *task, Match *match);

#endif
