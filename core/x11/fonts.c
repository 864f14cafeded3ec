#include "x11/fonts.h"

#include "x11/area.h"
#include "x11/colors.h"
#include "x11/fonts_fallback.h"

enum { LATIN1 = 256, RUN_LENGTH = 256, REPLACEMENT = 0xfffd, HIGH_DPI = 144 };

typedef struct Face {
    FontChain xft;
    XFontStruct *core;    /* if `xft` has no font */
    int advances[LATIN1]; /* 0: not yet known */
} Face;

struct Fonts {
    Server *server;
    Face faces[FONT_STYLES];
    Metrics metrics;
    XftDraw *draw;
};

/* Characters that stand side by side, from `x` on. */
typedef struct Run {
    FcChar32 codes[RUN_LENGTH];
    int count;
    int x, baseline;
} Run;

static FcChar32 take_character(const char **text, const char *end)
{
    FcChar32 code = 0;
    const int size = FcUtf8ToUcs4((const FcChar8 *)*text, &code, (int)MIN(end - *text, 6));
    *text += MAX(size, 1);
    return size > 0 ? code : REPLACEMENT;
}

/* The server's fonts are sure to have Latin-1 only. */
static char to_latin1(FcChar32 code)
{
    static const struct {
        FcChar32 first, last;
        char look_alike;
    } others[] = {{0x2010, 0x2015, '-'}, {0x2018, 0x2019, '\''},   {0x201c, 0x201d, '"'},
                  {0x2022, 0x2022, '*'}, {0x2026, 0x2026, '\xbb'}, {0x2190, 0x2190, '<'},
                  {0x2192, 0x2192, '>'}, {0x2212, 0x2212, '-'},    {0x2248, 0x2248, '~'}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (code >= others[i].first && code <= others[i].last)
            return others[i].look_alike;
    return (char)(code < LATIN1 ? code : '?');
}

static int advance(const Fonts *fonts, Face *face, FcChar32 code)
{
    if (face->core) {
        const char byte = to_latin1(code);
        return XTextWidth(face->core, &byte, 1);
    }
    if (code < LATIN1 && face->advances[code])
        return face->advances[code];
    XGlyphInfo extents;
    XftTextExtents32(fonts->server->display, font_chain_find(&face->xft, code), &code, 1, &extents);
    if (code < LATIN1)
        face->advances[code] = extents.xOff;
    return extents.xOff;
}

static int text_width(void *user, FontStyle style, const char *text, size_t size)
{
    Fonts *fonts = user;
    int width = 0;
    for (const char *end = text + size; text < end && width < INT32_MAX / 4;)
        width += advance(fonts, &fonts->faces[style], take_character(&text, end));
    return width;
}

static XFontStruct *open_core(const Server *server, FontStyle style)
{
    const char *name = style == FONT_BOLD ? "6x13bold" : "fixed";
    XFontStruct *font = XLoadQueryFont(server->display, server->dpi >= HIGH_DPI ? "10x20" : name);
    return font ? font : XLoadQueryFont(server->display, "fixed");
}

Fonts *fonts_open(Server *server, const char *name)
{
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts)
        return NULL;
    fonts->server = server;
    Metrics *metrics = &fonts->metrics;
    *metrics = (Metrics){.ascent = 1, .text_width = text_width, .user = fonts};
    for (FontStyle style = 0; style < FONT_STYLES; style++) {
        Face *face = &fonts->faces[style];
        if (!font_chain_open(&face->xft, server, name ? name : "", style))
            face->core = open_core(server, style);
        const XftFont *xft = face->xft.first;
        if (!xft && !face->core) {
            fonts_close(fonts);
            return NULL;
        }
        const int ascent = xft ? xft->ascent : face->core->ascent;
        const int descent = xft ? xft->descent : face->core->descent;
        metrics->ascent = MAX(metrics->ascent, ascent);
        metrics->descent = MAX(metrics->descent, descent);
    }
    return fonts;
}

void fonts_leave_target(Fonts *fonts)
{
    if (fonts->draw)
        XftDrawDestroy(fonts->draw);
    fonts->draw = NULL;
}

void fonts_close(Fonts *fonts)
{
    if (!fonts)
        return;
    fonts_leave_target(fonts);
    for (FontStyle style = 0; style < FONT_STYLES; style++) {
        font_chain_close(&fonts->faces[style].xft);
        if (fonts->faces[style].core)
            XFreeFont(fonts->server->display, fonts->faces[style].core);
    }
    free(fonts);
}

/* Fontconfig keeps pointers as offsets, which a leak checker takes for leaks. Other builds skip
 * its teardown, which aborts in old versions if Xft still holds a font. */
void fonts_finish(void)
{
#if defined(__SANITIZE_ADDRESS__)
    FcFini();
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
    FcFini();
#endif
#endif
}

const Metrics *fonts_metrics(const Fonts *fonts)
{
    return &fonts->metrics;
}

