#include "render/inks.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A rule's colour must be this far from the background, by color_distance. */
    VISIBLE_DISTANCE = 72,
    /* The sparsest shade has this many percent of the cell's colour, so a lone glider shows. */
    SPARSE_PERCENT = 70,
    /* The densest is moved this many percent from the cell's colour towards the text's. */
    DENSE_PERCENT = 60
};

static int channel(XgColor color, unsigned shift)
{
    return (int)(color >> shift & 0xFFU);
}

XgColor color_between(XgColor from, XgColor to, unsigned part, unsigned whole)
{
    XgColor mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        unsigned sum =
            (unsigned)channel(from, shift) * (whole - part) + (unsigned)channel(to, shift) * part;
        mixed |= (sum + whole / 2) / whole << shift;
    }
    return mixed;
}

static int brightness(XgColor color)
{
    return (3 * channel(color, 16) + 6 * channel(color, 8) + channel(color, 0)) / 10;
}

/* The greatest difference in any channel. */
static int channel_distance(XgColor a, XgColor b)
{
    int most = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        int difference = abs(channel(a, shift) - channel(b, shift));
        most = difference > most ? difference : most;
    }
    return most;
}

/* Small things are told apart by brightness, and only a little by hue. */
static int color_distance(XgColor a, XgColor b)
{
    return abs(brightness(a) - brightness(b)) + channel_distance(a, b) / 8;
}

/* Most rules' colours were chosen for a dark background. On a light one a grey is inverted, so
 * that what stood out still does, and any other pale colour is darkened, keeping its hue. */
static XgColor visible_on(XgColor background, XgColor color)
{
    bool light = brightness(background) >= 128;
    bool grey = channel_distance(color, (XgColor)brightness(color) * 0x010101U) < 12;
    if (light && grey && brightness(color) > 176)
        color ^= 0xFFFFFFU;
    XgColor shown = color;
    for (unsigned part = 1; part <= 32 && color_distance(shown, background) < VISIBLE_DISTANCE;
         part++)
        shown = color_between(color, light ? 0 : 0xFFFFFFU, part, 32);
    return shown;
}

XgColor state_color(const Theme *theme, const Rule *rule, uint8_t state)
{
    unsigned states = rule->run.states;
    if (state == 0)
        return theme->background;
    if (rule->info.colors[state] != XG_THEME_COLOR)
        return visible_on(theme->background, rule->info.colors[state] & 0xFFFFFFU);
    if (state == 1 || state >= states)
        return theme->cell;
    /* State 2 starts well along the ramp, to tell it from state 1 however many there are. */
    unsigned rest = states - 2;
    return color_between(theme->cell, theme->aged, rest + 3 * (state - 1U), 4 * rest);
}

static uint8_t add_ramp(Palette *palette, XgColor from, XgColor to, unsigned shades, unsigned whole)
{
    uint8_t first = (uint8_t)palette->count;
    for (unsigned i = 0; i < shades; i++)
        palette->colors[palette->count++] = color_between(from, to, i, whole);
    return first;
}

static uint8_t add_densities(Palette *palette, const Theme *theme)
{
    enum { TINTS = DENSITY_SHADES / 2, DARKS = DENSITY_SHADES - TINTS };
    XgColor sparse = color_between(theme->background, theme->cell, SPARSE_PERCENT, 100);
    XgColor dense = color_between(theme->cell, theme->text, DENSE_PERCENT, 100);
    uint8_t first = add_ramp(palette, sparse, theme->cell, TINTS, TINTS);
    add_ramp(palette, theme->cell, dense, DARKS, DARKS - 1);
    return first;
}

/* Gives each state from 2 on an entry, shared by colours that differ by `tolerance` at most.
 * False if they do not fit. */
static bool add_states(Palette *palette, const XgColor *colors, unsigned states, int tolerance,
                       Inks *inks)
{
    unsigned first = palette->count, count = first;
    for (unsigned state = 2; state < states; state++) {
        unsigned ink = first;
        while (ink < count && channel_distance(palette->colors[ink], colors[state]) > tolerance)
            ink++;
        if (ink == 256 - SPARE_INKS)
            return false;
        if (ink == count)
            palette->colors[count++] = colors[state];
        inks->states[state] = (uint8_t)ink;
    }
    palette->count = count;
    return true;
}

void inks_choose(const Rule *rule, unsigned level, const FrameStyle *style, Palette *palette,
                 Inks *inks)
{
    const Theme *theme = style->theme;
    unsigned states = rule->run.states;
    XgColor cell = state_color(theme, rule, 1);

    *palette = (Palette){.colors = {[INK_BACKGROUND] = theme->background,
                                    [INK_CELL] = cell,
                                    [INK_GRID] = theme->grid,
                                    [INK_OUTSIDE] = theme->outside,
                                    [INK_PASTE] = theme->paste,
                                    [INK_TEXT] = theme->text},
                         .count = INK_FIXED};
    *inks = (Inks){0};
    memset(inks->states + 1, INK_CELL, XG_MAX_STATES - 1);

    if (style->trails && style->ages != NULL)
        inks->trails =
            add_ramp(palette, theme->trail, theme->background, TRAIL_SHADES, TRAIL_SHADES);
    if (level > 0) {
        inks->densities = add_densities(palette, theme);
    } else if (states > 2) {
        XgColor colors[XG_MAX_STATES];
        for (unsigned state = 2; state < states; state++)
            colors[state] = state_color(theme, rule, (uint8_t)state);
        for (int tolerance = 0; !add_states(palette, colors, states, tolerance, inks);)
            tolerance += 1 + tolerance / 4;
    } else if (style->by_age && style->ages != NULL) {
        inks->ages = add_ramp(palette, cell, theme->aged, AGE_SHADES, AGE_SHADES - 1);
    }
}
