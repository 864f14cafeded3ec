/* Pattern format plugins. The host deals with files, gzip, encodings, line ends and the
 * wrappings of mail and forums; a format sees plain text with its line numbers unchanged. */
#ifndef XGLIDER_FORMAT_H
#define XGLIDER_FORMAT_H

#include <xglider/engine.h>

/* What a written file keeps. The host warns of a lost rule or generation, and refuses to lose
 * states above 1. */
#define XG_FORMAT_KEEPS_RULE 1U
#define XG_FORMAT_KEEPS_GENERATION 2U
#define XG_FORMAT_KEEPS_STATES 4U
#define XG_FORMAT_KEEPS_POSITION 8U
/* Probe and read get the file's bytes, inflated but otherwise untouched. */
#define XG_FORMAT_BINARY 16U

/* Answers of probe. The highest wins. */
#define XG_MATCH_NONE 0U
#define XG_MATCH_PLAUSIBLE 25U /* no header, but nothing speaks against it */
#define XG_MATCH_LIKELY 50U
#define XG_MATCH_CERTAIN 100U /* it bears this format's signature */

/* A pattern to write. Texts are UTF-8, never NULL, and free of control characters except that
 * each line of `comments` ends with \n. */
typedef struct XgDocument {
    const XgNode *root;
    const XgRule *rule;
    const char *generation; /* decimal digits */
    const char *name;
    const char *author;
    const char *comments;
    XgBuilder *scratch; /* for a writer that needs to make nodes */
} XgDocument;

typedef struct XgFormatPlugin {
    const char *name; /* required: letters, digits, - and _ */
    const char *description;
    const XgSetting *settings;

    const char *extensions; /* without dots, separated by spaces; the first is suggested */
    unsigned flags;

    /* A format reads (with both of these), writes, or does both. */
    unsigned (*probe)(const XgText *text);
    XgStatus (*read)(XgHost *host, const XgText *text, XgBuilder *cells);
    XgStatus (*write)(XgHost *host, const XgDocument *document, XgOutput *output);
} XgFormatPlugin;

#define XG_REGISTER_FORMAT(descriptor) XG_REGISTER(XG_KIND_FORMAT, descriptor)

#endif
