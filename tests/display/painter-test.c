/* Paints random frames and scenes on the server in $DISPLAY, by every path that it allows, and
 * reads the window back. tests/window/servers.sh runs this on each kind of server. */
#include "support/fixture.h"

#include "x11/area.h"
#include "x11/colors.h"
#include "x11/painter.h"
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 420, HEIGHT = 300, WIDE = 3840, ROUNDS = 60, SHAPES = 40, DATA_SIZE = 256 };

typedef struct Rig {
    Server server;
    Fonts *fonts;
    uint64_t seed;
} Rig;

static void give_up(Display *display, void *user)
{
    (void)display;
    (void)user;
    abort();
}

/* The product ignores X errors, but correct drawing causes none. */
static int reject_error(Display *display, XErrorEvent *error)
{
    (void)display;
    print_error("X error %d in request %d\n", error->error_code, error->request_code);
    abort();
}

static int setup(void **state)
{
    Rig *rig = *state = calloc(1, sizeof *rig);
    Task task = {0};
    assert_non_null(rig);
    assert_int_equal(server_open(&rig->server, NULL, give_up, NULL, &task), XG_OK);
    if (rig->server.local)
        XSetErrorHandler(reject_error);
    rig->fonts = fonts_open(&rig->server, "sans-10");
    assert_non_null(rig->fonts);
    rig->seed = 1;
    return 0;
}

static int teardown(void **state)
{
    Rig *rig = *state;
    fonts_close(rig->fonts);
    server_close(&rig->server);
    free(rig);
    return 0;
}

static int below(Rig *rig, int limit)
{
    return (int)random_below(&rig->seed, (uint64_t)limit);
}

static void open_painter(Rig *rig, Painter *painter, int width, int height, bool shared_memory)
{
    Display *display = rig->server.display;
    const Window window = XCreateSimpleWindow(display, rig->server.root, 0, 0, (unsigned)width,
                                              (unsigned)height, 0, 0, 0);
    XMapWindow(display, window);
    painter_open(painter, &rig->server, window, rig->fonts, shared_memory);
    painter_resize(painter, width, height);
}

static void close_painter(Painter *painter)
{
    XDestroyWindow(painter->server->display, painter->window);
    painter_close(painter);
}

static XImage *read_back(const Painter *painter, Drawable drawable)
{
    XImage *image =
        XGetImage(painter->server->display, drawable, 0, 0, (unsigned)painter->size.width,
                  (unsigned)painter->size.height, AllPlanes, ZPixmap);
    assert_non_null(image);
    return image;
}

static void show(Painter *painter, const Scene *scene)
{
    assert_true(cells_aim(&painter->cells, scene->frame, scene->frame_serial));
    while (!cells_complete(&painter->cells))
        cells_send(&painter->cells, 1);
    assert_true(painter_show(painter, scene));
}

static void expect_frame(const Painter *painter, Drawable drawable, const Frame *frame)
{
    unsigned long values[256] = {0};
    for (unsigned ink = 0; ink < frame->palette.count; ink++)
        values[ink] = colors_pixel(painter->server, frame->palette.colors[ink]);
    XImage *image = read_back(painter, drawable);
    uint8_t row[WIDE];
    for (int y = 0; y < frame->view.height; y++) {
        frame_pixel_row(frame, y, row);
        for (int x = 0; x < frame->view.width; x++)
            if (XGetPixel(image, x, y) != values[row[x]])
                fail_msg("pixel %d,%d at scale %d is not ink %d", x, y, frame->view.scale, row[x]);
    }
    XDestroyImage(image);
}

static void set_view(Frame *frame, View view)
{
    frame->view = view;
    frame->columns = (view.offset_x + view.width + view.scale - 1) / view.scale;
    frame->rows = (view.offset_y + view.height + view.scale - 1) / view.scale;
}

static Frame new_frame(Rig *rig, int width, int height)
{
    Frame frame = {.blocks = calloc((size_t)width + 1, (size_t)height + 1), .palette.count = 40};
    assert_non_null(frame.blocks);
    for (unsigned ink = 0; ink < frame.palette.count; ink++)
        frame.palette.colors[ink] = (XgColor)below(rig, 1 << 24);
    set_view(&frame, (View){.scale = 1, .width = width, .height = height});
    return frame;
}

