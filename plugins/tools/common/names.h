/* The common names of objects, from objects.txt in the user's data folder and in xglider's. */
#ifndef TOOLS_COMMON_NAMES_H
#define TOOLS_COMMON_NAMES_H

#include <xglider/tool.h>

enum { OBJECT_NAME_SIZE = 96 };

typedef struct ObjectNames {
    XgText files[2]; /* the user's first; a missing one is empty */
    const char *rule;
} ObjectNames;

/* Reads the files, for objects under a rule. The names last as long as the job and the rule. */
XgStatus object_names_open(XgJob *job, const XgRule *rule, ObjectNames *names);
/* False, with an empty name, if the object has none. Any thread may call this. */
bool object_name(const ObjectNames *names, const char *code, char name[OBJECT_NAME_SIZE]);

#endif
