/* The files that go with a pattern while it is read: rule files that it carries or that share its
 * archive, and files that it includes. */
#ifndef CORE_FILES_COMPANIONS_H
#define CORE_FILES_COMPANIONS_H

#include "files/archive.h"
#include "files/load.h"

/* Where some content came from. */
typedef struct Source {
    LoadRequest *request;
    const char *name;   /* for messages */
    const char *folder; /* of the file or its archive; NULL if it has none */
    Archive *archive;   /* NULL unless it is a member of one */
    const char *member; /* its path there */
    uint64_t lines_above;
    size_t stored_size; /* of the file, before it was inflated or unpacked */
} Source;

/* All but `source` start as zero. */
typedef struct Companions {
    const Source *source;
    Strings included_paths, included_texts;
    size_t included_bytes;
} Companions;

void companions_free(Companions *companions);

/* As XgHost.read_included. */
XgStatus companions_read(Companions *companions, const char *path, Task *task, XgText *text);

#endif
