#include "formats/macrocell/macrocell.h"

unsigned macrocell_take_signature(Span *text)
{
    Span older = *text;
    if (take_prefix(&older, "[M1]"))
        return take_signature(text, "[M1]");
    const unsigned match = take_signature(text, MACROCELL_SIGNATURE);
    return match != XG_MATCH_NONE ? match : take_signature(text, "[M1]");
}

static unsigned probe(const XgText *text)
{
    Span rest = span_of(text);
    return macrocell_take_signature(&rest);
}

static const XgFormatPlugin macrocell = {
    .name = "macrocell",
    .description = "Golly's quadtree format, for huge and repetitive patterns",
    .extensions = "mc",
    .flags = XG_FORMAT_KEEPS_RULE | XG_FORMAT_KEEPS_GENERATION | XG_FORMAT_KEEPS_STATES |
             XG_FORMAT_KEEPS_POSITION,
    .probe = probe,
    .read = macrocell_read,
    .write = macrocell_write,
};

XG_REGISTER_FORMAT(macrocell);
