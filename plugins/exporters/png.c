/* Indexed PNG, with the pattern inside so that the picture opens as a pattern again. A short one is
 * in a text chunk, which any program can show. Many refuse a picture with a long text, Pillow from
 * 1 MiB, so a long one is in a private chunk, which they pass over. */
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <xglider/exporter.h>
#include <zlib.h>

enum {
    MAX_SIDE = 1000000, /* what libpng reads unless told otherwise */
    SIGNATURE_SIZE = 8,
    SIZE_BYTES = 4,
    /* Past this many pixels, only repeated rows and runs are sought, which is much faster. */
    LARGE_PIXELS = 1 << 24,
    CHUNK_SIZE = 1 << 16,
    /* Limits on what a file can make the reader allocate. */
    MAX_CHUNK_SIZE = 8 << 20,
    MAX_TEXT_CHUNKS = 32,
    MAX_PATTERN_SIZE = 32 << 20,
    LONGEST_TEXT = 256 << 10
};

#define PATTERN_KEY "xglider pattern"
/* It holds the pattern's size in four bytes, then the pattern through zlib. The cases of its
 * letters say that it is optional, private and safe to copy. */
#define PATTERN_CHUNK "xgLr"

/* Whatever changes after setjmp lives here, in the caller's frame. */
typedef struct Transfer {
    XgHost *host;
    XgOutput *output;
    XgStatus status;
    const char *trouble; /* the start of the message for libpng's errors */
    uint8_t *packed;     /* a row */
    uint8_t *chunk;      /* the private chunk's data */
    size_t chunk_size;
    const uint8_t *unread;
    size_t unread_size;
} Transfer;

static void on_error(png_structp png, png_const_charp message)
{
    Transfer *transfer = png_get_error_ptr(png);
    if (transfer->status == XG_OK)
        transfer->status =
            transfer->host->fail(transfer->host, "%s: %s", transfer->trouble, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* Leaves libpng unless the status is XG_OK. */
static void require(png_structp png, XgStatus status)
{
    if (status == XG_OK)
        return;
    ((Transfer *)png_get_error_ptr(png))->status = status;
    png_longjmp(png, 1);
}

static void put_bytes(png_structp png, png_bytep data, size_t size)
{
    Transfer *transfer = png_get_io_ptr(png);
    require(png, transfer->host->write(transfer->output, data, size));
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static unsigned bits_per_pixel(const XgPicture *picture)
{
    unsigned bits = 1;
    while (1U << bits < picture->colors)
        bits *= 2;
    return bits;
}

/* libpng can do this too, but with a branch for each pixel, which soup defeats. */
static inline void pack(const uint8_t *pixels, size_t width, unsigned bits, uint8_t *packed)
{
    size_t per_byte = 8 / bits, x = 0;
    for (; x + per_byte <= width; x += per_byte) {
        unsigned byte = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < per_byte; i++)
            byte = byte << bits | pixels[x + i];
        *packed++ = (uint8_t)byte;
    }
    unsigned last = 0;
    for (size_t i = 0; i < per_byte; i++)
        last = last << bits | (x + i < width ? pixels[x + i] : 0U);
    *packed = (uint8_t)last;
}

static const uint8_t *packed_row(const uint8_t *pixels, size_t width, unsigned bits, uint8_t *room)
{
    if (bits == 1)
        pack(pixels, width, 1, room);
    else if (bits == 2)
        pack(pixels, width, 2, room);
    else if (bits == 4)
        pack(pixels, width, 4, room);
    return bits == 8 ? pixels : room;
}

static void describe(png_structp png, png_infop info, const XgPicture *picture)
{
    png_color palette[256];
    int depth = (int)bits_per_pixel(picture);
    for (unsigned i = 0; i < picture->colors; i++) {
        XgColor color = picture->palette[i];
        palette[i] = (png_color){(png_byte)(color >> 16), (png_byte)(color >> 8), (png_byte)color};
    }
    png_set_IHDR(png, info, picture->width, picture->height, depth, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, (int)picture->colors);
    if (picture->pattern != NULL && picture->pattern_size <= LONGEST_TEXT) {
        char key[] = PATTERN_KEY;
        png_text text = {
            .compression = PNG_ITXT_COMPRESSION_zTXt, .key = key, .text = (char *)picture->pattern};
        png_set_text(png, info, &text, 1);
    }
}

static void encode(png_structp png, png_infop info, XgPicture *picture, Transfer *transfer)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_write_fn(png, transfer, put_bytes, flush_nothing);
    png_set_compression_buffer_size(png, CHUNK_SIZE);
    png_set_check_for_invalid_index(png, 0);
    png_set_text_compression_level(png, 1);
    if ((uint64_t)picture->width * picture->height > LARGE_PIXELS) {
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_compression_strategy(png, Z_RLE);
    }
    describe(png, info, picture);
    png_write_info(png, info);
    if (transfer->chunk != NULL)
        png_write_chunk(png, (png_const_bytep)PATTERN_CHUNK, transfer->chunk, transfer->chunk_size);
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t *row = NULL;
        require(png, picture->next_row(picture, &row));
        png_write_row(png,
                      packed_row(row, picture->width, bits_per_pixel(picture), transfer->packed));
    }
    png_write_end(png, NULL);
}

