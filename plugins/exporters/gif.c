/* GIF89a that loops for ever. The first frame is streamed whole. Each later one stores only the
 * rectangle that changed, with its unchanged pixels transparent where that compresses better. */
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>
#include <xglider/exporter.h>

enum {
    MAX_SIDE = 65535,
    /* Browsers play anything faster than this at a fifth of the speed. */
    LEAST_DELAY_MS = 20,
    MS_PER_TICK = 10,
    MAX_TICKS = 65535
};

typedef struct Encoder {
    XgHost *host;
    XgPicture *picture;
    XgOutput *output;
    XgStatus written; /* the output's status */
    GifFileType *gif;
    size_t width, height;
    int ticks;
    int transparent;       /* a palette index that no pixel has, or NO_TRANSPARENT_COLOR */
    uint8_t *shown, *next; /* whole frames; only an animation has them */
    uint8_t *line;         /* giflib changes the pixels it is given */
} Encoder;

/* Right and bottom are exclusive. */
typedef struct Patch {
    size_t left, top, right, bottom;
} Patch;

static int put_bytes(GifFileType *gif, const GifByteType *data, int size)
{
    Encoder *encoder = gif->UserData;
    encoder->written = encoder->host->write(encoder->output, data, (size_t)size);
    return encoder->written == XG_OK ? size : 0;
}

static XgStatus failure(const Encoder *encoder, int error)
{
    const char *cause = GifErrorString(error);
    if (encoder->written != XG_OK)
        return encoder->written;
    return encoder->host->fail(encoder->host, "cannot encode the GIF: %s",
                               cause != NULL ? cause : "unknown error");
}

static XgStatus checked(const Encoder *encoder, bool succeeded)
{
    return succeeded ? XG_OK : failure(encoder, encoder->gif->Error);
}

static XgStatus put_header(Encoder *encoder)
{
    static const uint8_t for_ever[] = {1, 0, 0};
    const XgPicture *picture = encoder->picture;
    GifFileType *gif = encoder->gif;
    GifColorType colors[256] = {{0}};
    for (unsigned i = 0; i < picture->colors; i++) {
        XgColor color = picture->palette[i];
        colors[i] = (GifColorType){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    }
    bool has_spare = picture->frames > 1 && picture->colors < 256;
    encoder->transparent = has_spare ? (int)picture->colors : NO_TRANSPARENT_COLOR;
    int bits = GifBitSize((int)picture->colors + has_spare);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};

    EGifSetGifVersion(gif, true);
    bool done = EGifPutScreenDesc(gif, (int)picture->width, (int)picture->height, 8, 0, &map);
    if (done && picture->frames > 1)
        done = EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
               EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
               EGifPutExtensionBlock(gif, sizeof for_ever, for_ever) &&
               EGifPutExtensionTrailer(gif);
    return checked(encoder, done);
}

static XgStatus begin_frame(const Encoder *encoder, Patch patch, int transparent)
{
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = encoder->ticks,
                                    .TransparentColor = transparent};
    GifByteType bytes[4];
    int size = (int)EGifGCBToExtension(&control, bytes);
    return checked(encoder, EGifPutExtension(encoder->gif, GRAPHICS_EXT_FUNC_CODE, size, bytes) &&
                                EGifPutImageDesc(encoder->gif, (int)patch.left, (int)patch.top,
                                                 (int)(patch.right - patch.left),
                                                 (int)(patch.bottom - patch.top), false, NULL));
}

static XgStatus put_first_frame(Encoder *encoder)
{
    size_t width = encoder->width;
    XgStatus status =
        begin_frame(encoder, (Patch){0, 0, width, encoder->height}, NO_TRANSPARENT_COLOR);
    for (size_t y = 0; y < encoder->height && status == XG_OK; y++) {
        const uint8_t *row = NULL;
        status = encoder->picture->next_row(encoder->picture, &row);
        if (status != XG_OK)
            break;
        if (encoder->shown != NULL)
            memcpy(encoder->shown + y * width, row, width);
        memcpy(encoder->line, row, width);
        status = checked(encoder, EGifPutLine(encoder->gif, encoder->line, (int)width));
    }
    return status;
}

/* Reads the next frame and finds what changed. A frame must have a pixel even if nothing did. */
static XgStatus read_frame(Encoder *encoder, Patch *changed)
{
    size_t width = encoder->width;
    Patch patch = {.left = width, .top = encoder->height};
    for (size_t y = 0; y < encoder->height; y++) {
        const uint8_t *row = NULL, *old = encoder->shown + y * width;
        XgStatus status = encoder->picture->next_row(encoder->picture, &row);
        if (status != XG_OK)
            return status;
        memcpy(encoder->next + y * width, row, width);
        if (memcmp(row, old, width) == 0)
            continue;
        size_t left = 0, right = width;
        while (left < patch.left && row[left] == old[left])
            left++;
        while (right > patch.right && row[right - 1] == old[right - 1])
            right--;
        patch = (Patch){left, y < patch.top ? y : patch.top, right, y + 1};
    }
    *changed = patch.bottom > 0 ? patch : (Patch){0, 0, 1, 1};
    return XG_OK;
}

