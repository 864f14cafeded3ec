/* Lists of cells, for work on patterns that are small enough to take cell by cell. */
#ifndef TOOLS_COMMON_CELLS_H
#define TOOLS_COMMON_CELLS_H

#include <xglider/tool.h>

/* All zero is an empty list. */
typedef struct CellList {
    XgPoint *cells;
    size_t count, capacity;
} CellList;

/* False if memory ran out. */
bool cell_list_add(CellList *list, XgPoint cell);
/* Replaces the list with the cells of a tree that are not in state 0, by row and then column. */
XgStatus cell_list_read(CellList *list, XgHost *host, const XgNode *root);
void cell_list_free(CellList *list);

/* The box around one cell or more. */
XgBox cells_box(const XgPoint *cells, size_t count);

/* Whether a pattern is so near the origin that sums and differences of its places, over any run
 * that lists its cells, cannot overflow. */
bool cells_are_near(const XgPattern *pattern);
/* A pattern of these cells in state 1, with the rule of `like`. NULL once the job has failed. */
const XgPattern *cells_to_pattern(XgJob *job, const XgPattern *like, const XgPoint *cells,
                                  size_t count);

#endif