/* From a few blocks to all, in from two inks to many, so that each encoding gets its turn. */
static void change_frame(Rig *rig, Frame *frame)
{
    static const int scales[] = {1, 1, 1, 2, 3, 7, 11, 33, 64}, ink_counts[] = {2, 2, 3, 5, 40};
    View view = frame->view;
    if (below(rig, 4) == 0)
        view.scale = scales[below(rig, sizeof scales / sizeof *scales)];
    if (view.scale != frame->view.scale || below(rig, 3) == 0) {
        view.x += below(rig, 21) - 10;
        view.y += below(rig, 21) - 10;
        view.offset_x = below(rig, view.scale);
        view.offset_y = below(rig, view.scale);
    }
    set_view(frame, view);
    if (view.scale < 3 || below(rig, 4) == 0)
        frame->grid_lines = view.scale >= 3 && !frame->grid_lines;
    if (below(rig, 20) == 0)
        frame->palette.colors[below(rig, 2)] ^= 0x808080;
    const int size = frame->columns * frame->rows, inks = ink_counts[below(rig, 5)];
    const int spread = inks == 2 && below(rig, 2) ? 12 : 1;
    const bool all = below(rig, 2);
    for (int i = 0, count = all ? size : below(rig, 30); i < count; i++)
        frame->blocks[all ? i : below(rig, size)] = (uint8_t)(below(rig, inks) * spread);
}

static void paint_random_frames(Rig *rig, bool shared_memory)
{
    Painter painter;
    open_painter(rig, &painter, WIDTH, HEIGHT, shared_memory);
    colors_forget(rig->server.colors);
    Frame frame = new_frame(rig, WIDTH, HEIGHT);
    Shape cells = {.kind = SHAPE_CELLS, .box = painter.size, .clip = painter.size};
    Scene scene = {.shapes = &cells, .count = 1, .frame = &frame};
    for (int round = 0; round < ROUNDS; round++) {
        change_frame(rig, &frame);
        scene.frame_serial++;
        if (below(rig, 4) == 0) { /* a frame that is abandoned after one band */
            assert_true(cells_aim(&painter.cells, &frame, scene.frame_serial));
            cells_send(&painter.cells, 1);
            assert_true(painter_show(&painter, &scene));
            XSync(rig->server.display, False);
            continue;
        }
        show(&painter, &scene);
        expect_frame(&painter, painter.window, &frame);
    }
    close_painter(&painter);
    free(frame.blocks);
}

static void every_path_paints_the_frame(void **state)
{
    Rig *rig = *state;
    paint_random_frames(rig, true);
    rig->server.render = false;
    paint_random_frames(rig, false);
    rig->server.local = false;
    paint_random_frames(rig, false);
}

static void cell_edges_are_exact_at_every_scale_across_4k(void **state)
{
    Rig *rig = *state;
    Painter painter;
    open_painter(rig, &painter, WIDE, 3, false);
    Frame frame = new_frame(rig, WIDE, 3);
    Shape cells = {.kind = SHAPE_CELLS, .box = painter.size, .clip = painter.size};
    for (int scale = 1; scale <= VIEW_MAX_SCALE; scale++) {
        set_view(&frame, (View){.scale = scale, .offset_y = scale - 1, .width = WIDE, .height = 3});
        for (int i = 0; i < frame.columns * frame.rows; i++)
            frame.blocks[i] = (uint8_t)((i % frame.columns + i / frame.columns) % 2);
        show(
            &painter,
            &(Scene){.shapes = &cells, .count = 1, .frame = &frame, .frame_serial = (size_t)scale});
        expect_frame(&painter, painter.back, &frame);
    }
    close_painter(&painter);
    free(frame.blocks);
}

