/* The thumbnail of a kind of object. */
#ifndef CENSUS_PICTURE_H
#define CENSUS_PICTURE_H

#include <xglider/tool.h>

/* The cells that an apgcode spells, under the rule of `like`. NULL for any other code. */
const XgPattern *code_picture(XgJob *job, const XgPattern *like, const char *code);

#endif
