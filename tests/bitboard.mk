unit_tests += tests/unit/bitboard-test tests/unit/circuit-test
script_tests += tests/cli/bitboard.sh

tests_unit_bitboard_test_SOURCES = tests/unit/bitboard-test.c
tests_unit_bitboard_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_bitboard_test_LDADD = plugins/common/libcommon.a $(UNIT_LIBS)

tests_unit_circuit_test_SOURCES = tests/unit/circuit-test.c
tests_unit_circuit_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_circuit_test_LDADD = plugins/common/libcommon.a $(UNIT_LIBS)
