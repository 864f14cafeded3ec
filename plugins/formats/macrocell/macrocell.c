#include "formats/macrocell/macrocell.h"

#include "formats/common/reader.h"

static unsigned probe(const XgText *text)
{
    Span rest = span_of(text);
    return take_signature(&rest, MACROCELL_SIGNATURE);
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
