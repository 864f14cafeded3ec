/* Replays the seeds, and every input that has ever made the fuzzer stop. */
#include "fuzz/targets.h"
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_INPUT = 1 << 16, SECONDS = 600 };

static void replay(const Fixture *fixture, const char *target, const char *path)
{
    uint8_t data[LARGEST_INPUT];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(data, 1, sizeof data, file);
    assert_true(feof(file));
    fclose(file);
    const Fuzzer fuzzer = {fixture->host, fixture->store, fixture->folder, SECONDS};
    const char *broken = fuzz_input(&fuzzer, target, data, size);
    if (broken)
        fail_msg("%s: %s", path, broken);
}

static void kept_inputs_break_no_promise(void **state)
{
    Strings targets = {0};
    assert_true(path_list(FUZZ_INPUTS, "", &targets));
    assert_true(targets.count > 0);
    for (size_t i = 0; i < targets.count; i++) {
        Strings inputs = {0};
        assert_true(path_list(targets.items[i], "", &inputs));
        assert_true(inputs.count > 0);
        for (size_t j = 0; j < inputs.count; j++)
            replay(*state, strrchr(targets.items[i], '/') + 1, inputs.items[j]);
        strings_free(&inputs);
    }
    strings_free(&targets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(kept_inputs_break_no_promise)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
