unit_tests += tests/unit/hashlife-test
tests_unit_hashlife_test_SOURCES = tests/unit/hashlife-test.c
tests_unit_hashlife_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_hashlife_test_LDADD = plugins/common/libcommon.a $(UNIT_LIBS)

script_tests += tests/cli/hashlife.sh
