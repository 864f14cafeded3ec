#include "session/driver.h"

#include "tree/builder.h"
#include "tree/walk.h"
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int driver_setup(void **state)
{
    void *fixture = NULL;
    Driver *driver = fixture_setup(&fixture) == 0 ? calloc(1, sizeof *driver) : NULL;
    if (!driver)
        return -1;
    driver->fixture = fixture;
    driver->options.has_seed = true;
    driver->options.seed = 1;
    mpz_init(driver->options.generations);
    *state = driver;
    return chdir(driver->fixture->folder);
}

int driver_teardown(void **state)
{
    Driver *driver = *state;
    void *fixture = driver->fixture;
    driver_close(driver);
    mpz_clear(driver->options.generations);
    free(driver);
    return chdir("/") | fixture_teardown(&fixture);
}

void driver_open(Driver *driver, const char *pattern)
{
    if (pattern) {
        write_file("start.rle", pattern);
        driver->options.pattern = "start.rle";
    }
    assert_ok(driver->fixture,
              session_open(&driver->options, &driver->fixture->task, &driver->session));
    driver->state = session_state(driver->session);
    session_resize(driver->session, 640, 480);
    driver_settle(driver);
}

void driver_close(Driver *driver)
{
    session_close(driver->session);
    driver->session = NULL;
}

void driver_turn(Driver *driver)
{
    uint64_t serial = 0;
    assert_non_null(session_frame(driver->session, &serial));
    double deadline = session_deadline(driver->session);
    double until = deadline > 0 ? fmin(deadline, driver->give_up) : driver->give_up;
    struct pollfd wait = {.fd = session_descriptor(driver->session), .events = POLLIN};
    poll(&wait, 1, (int)ceil(fmax(0, until - clock_now()) * 1000));
    if (clock_now() >= driver->give_up)
        fail_msg("gave up waiting at %s: %s", session_summary(driver->session),
                 driver->state->message);
    session_update(driver->session);
}

void driver_settle(Driver *driver)
{
    AWAIT(driver, !session_busy(driver->session));
}

void perform(Driver *driver, const char *command, const char *argument)
{
    bool accepted = session_run(driver->session, command, argument);
    driver_settle(driver);
    if (!accepted || (driver->state->message_is_error && !driver->state->message_is_warning))
        fail_msg("%s: %s", command, driver->state->message);
}

void assert_refused(Driver *driver, const char *command, const char *argument, const char *part)
{
    session_run(driver->session, command, argument);
    driver_settle(driver);
    assert_contains(driver->state->message, part);
    assert_true(driver->state->message_is_error);
}

void click(Driver *driver, int64_t x, int64_t y)
{
    assert_true(session_stroke_begin(driver->session, (XgPoint){x, y}));
    session_stroke_end(driver->session);
}

uint64_t generation_of(const Driver *driver)
{
    return mpz_get_ui(driver->state->pattern->generation);
}

uint64_t population_of(const Driver *driver)
{
    return mpz_get_ui(driver->state->pattern->population);
}

static XgStatus copy_run(void *builder, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    return builder_put_run(builder, x, y, length, state);
}

Pattern *copy_present(Driver *driver)
{
    Fixture *fixture = driver->fixture;
    const Pattern *present = driver->state->pattern;
    XgBuilder *builder = builder_new(fixture->store, &fixture->task);
    assert_non_null(builder);
    assert_ok(fixture, tree_each_run(present->root, &fixture->task, copy_run, builder));
    Draft draft = {.store = fixture->store,
                   .root = builder_take_root(builder),
                   .rule = present->rule,
                   .generation = present->generation};
    Pattern *copy = NULL;
    assert_ok(fixture, pattern_new(&draft, &fixture->task, &copy));
    builder_free(builder);
    return copy;
}

void assert_present(Driver *driver, const Pattern *expected)
{
    Pattern *present = copy_present(driver);
    assert_same_pattern(present, expected);
    pattern_release(present);
}

void assert_follows_from(Driver *driver, const Pattern *start)
{
    Pattern *expected =
        naive_run(driver->fixture, start, generation_of(driver) - mpz_get_ui(start->generation));
    assert_present(driver, expected);
    pattern_release(expected);
}

void assert_cells(const Driver *driver, const char *expected)
{
    const Pattern *pattern = driver->state->pattern;
    char text[512];
    XgBox box;
    assert_true(extent_to_box(&pattern->extent, 0, &box));
    size_t size = (size_t)sprintf(text, "%" PRId64 ",%" PRId64, box.left, box.top);
    for (int64_t y = box.top; y <= box.bottom && size < sizeof text - 2; y++) {
        text[size++] = y == box.top ? ' ' : '/';
        for (int64_t x = box.left; x <= box.right && size < sizeof text - 2; x++)
            text[size++] = ".123456789"[tree_cell(pattern->root, x, y) % 10];
    }
    text[size] = '\0';
    assert_string_equal(text, expected);
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("expected \"%s\" in \"%s\"", part, text ? text : "(null)");
}