bool fonts_use_gc(const Fonts *fonts)
{
    return !fonts->server->render || fonts->faces[FONT_REGULAR].core ||
           fonts->faces[FONT_BOLD].core;
}

static void draw_rendered(Fonts *fonts, Drawable target, const Shape *shape, const Run *run,
                          Rect clip)
{
    const Server *server = fonts->server;
    if (!fonts->draw)
        fonts->draw = XftDrawCreate(server->display, target, server->visual, server->colormap);
    if (!fonts->draw)
        return;
    const XRectangle limit = {(short)clip.x, (short)clip.y, (unsigned short)clip.width,
                              (unsigned short)clip.height};
    XftDrawSetClipRectangles(fonts->draw, 0, 0, &limit, 1);
    const XftColor color = {colors_pixel(server, shape->color),
                            {color_channel(shape->color, 0), color_channel(shape->color, 1),
                             color_channel(shape->color, 2), UINT16_MAX}};
    Face *face = &fonts->faces[shape->font];
    for (int first = 0, end = 0, x = run->x; first < run->count; first = end) {
        XftFont *font = font_chain_find(&face->xft, run->codes[first]);
        const int left = x;
        while (end < run->count && font_chain_find(&face->xft, run->codes[end]) == font)
            x += advance(fonts, face, run->codes[end++]);
        XftDrawString32(fonts->draw, &color, font, left, run->baseline, run->codes + first,
                        end - first);
    }
}

static void add_glyph(const Bits *bits, const FT_Bitmap *glyph, int left, int top)
{
    const Rect box = {left, top, (int)glyph->width, (int)glyph->rows};
    const Rect part = area_common(box, (Rect){0, 0, bits->width, bits->height});
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = glyph->buffer + (ptrdiff_t)(y - top) * glyph->pitch;
        for (int x = part.x; x < part.x + part.width; x++)
            if (row[(x - left) / 8] & 0x80 >> (x - left) % 8)
                bits->data[y * bits->stride + x / 8] |= (uint8_t)(1 << x % 8);
    }
}

/* Without RENDER, Xft would send a rectangle for every stroke of every glyph, which is ten times
 * the size of a bitmap of the line. */
static void draw_bitmap(Fonts *fonts, Drawable target, Face *face, const Run *run, Rect clip)
{
    Bits bits = {NULL, clip.width, clip.height, (clip.width + 7) / 8};
    bits.data = calloc((size_t)bits.height, (size_t)bits.stride);
    if (!bits.data)
        return;
    for (int i = 0, x = run->x; i < run->count; x += advance(fonts, face, run->codes[i++])) {
        XftFont *font = font_chain_find(&face->xft, run->codes[i]);
        const FT_UInt index = XftCharIndex(fonts->server->display, font, run->codes[i]);
        FT_Face outlines = XftLockFace(font);
        if (!outlines)
            break;
        const FT_GlyphSlotRec *glyph = outlines->glyph;
        if (FT_Load_Glyph(outlines, index, FT_LOAD_RENDER | FT_LOAD_TARGET_MONO) == 0 &&
            glyph->bitmap.pixel_mode == FT_PIXEL_MODE_MONO)
            add_glyph(&bits, &glyph->bitmap, x + glyph->bitmap_left - clip.x,
                      run->baseline - glyph->bitmap_top - clip.y);
        XftUnlockFace(font);
    }
    Pixmap bitmap = server_bitmap(fonts->server, &bits);
    free(bits.data);
    server_stipple(fonts->server, target, bitmap, clip.x, clip.y, clip);
    server_free_pixmap(fonts->server, &bitmap);
}

static void draw_core(const Server *server, Drawable target, const Face *face, const Run *run)
{
    char bytes[RUN_LENGTH];
    for (int i = 0; i < run->count; i++)
        bytes[i] = to_latin1(run->codes[i]);
    XSetFont(server->display, server->gc, face->core->fid);
    XDrawString(server->display, target, server->gc, run->x, run->baseline, bytes, run->count);
}

void fonts_draw(Fonts *fonts, Drawable target, const Shape *shape, const char *text, Rect clip)
{
    Face *face = &fonts->faces[shape->font];
    const int overhang = fonts->metrics.ascent;
    const int left = clip.x - overhang, right = clip.x + clip.width + overhang;
    const char *end = text + shape->size;
    for (int x = shape->box.x; text < end && x < right;) {
        Run run = {.x = x, .baseline = shape->box.y + fonts->metrics.ascent};
        while (text < end && x < right && run.count < RUN_LENGTH) {
            const FcChar32 code = take_character(&text, end);
            x += advance(fonts, face, code);
            if (x < left)
                run.x = x;
            else
                run.codes[run.count++] = code;
        }
        fonts->server->payload += (uint64_t)run.count;
        if (face->core)
            draw_core(fonts->server, target, face, &run);
        else if (fonts->server->render)
            draw_rendered(fonts, target, shape, &run, clip);
        else
            draw_bitmap(fonts, target, face, &run, clip);
    }
}
