/* The text of a rule file, from its line "@RULE NAME" on, as part of a pattern's file. */
#ifndef FORMATS_RULE_SECTION_H
#define FORMATS_RULE_SECTION_H

#include "formats/common/reader.h"

bool opens_rule_section(Span line);

#endif
