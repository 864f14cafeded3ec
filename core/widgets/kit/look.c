#include "widgets/kit/look.h"
#include "render/inks.h"
#include "widgets/kit/rect.h"
#include <string.h>

void look_set_metrics(Look *look, const Metrics *metrics)
{
    int em = larger(8, metrics->ascent + metrics->descent);
    look->metrics = *metrics;
    look->em = em;
    look->hair = larger(1, (em + 4) / 16);
    look->gap = em / 4;
    look->pad = em / 2;
    look->row = em + 2 * ((em + 2) / 6);
}

static XgColor blend(XgColor from, XgColor to, unsigned percent)
{
    return color_between(from, to, percent, 100);
}

static bool is_dark(XgColor color)
{
    return 3 * (color >> 16 & 0xFF) + 6 * (color >> 8 & 0xFF) + (color & 0xFF) < 1280;
}

void look_set_theme(Look *look, const Theme *theme)
{
    bool dark = is_dark(theme->panel);
    look->panel = theme->panel;
    look->text = theme->text;
    look->accent = theme->accent;
    look->error = theme->error;
    /* Not the cells' background, which a user may set to anything whatever the text's colour. */
    look->paper = dark ? blend(theme->panel, 0, 35) : blend(theme->panel, 0xFFFFFF, 80);
    look->line = blend(theme->text, theme->panel, dark ? 50 : 22);
    look->muted = blend(theme->text, theme->panel, 32);
    look->disabled = blend(theme->text, theme->panel, 56);
    look->faint = blend(theme->text, theme->panel, 76);
    look->tint = blend(look->paper, theme->accent, dark ? 32 : 20);
    look->title = dark ? theme->text : look->paper;
    look->title_bar = dark ? blend(look->paper, theme->accent, 36) : look->line;
    look->shadow = blend(theme->panel, 0, dark ? 75 : 45);
}

int span_width(const Look *look, FontStyle font, const char *text, size_t size)
{
    return size ? look->metrics.text_width(look->metrics.user, font, text, size) : 0;
}

int text_width(const Look *look, FontStyle font, const char *text)
{
    return span_width(look, font, text, strlen(text));
}

size_t span_fit(const Look *look, FontStyle font, const char *text, size_t size, int width)
{
    /* Fonts measure in 16 bits, so never ask about much more than could fit. */
    enum { LONGEST = 600 };
    size_t high = size > LONGEST ? utf8_floor(text, LONGEST) : size;
    if (span_width(look, font, text, high) <= width)
        return high;
    size_t low = 0;
    while (low + 1 < high) {
        size_t middle = (low + high) / 2;
        if (span_width(look, font, text, utf8_floor(text, middle)) <= width)
            low = middle;
        else
            high = middle;
    }
    return utf8_floor(text, low);
}

static bool continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t utf8_floor(const char *text, size_t at)
{
    while (at > 0 && continues(text[at]))
        at--;
    return at;
}

size_t utf8_previous(const char *text, size_t at)
{
    return at ? utf8_floor(text, at - 1) : 0;
}

size_t utf8_next(const char *text, size_t at)
{
    if (text[at])
        for (at++; continues(text[at]);)
            at++;
    return at;
}
