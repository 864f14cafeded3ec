unit_tests += tests/unit/number-test tests/unit/tree-test
tests_unit_number_test_SOURCES = tests/unit/number-test.c
tests_unit_number_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_number_test_LDADD = $(UNIT_LIBS)
tests_unit_tree_test_SOURCES = tests/unit/tree-test.c
tests_unit_tree_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_tree_test_LDADD = $(UNIT_LIBS)

script_tests += \
	tests/cli/auto.sh \
	tests/cli/config.sh \
	tests/cli/identify.sh \
	tests/cli/loading-plugins.sh \
	tests/cli/manuals.sh \
	tests/cli/options.sh \
	tests/cli/output.sh

EXTRA_DIST += tests/package/installed.sh
