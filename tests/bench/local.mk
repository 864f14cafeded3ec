# make bench [ONLY=regex] [RUNS=n]: see run.sh. A section that needs a program of its own adds it
# to bench_programs.
bench_programs += tests/bench/ceiling tests/bench/preview tests/bench/session tests/bench/stopwatch
EXTRA_PROGRAMS += tests/bench/ceiling tests/bench/preview tests/bench/session tests/bench/stopwatch
CLEANFILES += $(bench_programs)

tests_bench_ceiling_SOURCES = tests/bench/ceiling.c
tests_bench_ceiling_LDADD = $(bitboard_kernels) plugins/common/libcommon.a
tests_bench_preview_SOURCES = tests/bench/preview.c
tests_bench_preview_CPPFLAGS = $(CORE_CPPFLAGS)
tests_bench_preview_LDADD = $(CORE_LIBS)
tests_bench_session_SOURCES = tests/bench/session.c
tests_bench_session_CPPFLAGS = $(CORE_CPPFLAGS)
tests_bench_session_LDADD = $(CORE_LIBS)
tests_bench_stopwatch_SOURCES = tests/bench/stopwatch.c

EXTRA_DIST += \
	tests/bench/bench.sh \
	tests/bench/each.bench.sh \
	tests/bench/engines.bench.sh \
	tests/bench/families.bench.sh \
	tests/bench/history.bench.sh \
	tests/bench/identify.bench.sh \
	tests/bench/larger.bench.sh \
	tests/bench/machines.bench.sh \
	tests/bench/pictures.bench.sh \
	tests/bench/preview.bench.sh \
	tests/bench/reading.bench.sh \
	tests/bench/run.sh \
	tests/bench/scaling.bench.sh \
	tests/bench/start-up.bench.sh \
	tests/bench/search.bench.sh \
	tests/bench/states.bench.sh \
	tests/bench/window.bench.sh

.PHONY: bench
bench: all $(bench_programs)
	@XG_BUILD='$(abs_builddir)' bash $(srcdir)/tests/bench/run.sh
