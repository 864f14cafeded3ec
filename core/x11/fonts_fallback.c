#include "x11/fonts_fallback.h"

enum { LARGEST_FONT = 200 };

static FcPattern *wanted_pattern(const Server *server, const char *name, FontStyle style)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern)
        pattern = FcPatternCreate();
    if (!pattern)
        return NULL;
    /* Xft's default is the monitor's stated size, which is seldom what people want. */
    FcPatternAddDouble(pattern, FC_DPI, server->dpi);
    if (style == FONT_BOLD) {
        FcPatternDel(pattern, FC_WEIGHT);
        FcPatternDel(pattern, FC_STYLE);
        FcPatternAddInteger(pattern, FC_WEIGHT, FC_WEIGHT_BOLD);
    }
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    XftDefaultSubstitute(server->display, DefaultScreen(server->display), pattern);
    return pattern;
}

/* Takes over the match, which may be NULL. */
static XftFont *open_match(const Server *server, FcPattern *match)
{
    if (!match)
        return NULL;
    double size = 0;
    if (FcPatternGetDouble(match, FC_PIXEL_SIZE, 0, &size) == FcResultMatch &&
        size > LARGEST_FONT) {
        FcPatternDel(match, FC_PIXEL_SIZE);
        FcPatternAddDouble(match, FC_PIXEL_SIZE, LARGEST_FONT);
    }
    if (!server->render) {
        FcPatternDel(match, FC_ANTIALIAS);
        FcPatternAddBool(match, FC_ANTIALIAS, FcFalse);
        FcPatternDel(match, FC_HINT_STYLE);
        FcPatternAddInteger(match, FC_HINT_STYLE, FC_HINT_FULL);
    }
    XftFont *font = XftFontOpenPattern(server->display, match);
    if (!font)
        FcPatternDestroy(match);
    return font;
}

bool font_chain_open(FontChain *chain, const Server *server, const char *name, FontStyle style)
{
    *chain = (FontChain){.server = server, .wanted = wanted_pattern(server, name, style)};
    FcResult result;
    if (chain->wanted)
        chain->first = open_match(server, FcFontMatch(NULL, chain->wanted, &result));
    return chain->first;
}

void font_chain_close(FontChain *chain)
{
    for (int i = 0; chain->stand_ins && i < chain->others->nfont; i++)
        if (chain->stand_ins[i].font)
            XftFontClose(chain->server->display, chain->stand_ins[i].font);
    free(chain->stand_ins);
    if (chain->others)
        FcFontSetDestroy(chain->others);
    if (chain->first)
        XftFontClose(chain->server->display, chain->first);
    if (chain->wanted)
        FcPatternDestroy(chain->wanted);
    *chain = (FontChain){0};
}

static void list_others(FontChain *chain)
{
    FcResult result;
    chain->searched = true;
    chain->others = FcFontSort(NULL, chain->wanted, FcTrue, NULL, &result);
    if (chain->others && chain->others->nfont > 0)
        chain->stand_ins = calloc((size_t)chain->others->nfont, sizeof *chain->stand_ins);
}

static bool covers(const FcPattern *font, FcChar32 code)
{
    FcCharSet *characters = NULL;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, code);
}

XftFont *font_chain_find(FontChain *chain, FcChar32 code)
{
    if (code < ' ' || XftCharExists(chain->server->display, chain->first, code))
        return chain->first;
    if (!chain->searched)
        list_others(chain);
    for (int i = 0; chain->stand_ins && i < chain->others->nfont; i++) {
        FcPattern *other = chain->others->fonts[i];
        StandIn *stand_in = &chain->stand_ins[i];
        if (!covers(other, code))
            continue;
        if (!stand_in->tried)
            stand_in->font =
                open_match(chain->server, FcFontRenderPrepare(NULL, chain->wanted, other));
        stand_in->tried = true;
        if (stand_in->font)
            return stand_in->font;
    }
    return chain->first;
}