static void hide_unchanged(const Encoder *encoder, size_t start, size_t count)
{
    const uint8_t *old = encoder->shown + start, *new = encoder->next + start;
    uint8_t *line = encoder->line, transparent = (uint8_t)encoder->transparent;
    for (size_t x = 0; x < count; x++)
        line[x] = (uint8_t)(new[x] ^ ((new[x] ^ transparent) & -(new[x] == old[x])));
}

static size_t count_edges(const uint8_t *pixels, size_t count)
{
    size_t edges = 0;
    for (size_t x = 1; x < count; x++)
        edges += pixels[x] != pixels[x - 1];
    return edges;
}

/* Judged by which gives fewer runs of colour in a sample of rows. */
static bool transparency_pays(const Encoder *encoder, Patch patch)
{
    enum { SAMPLE_STRIDE = 17 };
    size_t count = patch.right - patch.left, with = 0, without = 0;
    if (encoder->transparent == NO_TRANSPARENT_COLOR)
        return false;
    for (size_t y = patch.top; y < patch.bottom; y += SAMPLE_STRIDE) {
        size_t start = y * encoder->width + patch.left;
        hide_unchanged(encoder, start, count);
        with += count_edges(encoder->line, count);
        without += count_edges(encoder->next + start, count);
    }
    return with < without;
}

static XgStatus put_later_frame(Encoder *encoder)
{
    Patch patch = {0};
    XgStatus status = read_frame(encoder, &patch);
    if (status != XG_OK)
        return status;
    bool sparse = transparency_pays(encoder, patch);
    size_t count = patch.right - patch.left;
    status = begin_frame(encoder, patch, sparse ? encoder->transparent : NO_TRANSPARENT_COLOR);
    for (size_t y = patch.top; y < patch.bottom && status == XG_OK; y++) {
        size_t start = y * encoder->width + patch.left;
        if (sparse)
            hide_unchanged(encoder, start, count);
        else
            memcpy(encoder->line, encoder->next + start, count);
        status = encoder->host->cancelled(encoder->host)
                     ? XG_CANCELLED
                     : checked(encoder, EGifPutLine(encoder->gif, encoder->line, (int)count));
    }
    uint8_t *old = encoder->shown;
    encoder->shown = encoder->next;
    encoder->next = old;
    return status;
}

static XgStatus encode(Encoder *encoder)
{
    int error = 0;
    encoder->gif = EGifOpen(encoder, put_bytes, &error);
    if (encoder->gif == NULL)
        return failure(encoder, error);
    XgStatus status = put_header(encoder);
    if (status == XG_OK)
        status = put_first_frame(encoder);
    for (uint32_t frame = 1; frame < encoder->picture->frames && status == XG_OK; frame++)
        status = put_later_frame(encoder);
    if (!EGifCloseFile(encoder->gif, &error) && status == XG_OK)
        return failure(encoder, error);
    return status;
}

static int delay_ticks(XgHost *host, const XgPicture *picture)
{
    if (picture->frames == 1)
        return 0;
    if (picture->delay_ms < LEAST_DELAY_MS) {
        host->warn(host, "warning: a GIF's delay is at least %d ms", LEAST_DELAY_MS);
        return LEAST_DELAY_MS / MS_PER_TICK;
    }
    uint64_t ticks = ((uint64_t)picture->delay_ms + MS_PER_TICK / 2) / MS_PER_TICK;
    return ticks < MAX_TICKS ? (int)ticks : MAX_TICKS;
}

static XgStatus write_gif(XgHost *host, XgPicture *picture, XgOutput *output)
{
    bool animated = picture->frames > 1;
    Encoder encoder = {.host = host,
                       .picture = picture,
                       .output = output,
                       .width = picture->width,
                       .height = picture->height,
                       .ticks = delay_ticks(host, picture),
                       .shown = animated ? calloc(picture->height, picture->width) : NULL,
                       .next = animated ? calloc(picture->height, picture->width) : NULL,
                       .line = malloc(picture->width)};
    XgStatus status = XG_FULL;
    if (encoder.line != NULL && (!animated || (encoder.shown != NULL && encoder.next != NULL)))
        status = encode(&encoder);
    free(encoder.shown);
    free(encoder.next);
    free(encoder.line);
    return status;
}

static const XgExporterPlugin plugin = {
    .name = "gif",
    .description = "GIF pictures and looping animations",
    .extensions = "gif",
    .flags = XG_EXPORTER_ANIMATED,
    .max_side = MAX_SIDE,
    .write = write_gif,
};

XG_REGISTER_EXPORTER(plugin);
