libcore_a_SOURCES += \
	core/host/input.c core/host/input.h \
	core/host/text.c core/host/text.h \
	core/model/load.c core/model/load.h \
	core/model/recognize.c core/model/recognize.h \
	core/model/unwrap.c core/model/unwrap.h

unit_tests += tests/unit/reading-test
tests_unit_reading_test_SOURCES = tests/unit/reading-test.c
tests_unit_reading_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_reading_test_LDADD = $(UNIT_LIBS)

unit_tests += tests/unit/formats-test
tests_unit_formats_test_SOURCES = tests/unit/formats-test.c
tests_unit_formats_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_formats_test_LDADD = $(UNIT_LIBS)

script_tests += tests/cli/awkward.sh tests/cli/collection.sh tests/cli/limits.sh tests/cli/saving.sh
EXTRA_DIST += tests/bench/reading.bench.sh
EXTRA_DIST += docs/formats.md
