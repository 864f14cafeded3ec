/* Golly's macrocell format: a quadtree with one line for each distinct square.
 *
 * Its smallest squares are 8x8 blocks of two states or 2x2 squares of any, where the host's are
 * XG_LEAF_SIDE wide. Its root is centred one row below the origin. */
#ifndef FORMATS_MACROCELL_H
#define FORMATS_MACROCELL_H

#include <xglider/format.h>

#define MACROCELL_SIGNATURE "[M2]"

enum { BLOCK_LEVEL = 3, BLOCK_SIDE = 8, MAX_SQUARES = 1 << 24 };

XgStatus macrocell_read(XgHost *host, const XgText *text, XgBuilder *cells);
XgStatus macrocell_write(XgHost *host, const XgDocument *document, XgOutput *output);

#endif
