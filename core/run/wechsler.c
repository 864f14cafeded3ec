#include "run/wechsler.h"

#include "tree/edit.h"
#include "tree/walk.h"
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

static unsigned orient_neighbourhood(unsigned cells, unsigned way)
{
    unsigned turned = 0;
    for (unsigned i = 0; i < 9; i++) {
        unsigned x = way & ORIENT_TRANSPOSE ? i / 3 : i % 3;
        unsigned y = way & ORIENT_TRANSPOSE ? i % 3 : i / 3;
        x = way & ORIENT_MIRROR_X ? 2 - x : x;
        y = way & ORIENT_MIRROR_Y ? 2 - y : y;
        turned |= (cells >> (8 - i) & 1U) << (8 - (3 * y + x));
    }
    return turned;
}

/* Under a hexagonal or a MAP rule, a pattern turned the wrong way is another pattern. */
static bool is_symmetry(const XgRule *rule, unsigned way)
{
    if (rule->rule_class <= XG_RULE_TOTALISTIC)
        return true;
    for (unsigned phase = 0; phase < rule->phases; phase++)
        for (unsigned cells = 0; cells < sizeof *rule->table; cells++)
            if (rule->table[phase][cells] != rule->table[phase][orient_neighbourhood(cells, way)])
                return false;
    return true;
}

static bool is_small(const Pattern *pattern)
{
    mpz_t width;
    mpz_t height;
    mpz_inits(width, height, NULL);
    extent_size(&pattern->extent, width, height);
    const bool small = mpz_cmp_ui(width, WIDEST) <= 0 && mpz_cmp_ui(height, WIDEST) <= 0;
    mpz_clears(width, height, NULL);
    return small && pattern->root->population <= WECHSLER_SIZE * BAND_ROWS;
}

XgStatus wechsler_improve(const Pattern *pattern, Task *task, char best[WECHSLER_SIZE])
{
    if (!pattern->root || !is_small(pattern))
        return XG_OK;
    XgBuilder *builder = builder_new(pattern->store, task);
    if (!builder)
        return XG_FULL;
    const XgNode *root =
        tree_rebase(builder, pattern->root, pattern->extent.left, pattern->extent.top);
    for (unsigned way = 0; way < ORIENTATIONS && builder_status(builder) == XG_OK; way++)
        if (is_symmetry(&pattern->rule->run, way))
            builder_note(builder, try_root(tree_orient(builder, root, way), task, best));
    const XgStatus status = builder_status(builder);
    builder_free(builder);
    return status;
}
