#include "model/wechsler.h"

#include "model/edit.h"
#include "model/walk.h"
#include <string.h>

enum { BAND_ROWS = 5, WIDEST = 2048, SHORTEST_LONG_GAP = 4, LONGEST_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

typedef struct Encoder {
    XgBox box;
    int64_t band;
    uint8_t columns[WIDEST]; /* of that band */
    char text[WECHSLER_SIZE];
    size_t size; /* may pass the end of the text */
} Encoder;

static void emit(Encoder *encoder, char symbol)
{
    if (encoder->size < WECHSLER_SIZE - 1)
        encoder->text[encoder->size] = symbol;
    encoder->size++;
}

static void emit_gap(Encoder *encoder, unsigned gap)
{
    while (gap >= SHORTEST_LONG_GAP) {
        const unsigned part = gap < LONGEST_GAP ? gap : LONGEST_GAP;
        emit(encoder, 'y');
        emit(encoder, digits[part - SHORTEST_LONG_GAP]);
        gap -= part;
    }
    if (gap)
        emit(encoder, "0wx"[gap - 1]);
}

static void emit_band(Encoder *encoder)
{
    unsigned gap = 0;
    for (int64_t x = 0; x <= encoder->box.right - encoder->box.left; x++) {
        if (!encoder->columns[x]) {
            gap++;
            continue;
        }
        emit_gap(encoder, gap);
        emit(encoder, digits[encoder->columns[x]]);
        encoder->columns[x] = 0;
        gap = 0;
    }
}

static XgStatus add_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    (void)state;
    Encoder *encoder = user;
    const int64_t row = y - encoder->box.top;
    for (; encoder->band < row / BAND_ROWS; encoder->band++) {
        emit_band(encoder);
        emit(encoder, 'z');
    }
    uint8_t *columns = encoder->columns + (x - encoder->box.left);
    for (uint64_t i = 0; i < length; i++)
        columns[i] |= (uint8_t)(1U << row % BAND_ROWS);
    return XG_OK;
}

static XgStatus try_root(const XgNode *root, Task *task, char best[WECHSLER_SIZE])
{
    Encoder encoder = {.size = 0};
    XgStatus status = tree_bounds(root, task, &encoder.box);
    if (status == XG_OK)
        status = tree_each_run(root, task, add_run, &encoder);
    if (status != XG_OK)
        return status;
    emit_band(&encoder);
    const size_t to_beat = best[0] ? strlen(best) : WECHSLER_SIZE;
    if (encoder.size < to_beat || (encoder.size == to_beat && strcmp(encoder.text, best) < 0))
        memcpy(best, encoder.text, WECHSLER_SIZE);
    return XG_OK;
}

XgStatus wechsler_improve(const Pattern *pattern, Task *task, char best[WECHSLER_SIZE])
{
    XgBox box;
    if (!pattern->root || pattern->root->population > WECHSLER_SIZE * BAND_ROWS ||
        !extent_to_box(&pattern->extent, 0, &box) || box.right - WIDEST >= box.left ||
        box.bottom - WIDEST >= box.top)
        return XG_OK;
    XgBuilder *builder = builder_new(pattern->store, task);
    if (!builder)
        return XG_FULL;
    const XgNode *root = tree_translate(builder, pattern->root, -box.left, -box.top);
    for (unsigned way = 0; way < ORIENTATIONS && builder_status(builder) == XG_OK; way++)
        builder_note(builder, try_root(tree_orient(builder, root, way), task, best));
    const XgStatus status = builder_status(builder);
    builder_free(builder);
    return status;
}
