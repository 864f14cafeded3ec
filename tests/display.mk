EXTRA_DIST += tests/support/window.sh tests/support/link.sh tests/display/soak.sh \
	tests/bench/window.bench.sh

if WINDOW
check_PROGRAMS += tests/display/relay tests/display/probe
bench_programs += tests/display/relay tests/display/probe
tests_display_relay_LDADD = -lm
tests_display_probe_CPPFLAGS = $(CORE_CPPFLAGS) $(X11_CFLAGS)
tests_display_probe_LDADD = $(CORE_LIBS) $(X11_LIBS)

unit_tests += tests/unit/flow-test
tests_unit_flow_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_unit_flow_test_LDADD = libwindow.a $(UNIT_LIBS)

script_tests += \
	tests/window/clipboard.sh \
	tests/window/desktop.sh \
	tests/window/remote.sh \
	tests/window/rescue.sh \
	tests/window/servers.sh \
	tests/window/ssh.sh \
	tests/window/storm.sh

if CMOCKA
check_PROGRAMS += tests/display/painter-test
tests_display_painter_test_CPPFLAGS = $(UNIT_CPPFLAGS) $(WINDOW_CFLAGS)
tests_display_painter_test_LDADD = $(WINDOW_LIBS) $(UNIT_LIBS)
endif
endif

soak: all
	$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/display/soak.sh
.PHONY: soak
