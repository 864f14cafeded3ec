#include "support/fixture.h"

#include "base/input.h"
#include "export/export.h"
#include "export/follow.h"
#include <stdlib.h>
#include <unistd.h>

/* Writes an XgColor for each pixel of each frame. */
static XgStatus write_colors(XgHost *host, XgPicture *picture, XgOutput *output)
{
    for (uint32_t y = 0; y < picture->height * picture->frames; y++) {
        const uint8_t *row = NULL;
        XgStatus status = picture->next_row(picture, &row);
        if (status != XG_OK)
            return status;
        for (uint32_t x = 0; x < picture->width; x++) {
            assert_true(row[x] < picture->colors);
            host->write(output, &picture->palette[row[x]], sizeof(XgColor));
        }
    }
    return XG_OK;
}

static XgStatus read_too_much(XgHost *host, XgPicture *picture, XgOutput *output)
{
    const uint8_t *row = NULL;
    XgStatus status = write_colors(host, picture, output);
    return status == XG_OK ? picture->next_row(picture, &row) : status;
}

static const Plugin raw = {.kind = XG_KIND_EXPORTER,
                           .name = "raw",
                           .exporter = {.flags = XG_EXPORTER_ANIMATED, .write = write_colors}};

static const XgColor *check_frame(const Frame *frame, const XgColor *colors)
{
    uint8_t pixels[128];
    for (int y = 0; y < frame->view.height; y++) {
        frame_pixel_row(frame, y, pixels);
        for (int x = 0; x < frame->view.width; x++)
            assert_int_equal(*colors++, frame->palette.colors[pixels[x]]);
    }
    return colors;
}

static void a_recording_shows_what_the_window_would(void **state)
{
    enum { SEEN = 3, FRAMES = 4, WIDTH = 101, HEIGHT = 77 };
    Fixture *fixture = *state;
    Pattern *soup = fixture_soup(fixture, "B3/S23", (XgBox){-9, -9, 9, 9}, 0.4, 1);
    char *path = path_join(fixture->folder, "a.raw");
    View view = {0, 7, -8, -5, 3, 5, WIDTH, HEIGHT};
    FrameStyle style = {.theme = &fixture->host->config.colors,
                        .grid_lines = true,
                        .by_age = true,
                        .trails = true,
                        .ages = ages_new()};
    ExportOptions options = {.view = view, .frames = FRAMES, .ages = style.ages};
    options.no_caption = options.by_age = options.trails = true;
    Frame frame = {0};
    Bytes file = {0};
    const XgColor *colors = NULL;

    for (uint64_t generation = 0; generation < SEEN + FRAMES; generation++) {
        Pattern *now = naive_run(fixture, soup, generation);
        assert_true(frame_render(&frame, now, &view, &style));
        if (generation == SEEN) {
            assert_ok(fixture, export_picture(fixture->host, &raw, NULL, now, &options, path,
                                              &fixture->task));
            assert_ok(fixture, input_read(path, 1 << 20, &fixture->task, &file));
            assert_int_equal(file.size, sizeof *colors * FRAMES * WIDTH * HEIGHT);
            colors = (const XgColor *)(const void *)file.data;
        }
        if (colors != NULL)
            colors = check_frame(&frame, colors);
        pattern_release(now);
    }
    assert_true(fixture->task.progress > 0.99F);
    bytes_free(&file);
    frame_free(&frame);
    ages_free(style.ages);
    free(path);
    pattern_release(soup);
}

static void an_exporter_cannot_read_past_the_end(void **state)
{
    Fixture *fixture = *state;
    Pattern *cell = fixture_parse(fixture, "x = 1, y = 1\no!");
    char *path = path_join(fixture->folder, "a.raw");
    Plugin greedy = raw;
    greedy.exporter.write = read_too_much;
    assert_int_equal(export_picture(fixture->host, &greedy, NULL, cell,
                                    &(ExportOptions){.cell_size = 1}, path, &fixture->task),
                     XG_FAILED);
    assert_int_not_equal(access(path, F_OK), 0);
    free(path);
    pattern_release(cell);
}

static void a_followed_view_is_steady_though_the_box_wobbles(void **state)
{
    (void)state;
    enum { COUNT = 11 };
    FrameOutline outlines[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int64_t left = -(i / 4) - (i % 4 == 1);
        outlines[i] = (FrameOutline){{left, 0, left + 2 + i % 2, 2}, 5};
    }
    ViewVelocity velocity = follow_velocity(outlines, COUNT);
    XgBox cover = follow_cover(velocity, outlines, COUNT);
    View first = {0, 8, cover.left, 0, 0, 0, 8 * (int)block_span(cover.left, cover.right), 24};
    for (uint32_t i = 0; i < COUNT; i++) {
        View view = follow_view_at(velocity, first, i);
        Rect pixels;
        assert_int_equal(view.x * 8 + view.offset_x, first.x * 8 - 2 * (int64_t)i);
        assert_true(view_box_pixels(&view, outlines[i].box, &pixels));
        assert_true(pixels.x >= 0 && pixels.x + pixels.width <= view.width);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_recording_shows_what_the_window_would),
        FIXTURE_TEST(an_exporter_cannot_read_past_the_end),
        cmocka_unit_test(a_followed_view_is_steady_though_the_box_wobbles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
