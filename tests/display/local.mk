# Programs that the window tests and the benchmark use, and the soak test.
if WINDOW
check_PROGRAMS += tests/display/relay tests/display/probe
bench_programs += tests/display/relay tests/display/probe
tests_display_relay_LDADD = -lm
tests_display_probe_CPPFLAGS = $(CORE_CPPFLAGS) $(X11_CFLAGS)
tests_display_probe_LDADD = $(CORE_LIBS) $(X11_LIBS)

if CMOCKA
check_PROGRAMS += tests/display/painter-test
tests_display_painter_test_CPPFLAGS = $(UNIT_CPPFLAGS) $(WINDOW_CFLAGS)
tests_display_painter_test_LDADD = $(WINDOW_LIBS) $(UNIT_LIBS)
endif
endif

EXTRA_DIST += tests/display/soak.sh
soak: all
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/display/soak.sh
.PHONY: soak
