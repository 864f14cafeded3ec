#include "formats/image/image.h"

#include <png.h>
#include <stdlib.h>

enum { CHANNELS = 4, HALF_OPAQUE = 128 };

static XgStatus damaged(Import *import, const png_image *image)
{
    return import->host->fail(import->host, "this PNG is damaged: %s", image->message);
}

static XgStatus put_pixels(Import *import, const uint8_t *pixel)
{
    XgStatus status = XG_OK;
    for (uint32_t y = 0; y < import->height && status == XG_OK; y++) {
        for (uint32_t x = 0; x < import->width; x++, pixel += CHANNELS)
            import->row[x] =
                pixel[3] >= HALF_OPAQUE && import->live[grey_of(pixel[0], pixel[1], pixel[2])];
        status = import_put_row(import, y);
    }
    return status;
}

XgStatus import_png(Import *import, const XgText *file)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file->data, file->size))
        return damaged(import, &image);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    uint8_t *pixels = NULL;
    XgStatus status = import_begin(import, image.width, image.height);
    if (status == XG_OK) {
        pixels = calloc((size_t)image.width * image.height, CHANNELS);
        status = pixels ? XG_OK : XG_FULL;
    }
    if (status == XG_OK)
        status = png_image_finish_read(&image, NULL, pixels, 0, NULL) ? put_pixels(import, pixels)
                                                                      : damaged(import, &image);
    png_image_free(&image);
    free(pixels);
    return status;
}
