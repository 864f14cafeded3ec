/* The text of a rule file, from its line "@RULE NAME" on, as part of a pattern's file. */
#ifndef FORMATS_RULE_SECTION_H
#define FORMATS_RULE_SECTION_H

#include "formats/common/reader.h"

bool opens_rule_section(Span line);
Span rule_section_name(Span section);
/* Without one, a section only colours or describes a rule. */
bool rule_section_has_table(Span section);
/* Whether the section defines the rule in force, which must be set, or a part of it. */
bool rule_section_applies(const Reader *reader, Span section);
/* Gives the host a section that stands at this place in the reader's text. */
XgStatus carry_rule_section(Reader *reader, const char *place, Span section);

/* Writes the document's rule file, if it has one, with `mark` before each line. */
XgStatus write_rule_section(XgHost *host, const XgDocument *document, const char *mark,
                            XgOutput *output);

#endif
