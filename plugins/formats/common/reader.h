/* What every text format needs while it reads: messages with line numbers, the rule, the notes,
 * and the treatment of text above and below the pattern. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "formats/common/span.h"
#include <xglider/format.h>

enum {
    TITLE_LINES = 1000,   /* of other text above a pattern, such as a mail's headers */
    PROBE_LINES = 1 << 20 /* of a format's own comments, before a probe gives up */
};

typedef struct Reader {
    XgHost *host;
    XgBuilder *cells;
    const XgText *text;
    const XgRule *rule;    /* NULL until it is stated or needed */
    const char *counted;   /* lines are counted only on demand, from here */
    uint64_t line;         /* the line of `counted` */
    const char *next_poll; /* where to ask the host again whether to go on */
    uint64_t included_at;  /* for an included text, the line of the pattern's file that led to it */
} Reader;

Reader reader_start(XgHost *host, const XgText *text, XgBuilder *cells);

/* `place` points into the text. */
uint64_t reader_line(Reader *reader, const char *place);
XgStatus reader_fail(Reader *reader, const char *place, const char *format, ...) XG_PRINTF(3, 4);
void reader_warn(Reader *reader, const char *place, const char *message);
/* Fails with "unexpected 'C' " and then `context`. */
XgStatus reader_unexpected(Reader *reader, const char *place, const char *context);
XgStatus reader_beyond_reach(Reader *reader, const char *place);
XgStatus reader_bad_state(Reader *reader, const char *place, uint64_t state);
/* Passes on the builder's status, giving a failure the line of this place. */
XgStatus reader_built(Reader *reader, const char *place);

XgStatus reader_report(Reader *reader, const char *place);

/* Call it often: now and then it reports progress, and notices a cancel or a full builder. */
static inline XgStatus reader_poll(Reader *reader, const char *place)
{
    return place < reader->next_poll ? XG_OK : reader_report(reader, place);
}

/* A blank rule states nothing. */
XgStatus reader_set_rule(Reader *reader, Span rule);
/* For a rule that is not spelt out at the place that states it. */
XgStatus reader_name_rule(Reader *reader, const char *place, const char *rule);
/* Sees that `rule` is set. */
XgStatus reader_need_rule(Reader *reader);

/* A comment loses one leading blank, and other fields lose all. */
XgStatus reader_set_field(Reader *reader, XgField field, Span text);
/* Keeps a line as a comment, just as it is. */
XgStatus reader_comment(Reader *reader, Span line);
/* Keeps a line that opens with #: #N is the name, #O the author, and the rest are comments. */
XgStatus reader_note(Reader *reader, Span line);

/* Says that the text goes on with another pattern at this place, which is not read. */
void reader_warn_of_more(Reader *reader, const char *place);

/* Takes all up to and including the first line that opens with a signature. The result suits a
 * probe: certain for the first line, likely below a title. */
unsigned take_signature(Span *text, const char *signature);

/* Deals with a line that is none of the format's. If it is words, and no line of the `rest` is
 * data, the pattern has ended: this warns and takes the rest. Otherwise it fails, saying what
 * was `expected`. */
XgStatus reader_stray_line(Reader *reader, Span line, Span *rest, bool (*is_data)(Span line),
                           const char *expected);

static inline bool within_reach(XgPoint point)
{
    return point.x >= -XG_REACH && point.x <= XG_REACH && point.y >= -XG_REACH &&
           point.y <= XG_REACH;
}

#endif
