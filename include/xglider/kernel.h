/* How XG_REGISTER_RULE makes a kernel of a rule's function. rule.h includes this, and no plugin
 * needs to read it.
 *
 * The descriptor is a constant in the plugin's own file, so the compiler sees which function the
 * loop below calls. It inlines that, and vectorises the loop. */
#ifndef XGLIDER_KERNEL_H
#define XGLIDER_KERNEL_H

#include <xglider/rule.h>

static inline void xg_kernel_loop(const XgRulePlugin *rule, const void *self, const XgPatch *patch)
{
    const unsigned period_x = rule->period_x ? rule->period_x : 1;
    const unsigned period_y = rule->period_y ? rule->period_y : 1;
    for (unsigned y = 0; y < patch->height; y++) {
        const uint8_t *row = patch->cells + (ptrdiff_t)y * patch->stride;
        uint8_t *next = patch->next + (ptrdiff_t)y * patch->next_stride;
        const uint64_t key = xg_random_row(patch->seed, patch->generation, patch->y + y);
        for (unsigned x = 0; x < patch->width; x++) {
            const XgSite site = {row + x,
                                 patch->stride,
                                 patch->phase,
                                 xg_modulo(patch->x + x, period_x),
                                 xg_modulo(patch->y + y, period_y),
                                 xg_random(key, (uint32_t)patch->x + x)};
            uint8_t cells[9];
            for (int i = 0; i < 9; i++)
                cells[i] = xg_cell(&site, i % 3 - 1, i / 3 - 1);
            next[x] = rule->next_at ? rule->next_at(self, &site) : rule->next(self, cells);
        }
    }
}

#define XG_DEFINE_KERNEL(name, descriptor)                                                         \
    static void name(const void *self, const XgPatch *patch)                                       \
    {                                                                                              \
        xg_kernel_loop(&(descriptor), self, patch);                                                \
    }

#endif
