#include "check/trial.h"

#include "base/output.h"
#include "pattern/services.h"
#include <inttypes.h>
#include <string.h>

enum { MAX_FILE = 64 << 20, MAX_WIDTH = 300 };

static const char sample_pattern[] = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

/* A picture of stripes that counts the rows it hands out. */
typedef struct Sample {
    XgPicture picture; /* first, so that next_row can find the rest */
    XgColor palette[256];
    uint8_t row[MAX_WIDTH];
    uint64_t rows_given;
    uint64_t cancel_at; /* the row that fails */
    bool altered;       /* in the last pixel only */
} Sample;

static uint64_t all_rows(const Sample *sample)
{
    return (uint64_t)sample->picture.height * sample->picture.frames;
}

static XgStatus next_row(XgPicture *picture, const uint8_t **row)
{
    Sample *sample = (Sample *)(void *)picture;
    uint64_t y = sample->rows_given++;
    if (y >= sample->cancel_at)
        return XG_CANCELLED;
    for (uint32_t x = 0; x < picture->width; x++)
        sample->row[x] = (uint8_t)((x / 3 + y) % picture->colors);
    if (sample->altered && y + 1 == all_rows(sample))
        sample->row[picture->width - 1] = !sample->row[picture->width - 1];
    *row = sample->row;
    return XG_OK;
}

static void make_sample(const Trial *trial, uint32_t width, uint32_t height, unsigned colors,
                        Sample *sample)
{
    const XgExporterPlugin *exporter = &trial->plugin->exporter;
    uint32_t most = exporter->max_side != 0 ? exporter->max_side : UINT32_MAX;
    *sample = (Sample){.cancel_at = UINT64_MAX};
    sample->picture = (XgPicture){
        .width = width < most ? width : most,
        .height = height < most ? height : most,
        .frames = exporter->flags & XG_EXPORTER_ANIMATED ? 3 : 1,
        .delay_ms = 100,
        .palette = sample->palette,
        .colors = colors,
        .pattern = exporter->extract ? sample_pattern : NULL,
        .pattern_size = exporter->extract ? sizeof sample_pattern - 1 : 0,
        .next_row = next_row,
    };
    for (unsigned i = 0; i < colors; i++)
        sample->palette[i] = i == 0 ? 0xFFFFFF : (i - 1) * 0x9E3779 & 0xFFFFFF;
}

static XgStatus write_sample(Trial *trial, Sample *sample, Bytes *file)
{
    XgOutput *output = NULL;
    XgStatus status = output_open_memory(MAX_FILE, file, trial->task, &output);
    if (status != XG_OK)
        return status;
    Call call;
    call_begin(&call, trial->host, trial->plugin, trial->task);
    sample->rows_given = 0;
    status = call_end(&call, trial->plugin->exporter.write(&call.api, &sample->picture, output));
    return output_close(output, status);
}

static XgStatus check_size(Trial *trial, uint32_t width, uint32_t height, unsigned colors)
{
    Sample sample;
    make_sample(trial, width, height, colors, &sample);
    Bytes file = {0};
    XgStatus status = write_sample(trial, &sample, &file);
    if (status == XG_OK && sample.rows_given != all_rows(&sample))
        status = task_fail(trial->task, "it asks for %" PRIu64 " rows, and there are %" PRIu64,
                           sample.rows_given, all_rows(&sample));
    if (status == XG_OK && file.size == 0)
        status = task_fail(trial->task, "write succeeds, but writes nothing");
    return trial_explain(trial, status, "a picture of %" PRIu32 "x%" PRIu32 " in %u colours",
                         sample.picture.width, sample.picture.height, colors);
}

static XgStatus check_writing(Trial *trial)
{
    return check_size(trial, 37, 23, 3);
}

static XgStatus check_extremes(Trial *trial)
{
    XgStatus status = check_size(trial, 1, 1, 1);
    return status == XG_OK ? check_size(trial, MAX_WIDTH, 64, 256) : status;
}

static bool same_bytes(const Bytes *first, const char *data, size_t size)
{
    return first->size == size && memcmp(first->data, data, size) == 0;
}

static XgStatus check_pixels(Trial *trial)
{
    Sample sample;
    make_sample(trial, 37, 23, 2, &sample);
    Bytes plain = {0};
    Bytes altered = {0};
    XgStatus status = write_sample(trial, &sample, &plain);
    sample.altered = true;
    if (status == XG_OK)
        status = write_sample(trial, &sample, &altered);
    if (status == XG_OK && same_bytes(&plain, altered.data, altered.size))
        return task_fail(trial->task, "changing the last pixel does not change the file");
    return status;
}

static XgStatus check_cancelling(Trial *trial)
{
    Sample sample;
    make_sample(trial, 37, 23, 3, &sample);
    sample.cancel_at = all_rows(&sample) / 2;
    Bytes file = {0};
    if (write_sample(trial, &sample, &file) == XG_CANCELLED)
        return XG_OK;
    return task_fail(trial->task, "next_row returned XG_CANCELLED, and write did not pass it on");
}

static XgStatus extract(Trial *trial, const Bytes *file, Bytes *pattern)
{
    XgOutput *output = NULL;
    XgStatus status = output_open_memory(MAX_FILE, pattern, trial->task, &output);
    if (status != XG_OK)
        return status;
    Call call;
    call_begin(&call, trial->host, trial->plugin, trial->task);
    status =
        trial->plugin->exporter.extract(&call.api, (const uint8_t *)file->data, file->size, output);
    return output_close(output, status == XG_DECLINED ? status : call_end(&call, status));
}

/* XG_DECLINED for an exporter that embeds nothing. */
static XgStatus write_with_pattern(Trial *trial, Bytes *file)
{
    Sample sample;
    make_sample(trial, 8, 8, 2, &sample);
    return trial->plugin->exporter.extract ? write_sample(trial, &sample, file) : XG_DECLINED;
}

static XgStatus check_extracting(Trial *trial)
{
    Bytes file = {0};
    Bytes pattern = {0};
    XgStatus status = write_with_pattern(trial, &file);
    if (status != XG_OK)
        return status;
    status = extract(trial, &file, &pattern);
    if (status == XG_DECLINED)
        return task_fail(trial->task, "extract declines what write wrote");
    if (status != XG_OK)
        return trial_explain(trial, status, "extract failed");
    if (!same_bytes(&pattern, sample_pattern, sizeof sample_pattern - 1))
        return task_fail(trial->task, "extract gives other text than write was given");
    if (extract(trial, &pattern, &file) != XG_DECLINED)
        return task_fail(trial->task, "extract should return XG_DECLINED for another type of file");
    return XG_OK;
}

static void extract_spoilt(Trial *trial, const Bytes *file)
{
    Bytes pattern = {0};
    if (extract(trial, file, &pattern) == XG_OK)
        bytes_free(&pattern);
}

static XgStatus check_damage(Trial *trial)
{
    Bytes file = {0};
    XgStatus status = write_with_pattern(trial, &file);
    return status == XG_OK ? trial_spoil(trial, &file, extract_spoilt) : status;
}

const Check *exporter_checks(void)
{
    static const Check checks[] = {
        {"it writes a picture, asking for each row once", check_writing},
        {"it takes a single pixel, and 256 colours", check_extremes},
        {"every pixel counts, to the last", check_pixels},
        {"it stops when it is cancelled", check_cancelling},
        {"the pattern inside a picture comes back unchanged", check_extracting},
        {"it survives damaged pictures", check_damage},
        {NULL, NULL},
    };
    return checks;
}
