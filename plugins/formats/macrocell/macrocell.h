/* Golly's macrocell format: a quadtree with one line for each distinct square.
 *
 * Its smallest squares are 8x8 blocks of two states or 2x2 squares of any, where the host's are
 * XG_LEAF_SIDE wide. Its root is centred one row below the origin. */
#ifndef FORMATS_MACROCELL_H
#define FORMATS_MACROCELL_H

#include "formats/common/reader.h"

#define MACROCELL_SIGNATURE "[M2]"
/* Opens each line of a rule file that the pattern carries. To Golly such a line is a comment. */
#define RULE_LINE_MARK "#@"

enum { BLOCK_LEVEL = 3, BLOCK_SIDE = 8, MAX_SQUARES = 1 << 25 };
/* Moving the root by its one row takes a few levels more. */
enum { MAX_ROOT_LEVEL = XG_MAX_LEVEL - 6 };

/* As take_signature, for this version or the first, which differs in nothing else. */
unsigned macrocell_take_signature(Span *text);

XgStatus macrocell_read(XgHost *host, const XgText *text, XgBuilder *cells);
XgStatus macrocell_write(XgHost *host, const XgDocument *document, XgOutput *output);

#endif
