/* Works a Session as the window's event loop would. The test's folder is the working directory. */
#ifndef TESTS_SESSION_DRIVER_H
#define TESTS_SESSION_DRIVER_H

#include "commands/session.h"
#include "support/fixture.h"

#define GLIDER "x = 3, y = 3\nbo$2bo$3o!\n"
#define CONFIG_FILE ".config/xglider/xglider.conf"

typedef struct Driver {
    Fixture *fixture;
    SessionOptions options; /* seed 1 unless the test says otherwise */
    Session *session;
    const SessionState *state;
    double give_up;
} Driver;

/* For cmocka: `*state` becomes a Driver whose session is not yet open. */
int driver_setup(void **state);
int driver_teardown(void **state);
#define DRIVER_TEST(test) cmocka_unit_test_setup_teardown(test, driver_setup, driver_teardown)

/* Opens the session on a pattern's text, or a soup for NULL, in a view of 640x480. */
void driver_open(Driver *driver, const char *pattern);
void driver_close(Driver *driver);

/* One turn of the loop: takes a frame, sleeps until the session wants a call, and updates. It fails
 * the test if the session would sleep for ever, so a lost wake-up does not go unnoticed. */
void driver_turn(Driver *driver);
#define AWAIT(driver, condition)                                                                   \
    for ((driver)->give_up = clock_now() + 60; !(condition);)                                      \
    driver_turn(driver)
void driver_settle(Driver *driver);

/* These run a command to its end. The second expects an error that contains `part`. */
void perform(Driver *driver, const char *command, const char *argument);
void assert_refused(Driver *driver, const char *command, const char *argument, const char *part);
void click(Driver *driver, int64_t x, int64_t y);

uint64_t generation_of(const Driver *driver);
uint64_t population_of(const Driver *driver);
/* The present pattern in the fixture's store, where it can be compared. The caller releases it. */
Pattern *copy_present(Driver *driver);
void assert_present(Driver *driver, const Pattern *expected);
/* That the present is what the naive stepper makes of `start`. */
void assert_follows_from(Driver *driver, const Pattern *start);
/* The live cells as "LEFT,TOP ROW/ROW", with a dot for a dead cell and a digit for a state. */
void assert_cells(const Driver *driver, const char *expected);
void assert_contains(const char *text, const char *part);

#endif
