unit_tests += tests/unit/rule-test
tests_unit_rule_test_SOURCES = tests/unit/rule-test.c
tests_unit_rule_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_rule_test_LDADD = $(UNIT_LIBS)

unit_tests += tests/unit/grid-test
tests_unit_grid_test_SOURCES = tests/unit/grid-test.c
tests_unit_grid_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_grid_test_LDADD = $(UNIT_LIBS)

unit_tests += tests/unit/ruletable-test
tests_unit_ruletable_test_SOURCES = tests/unit/ruletable-test.c
tests_unit_ruletable_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_ruletable_test_LDADD = $(UNIT_LIBS)

unit_tests += tests/unit/hashset-test
tests_unit_hashset_test_SOURCES = tests/unit/hashset-test.c plugins/engines/hashset/patches.c
tests_unit_hashset_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_hashset_test_LDADD = $(UNIT_LIBS)

script_tests += tests/cli/check-plugin.sh tests/cli/plugin-kit.sh tests/cli/rules.sh

EXTRA_DIST += \
	tests/abi/1/xglider/engine.h \
	tests/abi/1/xglider/exporter.h \
	tests/abi/1/xglider/format.h \
	tests/abi/1/xglider/host.h \
	tests/abi/1/xglider/plugin.h \
	tests/abi/1/xglider/rule.h
