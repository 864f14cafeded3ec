/* Only the first frame is decoded, so a long animation costs no more than a still. */
#include "formats/image/image.h"

#include <gif_lib.h>
#include <string.h>

static int get_bytes(GifFileType *gif, GifByteType *data, int wanted)
{
    XgText *unread = gif->UserData;
    const size_t size = (size_t)wanted < unread->size ? (size_t)wanted : unread->size;
    memcpy(data, unread->data, size);
    unread->data += size;
    unread->size -= size;
    return (int)size;
}

static XgStatus damaged(Import *import, int error)
{
    const char *cause = GifErrorString(error);
    return import->host->fail(import->host, "this GIF is damaged: %s",
                              cause ? cause : "it has no picture");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control)
{
    int code = 0;
    GifByteType *block = NULL;
    if (DGifGetExtension(gif, &code, &block) != GIF_OK)
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, control);
    while (block)
        if (DGifGetExtensionNext(gif, &block) != GIF_OK)
            return false;
    return true;
}

static bool find_frame(GifFileType *gif, GraphicsControlBlock *control)
{
    GifRecordType type;
    while (DGifGetRecordType(gif, &type) == GIF_OK) {
        if (type == IMAGE_DESC_RECORD_TYPE)
            return DGifGetImageDesc(gif) == GIF_OK;
        if (type != EXTENSION_RECORD_TYPE || !read_extension(gif, control))
            break;
    }
    return false;
}

static XgStatus read_rows(Import *import, GifFileType *gif, const bool live[256])
{
    /* The first row and the stride of each pass: a plain picture's, then an interlaced one's. */
    static const uint32_t passes[][2] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const bool interlaced = gif->Image.Interlace;
    XgStatus status = XG_OK;
    for (int pass = interlaced; pass < (interlaced ? 5 : 1); pass++) {
        for (uint32_t y = passes[pass][0]; y < import->height && status == XG_OK;
             y += passes[pass][1]) {
            if (DGifGetLine(gif, import->row, (int)import->width) != GIF_OK)
                return damaged(import, gif->Error);
            for (uint32_t x = 0; x < import->width; x++)
                import->row[x] = live[import->row[x]];
            status = import_put_row(import, y);
        }
    }
    return status;
}

static XgStatus read_frame(Import *import, GifFileType *gif)
{
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    if (!find_frame(gif, &control))
        return damaged(import, gif->Error);
    const ColorMapObject *palette = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    if (!palette)
        return damaged(import, D_GIF_ERR_NO_COLOR_MAP);
    bool live[256] = {false};
    for (int i = 0; i < palette->ColorCount && i < 256; i++) {
        const GifColorType color = palette->Colors[i];
        live[i] = i != control.TransparentColor &&
                  import->live[grey_of(color.Red, color.Green, color.Blue)];
    }
    const XgStatus status =
        import_begin(import, (uint32_t)gif->Image.Width, (uint32_t)gif->Image.Height);
    return status == XG_OK ? read_rows(import, gif, live) : status;
}

XgStatus import_gif(Import *import, const XgText *file)
{
    XgText unread = *file;
    int error = 0;
    GifFileType *gif = DGifOpen(&unread, get_bytes, &error);
    if (!gif)
        return damaged(import, error);
    const XgStatus status = read_frame(import, gif);
    DGifCloseFile(gif, &error);
    return status;
}