/* False if memory ran out. */
static bool make_chunk(const XgPicture *picture, Transfer *transfer)
{
    if (picture->pattern == NULL || picture->pattern_size <= LONGEST_TEXT)
        return true;
    uLongf size = compressBound(picture->pattern_size);
    transfer->chunk = malloc(SIZE_BYTES + size);
    if (transfer->chunk == NULL ||
        compress2(transfer->chunk + SIZE_BYTES, &size, (const Bytef *)picture->pattern,
                  picture->pattern_size, Z_BEST_SPEED) != Z_OK)
        return false;
    png_save_uint_32(transfer->chunk, (png_uint_32)picture->pattern_size);
    transfer->chunk_size = SIZE_BYTES + size;
    return true;
}

static XgStatus write_png(XgHost *host, XgPicture *picture, XgOutput *output)
{
    Transfer transfer = {.host = host, .output = output, .trouble = "cannot encode the PNG"};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &transfer, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    transfer.packed = malloc(picture->width / 2 + 1);
    if (info != NULL && transfer.packed != NULL && make_chunk(picture, &transfer))
        encode(png, info, picture, &transfer);
    else
        transfer.status = XG_FULL;
    png_destroy_write_struct(&png, &info);
    free(transfer.packed);
    free(transfer.chunk);
    return transfer.status;
}

static void get_bytes(png_structp png, png_bytep data, size_t size)
{
    Transfer *transfer = png_get_io_ptr(png);
    if (size > transfer->unread_size)
        png_error(png, "it ends too soon");
    require(png, transfer->host->cancelled(transfer->host) ? XG_CANCELLED : XG_OK);
    memcpy(data, transfer->unread, size);
    transfer->unread += size;
    transfer->unread_size -= size;
}

/* Inflates the private chunk, and skips all others. */
static int take_chunk(png_structp png, png_unknown_chunkp chunk)
{
    Transfer *transfer = png_get_error_ptr(png);
    if (strcmp((const char *)chunk->name, PATTERN_CHUNK) != 0 || transfer->chunk != NULL)
        return 1;
    uLongf size = chunk->size < SIZE_BYTES ? 0 : png_get_uint_32(chunk->data);
    if (size == 0 || size > MAX_PATTERN_SIZE)
        png_error(png, "its pattern has an impossible size");
    transfer->chunk = malloc(size);
    require(png, transfer->chunk != NULL ? XG_OK : XG_FULL);
    if (uncompress(transfer->chunk, &size, chunk->data + SIZE_BYTES, chunk->size - SIZE_BYTES) !=
        Z_OK)
        png_error(png, "its pattern cannot be inflated");
    transfer->chunk_size = size;
    return 1;
}

/* Reads and checks every chunk, but treats the pixels as unknown, so they are never inflated. */
static void read_chunks(png_structp png, png_infop info, Transfer *transfer)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_read_fn(png, transfer, get_bytes);
    png_set_chunk_malloc_max(png, MAX_CHUNK_SIZE);
    png_set_chunk_cache_max(png, MAX_TEXT_CHUNKS);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_read_user_chunk_fn(png, NULL, take_chunk);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "IDAT", 1);
    png_read_info(png, info);
    png_read_end(png, info);
}

static XgStatus copy_pattern(png_structp png, png_infop info, const Transfer *transfer)
{
    if (transfer->chunk != NULL)
        return transfer->host->write(transfer->output, transfer->chunk, transfer->chunk_size);
    png_textp texts = NULL;
    int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, PATTERN_KEY) == 0)
            return transfer->host->write(transfer->output, texts[i].text, strlen(texts[i].text));
    return transfer->host->fail(transfer->host,
                                "this PNG carries no pattern: xglider did not make it, or the "
                                "pattern was too large to include");
}

static XgStatus extract_pattern(XgHost *host, const uint8_t *file, size_t size, XgOutput *pattern)
{
    if (size < SIGNATURE_SIZE || png_sig_cmp(file, 0, SIGNATURE_SIZE) != 0)
        return XG_DECLINED;
    Transfer transfer = {.host = host,
                         .output = pattern,
                         .trouble = "this PNG is damaged",
                         .unread = file,
                         .unread_size = size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &transfer, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info != NULL)
        read_chunks(png, info, &transfer);
    else
        transfer.status = XG_FULL;
    XgStatus status =
        transfer.status == XG_OK ? copy_pattern(png, info, &transfer) : transfer.status;
    png_destroy_read_struct(&png, &info, NULL);
    free(transfer.chunk);
    return status;
}

static const XgExporterPlugin plugin = {
    .name = "png",
    .description = "PNG pictures, which also open as patterns",
    .extensions = "png",
    .max_side = MAX_SIDE,
    .write = write_png,
    .extract = extract_pattern,
};

XG_REGISTER_EXPORTER(plugin);
