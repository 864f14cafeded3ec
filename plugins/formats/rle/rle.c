#include "formats/rle/rle.h"

static const XgFormatPlugin rle = {
    .name = "rle",
    .description = "Run-length encoding, the usual format for sharing patterns",
    .extensions = "rle",
    .flags = XG_FORMAT_KEEPS_RULE | XG_FORMAT_KEEPS_GENERATION | XG_FORMAT_KEEPS_STATES |
             XG_FORMAT_KEEPS_POSITION,
    .probe = rle_probe,
    .read = rle_read,
    .write = rle_write,
    .scan_line = rle_scan_line,
};

XG_REGISTER_FORMAT(rle);
