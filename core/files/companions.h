/* The files that go with a pattern while it is read: rule files that it carries or that share its
 * archive, and files that it includes. */
#ifndef CORE_FILES_COMPANIONS_H
#define CORE_FILES_COMPANIONS_H

#include "files/archive.h"
#include "files/load.h"

enum { MAX_CARRIED_RULES = 16 };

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
    CarriedRule *rules[MAX_CARRIED_RULES];
    size_t rule_count;
    Strings included_paths, included_texts;
    size_t included_bytes;
} Companions;

void companions_free(Companions *companions);

/* Keeps a copy of a rule file that stands at this line of the source. */
XgStatus companions_add_rule(Companions *companions, const XgText *file, uint64_t line, Task *task);
/* As rule_open, but a rule file that came with the pattern wins over any other meaning of its
 * name. */
XgStatus companions_open_rule(Companions *companions, Host *host, const char *text, Task *task,
                              Rule **rule);
/* As XgHost.read_included. */
XgStatus companions_read(Companions *companions, const char *path, Task *task, XgText *text);

#endif
