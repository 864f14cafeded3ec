fuzz_sources = tests/fuzz/targets.c tests/fuzz/targets.h

unit_tests += tests/fuzz/replay-test
tests_fuzz_replay_test_SOURCES = tests/fuzz/replay-test.c $(fuzz_sources)
tests_fuzz_replay_test_CPPFLAGS = $(UNIT_CPPFLAGS) -DFUZZ_INPUTS='"$(abs_srcdir)/tests/fuzz/inputs"'
tests_fuzz_replay_test_LDADD = $(UNIT_LIBS)

EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_sources)
tests_fuzz_fuzzer_CPPFLAGS = $(CORE_CPPFLAGS) -I$(srcdir)/tests
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = $(CORE_LIBS)

EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/words.dict tests/fuzz/inputs

fuzzed_plugins = plugins/apgcode.so plugins/life1.so plugins/macrocell.so plugins/mcell.so \
	plugins/plaintext.so plugins/rle.so plugins/generations.so plugins/lifelike.so \
	plugins/larger.so plugins/mcellgames.so plugins/ruletable.so plugins/xlife.so plugins/alternating.so \
	plugins/history.so plugins/jvn.so plugins/margolus.so
if SEARCH
fuzzed_plugins += plugins/search.so
endif
if ZIP
fuzzed_plugins += plugins/zip.so
endif
if EXPORTERS
fuzzed_plugins += plugins/image.so plugins/png.so
endif

FUZZ_CC = clang
FUZZ_SECONDS = 300
FUZZ_TARGETS =

# Every parser has to be instrumented, so this makes a second build, in fuzz/. It works from a
# copy of the sources, since configure refuses a source folder that has been built in.
.PHONY: fuzz fuzz-build fuzz-programs
fuzz-programs: tests/fuzz/fuzzer xglider-uninstalled $(fuzzed_plugins)

fuzz-build:
	$(MKDIR_P) fuzz
	$(MAKE) distdir distdir=fuzz/source
	cd fuzz && { test -f Makefile || source/configure --disable-window CC='$(FUZZ_CC)' \
		--enable-sanitizer=address,undefined CFLAGS='-O1 -g -fsanitize=fuzzer-no-link'; }
	$(MAKE) -C fuzz fuzz-programs

fuzz: fuzz-build
	$(srcdir)/tests/fuzz/run.sh fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)
