unit_tests += tests/unit/kit-test tests/unit/screen-test
tests_unit_kit_test_SOURCES = tests/unit/kit-test.c tests/support/type.h
tests_unit_kit_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_kit_test_LDADD = $(UNIT_LIBS)
tests_unit_screen_test_SOURCES = tests/unit/screen-test.c tests/support/type.h
tests_unit_screen_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_screen_test_LDADD = $(UNIT_LIBS)

EXTRA_DIST += tests/support/controls.sh docs/window.md docs/images/window.png
if WINDOW
script_tests += tests/window/controls.sh tests/window/editing.sh tests/window/panels.sh
endif
