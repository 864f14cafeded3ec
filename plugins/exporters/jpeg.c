/* JPEG with colour at full resolution (4:4:4), since halving it smears small cells. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xglider/exporter.h>

/* It needs stdio.h first. */
#include <jpeglib.h>

enum { BUFFER_SIZE = 1 << 14, CHANNELS = 3 };

typedef struct Encoder {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    XgHost *host;
    XgOutput *output;
    XgStatus status;
    JOCTET buffer[BUFFER_SIZE];
    JSAMPLE row[]; /* with a byte to spare */
} Encoder;

/* Leaves libjpeg unless the status is XG_OK. */
static void require(Encoder *encoder, XgStatus status)
{
    encoder->status = status;
    if (status != XG_OK)
        longjmp(encoder->escape, 1);
}

/* The library's own handler would end the process. */
static void on_error(j_common_ptr jpeg)
{
    Encoder *encoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    require(encoder, encoder->host->fail(encoder->host, "cannot encode the JPEG: %s", message));
}

static void start_buffer(j_compress_ptr jpeg)
{
    Encoder *encoder = jpeg->client_data;
    jpeg->dest->next_output_byte = encoder->buffer;
    jpeg->dest->free_in_buffer = BUFFER_SIZE;
}

static boolean send_buffer(j_compress_ptr jpeg)
{
    Encoder *encoder = jpeg->client_data;
    require(encoder, encoder->host->write(encoder->output, encoder->buffer, BUFFER_SIZE));
    start_buffer(jpeg);
    return TRUE;
}

static void send_rest(j_compress_ptr jpeg)
{
    Encoder *encoder = jpeg->client_data;
    size_t size = BUFFER_SIZE - jpeg->dest->free_in_buffer;
    require(encoder, encoder->host->write(encoder->output, encoder->buffer, size));
}

static void configure(Encoder *encoder, const XgPicture *picture)
{
    j_compress_ptr jpeg = &encoder->jpeg;
    encoder->destination = (struct jpeg_destination_mgr){.init_destination = start_buffer,
                                                         .empty_output_buffer = send_buffer,
                                                         .term_destination = send_rest};
    jpeg->dest = &encoder->destination;
    jpeg->image_width = picture->width;
    jpeg->image_height = picture->height;
    jpeg->input_components = CHANNELS;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, (int)encoder->host->setting_number(encoder->host, "quality"), TRUE);
    for (int i = 0; i < CHANNELS; i++)
        jpeg->comp_info[i].h_samp_factor = jpeg->comp_info[i].v_samp_factor = 1;
}

static void write_rows(Encoder *encoder, XgPicture *picture)
{
    /* A fourth byte makes each pixel a single store. */
    JSAMPLE colors[256][CHANNELS + 1] = {{0}};
    for (unsigned i = 0; i < picture->colors; i++)
        for (unsigned channel = 0; channel < CHANNELS; channel++)
            colors[i][channel] = (JSAMPLE)(picture->palette[i] >> (16 - 8 * channel));

    JSAMPROW samples = encoder->row;
    size_t width = picture->width;
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t *row = NULL;
        require(encoder, picture->next_row(picture, &row));
        for (size_t x = 0; x < width; x++)
            memcpy(encoder->row + x * CHANNELS, colors[row[x]], sizeof *colors);
        jpeg_write_scanlines(&encoder->jpeg, &samples, 1);
    }
}

static void encode(Encoder *encoder, XgPicture *picture)
{
    if (setjmp(encoder->escape))
        return;
    jpeg_create_compress(&encoder->jpeg);
    configure(encoder, picture);
    jpeg_start_compress(&encoder->jpeg, TRUE);
    write_rows(encoder, picture);
    jpeg_finish_compress(&encoder->jpeg);
}

static XgStatus write_jpeg(XgHost *host, XgPicture *picture, XgOutput *output)
{
    Encoder *encoder = calloc(1, sizeof *encoder + (size_t)picture->width * CHANNELS + 1);
    if (encoder == NULL)
        return XG_FULL;
    encoder->host = host;
    encoder->output = output;
    encoder->jpeg.client_data = encoder;
    encoder->jpeg.err = jpeg_std_error(&encoder->errors);
    encoder->errors.error_exit = on_error;
    encode(encoder, picture);
    XgStatus status = encoder->status;
    jpeg_destroy_compress(&encoder->jpeg);
    free(encoder);
    return status;
}

static const XgSetting settings[] = {
    {.name = "quality",
     .description = "from 1, the smallest file, to 100, the sharpest picture",
     .type = XG_SETTING_INTEGER,
     .number = 90,
     .minimum = 1,
     .maximum = 100},
    {0},
};

static const XgExporterPlugin plugin = {
    .name = "jpeg",
    .description = "JPEG pictures",
    .settings = settings,
    .extensions = "jpg jpeg",
    .max_side = JPEG_MAX_DIMENSION,
    .write = write_jpeg,
};

XG_REGISTER_EXPORTER(plugin);