static Shape random_shape(Rig *rig, char *data, size_t offset)
{
    Shape shape = {
        .kind = (ShapeKind)below(rig, SHAPE_CELLS),
        .box = {below(rig, WIDTH) - 30, below(rig, HEIGHT) - 30, below(rig, 150) + 1,
                below(rig, 150) + 1},
        .clip = {below(rig, 60), below(rig, 60), WIDTH - below(rig, 90), HEIGHT - below(rig, 90)},
        .color = (XgColor)below(rig, 8) * 0x1f0b25,
        .radius = below(rig, 2) * below(rig, 12),
        .thickness = below(rig, 3) + 1,
        .font = (FontStyle)below(rig, FONT_STYLES),
        .data = offset,
    };
    const Metrics *metrics = fonts_metrics(rig->fonts);
    if (shape.kind == SHAPE_TEXT) {
        shape.size = (size_t)snprintf(data + offset, DATA_SIZE, "jÜ… \xff %d", below(rig, 1000));
        shape.box.width = metrics->text_width(metrics->user, shape.font, data + offset, shape.size);
        shape.box.height = metrics->ascent + metrics->descent;
    } else if (shape.kind == SHAPE_IMAGE) {
        shape.box.width = shape.box.height = 15;
        for (; shape.size < 15 * 15; shape.size++)
            data[offset + shape.size] = (char)below(rig, 2);
    } else if (shape.kind == SHAPE_LINES || shape.kind == SHAPE_POLYGON) {
        for (; shape.size < 3 * sizeof(ScenePoint); shape.size += sizeof(ScenePoint)) {
            const ScenePoint point = {(int16_t)(shape.box.x + below(rig, shape.box.width)),
                                      (int16_t)(shape.box.y + below(rig, shape.box.height))};
            memcpy(data + offset + shape.size, &point, sizeof point);
        }
    }
    return shape;
}

static void expect_same_as_fresh(Rig *rig, Painter *painter, const Scene *scene)
{
    XImage *patched = read_back(painter, painter->window);
    fonts_leave_target(rig->fonts);
    Painter fresh;
    open_painter(rig, &fresh, WIDTH, HEIGHT, false);
    show(&fresh, scene);
    XImage *expected = read_back(&fresh, fresh.window);
    close_painter(&fresh);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (XGetPixel(patched, i % WIDTH, i / WIDTH) != XGetPixel(expected, i % WIDTH, i / WIDTH))
            fail_msg("pixel %d,%d is stale", i % WIDTH, i / WIDTH);
    XDestroyImage(patched);
    XDestroyImage(expected);
}

static void drawing_the_damage_equals_drawing_everything(void **state)
{
    Rig *rig = *state;
    Painter painter;
    open_painter(rig, &painter, WIDTH, HEIGHT, false);
    Frame frame = new_frame(rig, WIDTH - 100, HEIGHT);
    frame.palette.count = 2;
    _Alignas(ScenePoint) char data[SHAPES * DATA_SIZE];
    Shape shapes[SHAPES] = {
        {.kind = SHAPE_FILL, .box = painter.size, .clip = painter.size},
        {.kind = SHAPE_CELLS, .box = {20, 0, WIDTH - 100, HEIGHT}, .clip = painter.size}};
    for (size_t i = 2; i < SHAPES; i++)
        shapes[i] = random_shape(rig, data, i * DATA_SIZE);
    Scene scene = {.shapes = shapes, .data = data, .frame = &frame};
    for (int round = 0; round < ROUNDS; round++) {
        const int a = 2 + below(rig, SHAPES - 2), b = 2 + below(rig, SHAPES - 2);
        const Shape replacement = random_shape(rig, data, shapes[a].data);
        const int other = below(rig, 2) ? a : b;
        shapes[a] = shapes[other];
        shapes[other] = replacement;
        scene.count = (size_t)(SHAPES - below(rig, 3));
        for (int i = below(rig, 2) * 200; i > 0; i--)
            frame.blocks[below(rig, frame.columns * frame.rows)] ^= 1;
        scene.frame_serial++;
        show(&painter, &scene);
        expect_same_as_fresh(rig, &painter, &scene);
    }
    const unsigned long requests = NextRequest(rig->server.display);
    show(&painter, &scene);
    assert_int_equal(NextRequest(rig->server.display), requests);
    close_painter(&painter);
    free(frame.blocks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_path_paints_the_frame, setup, teardown),
        cmocka_unit_test_setup_teardown(cell_edges_are_exact_at_every_scale_across_4k, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(drawing_the_damage_equals_drawing_everything, setup,
                                        teardown),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fonts_finish();
    return failures;
}
