#include "formats/common/rule_section.h"

bool opens_rule_section(Span line)
{
    return take_prefix(&line, "@RULE") && (span_empty(line) || is_blank(*line.at));
}
