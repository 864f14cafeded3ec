unit_tests += tests/unit/export-test tests/unit/frame-test tests/unit/view-test

tests_unit_export_test_SOURCES = tests/unit/export-test.c
tests_unit_export_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_export_test_LDADD = $(UNIT_LIBS)

tests_unit_frame_test_SOURCES = tests/unit/frame-test.c
tests_unit_frame_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_frame_test_LDADD = $(UNIT_LIBS)

tests_unit_view_test_SOURCES = tests/unit/view-test.c
tests_unit_view_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_view_test_LDADD = $(UNIT_LIBS)

script_tests += tests/cli/pictures.sh
EXTRA_DIST += tests/bench/pictures.bench.sh
