#include "formats/image/image.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

/* Each scan of a progressive file goes over the whole picture. Real ones have about ten. */
enum { MAX_SCANS = 32 };

/* Whatever changes after setjmp lives here, in the caller's frame. */
typedef struct Decoder {
    struct jpeg_decompress_struct jpeg; /* first, so that a callback can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Import *import;
    XgStatus status;
} Decoder;

/* Leaves libjpeg unless the status is XG_OK. */
static void require(Decoder *decoder, XgStatus status)
{
    decoder->status = status;
    if (status != XG_OK)
        longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    Decoder *decoder = (Decoder *)jpeg;
    XgHost *host = decoder->import->host;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    require(decoder, host->fail(host, "this JPEG cannot be read: %s", message));
}

/* libjpeg only warns of damaged data, and makes up the pixels. */
static void on_message(j_common_ptr jpeg, int level)
{
    if (level < 0)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    Decoder *decoder = (Decoder *)jpeg;
    XgHost *host = decoder->import->host;
    if (decoder->jpeg.input_scan_number > MAX_SCANS)
        require(decoder, host->fail(host, "this JPEG has over %d scans, the limit", MAX_SCANS));
    require(decoder, host->cancelled(host) ? XG_CANCELLED : XG_OK);
}

static void decode(Decoder *decoder, const XgText *file)
{
    if (setjmp(decoder->escape))
        return;
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    Import *import = decoder->import;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)file->data, file->size);
    jpeg_read_header(jpeg, TRUE);
    require(decoder, import_begin(import, jpeg->image_width, jpeg->image_height));
    jpeg->out_color_space = JCS_GRAYSCALE;
    jpeg_start_decompress(jpeg);
    for (uint32_t y = 0; y < import->height; y++) {
        jpeg_read_scanlines(jpeg, &import->row, 1);
        for (uint32_t x = 0; x < import->width; x++)
            import->row[x] = import->live[import->row[x]];
        require(decoder, import_put_row(import, y));
    }
}

XgStatus import_jpeg(Import *import, const XgText *file)
{
    Decoder decoder = {.progress.progress_monitor = on_progress, .import = import};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    decode(&decoder, file);
    jpeg_destroy_decompress(&decoder.jpeg);
    return decoder.status;
}
