if CMOCKA
check_LIBRARIES += libdriver.a
endif
libdriver_a_SOURCES = tests/session/driver.c tests/session/driver.h
libdriver_a_CPPFLAGS = $(UNIT_CPPFLAGS)

unit_tests += tests/session/building-test
tests_session_building_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_building_test_LDADD = libdriver.a $(UNIT_LIBS)

if SEARCH
unit_tests += tests/session/census-test
tests_session_census_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_census_test_LDADD = libdriver.a $(UNIT_LIBS)
endif

unit_tests += tests/session/editing-test
tests_session_editing_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_editing_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/files-test
tests_session_files_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_files_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/history-test
tests_session_history_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_history_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/previews-test
tests_session_previews_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_previews_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/recovery-test
tests_session_recovery_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_recovery_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/reload-test
tests_session_reload_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_reload_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/rules-test
tests_session_rules_test_CPPFLAGS = $(UNIT_CPPFLAGS) -DBUILD_TREE='"$(abs_builddir)"'
tests_session_rules_test_LDADD = libdriver.a $(UNIT_LIBS)
EXTRA_tests_session_rules_test_DEPENDENCIES = tests/plugins/wildfire.so

check_PROGRAMS += tests/plugins/wildfire.so
tests_plugins_wildfire_so_SOURCES = plugins/examples/wildfire.c
tests_plugins_wildfire_so_LDFLAGS = $(AS_PLUGIN)

unit_tests += tests/session/tools-test
tests_session_tools_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_tools_test_LDADD = libdriver.a $(UNIT_LIBS)

unit_tests += tests/session/running-test
tests_session_running_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_running_test_LDADD = libdriver.a $(UNIT_LIBS)

check_PROGRAMS += tests/plugins/drift-east.so tests/plugins/drift-south.so
tests_plugins_drift_east_so_SOURCES = tests/plugins/drift.c
tests_plugins_drift_east_so_LDFLAGS = $(AS_PLUGIN)
tests_plugins_drift_south_so_SOURCES = tests/plugins/drift.c
tests_plugins_drift_south_so_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE=XG_CELL_N
tests_plugins_drift_south_so_LDFLAGS = $(AS_PLUGIN)

check_PROGRAMS += tests/plugins/rainbow-example.so
tests_plugins_rainbow_example_so_SOURCES = plugins/examples/rainbow.c
tests_plugins_rainbow_example_so_CPPFLAGS = $(AM_CPPFLAGS)
tests_plugins_rainbow_example_so_LDFLAGS = $(AS_PLUGIN)

unit_tests += tests/session/graph-test
tests_session_graph_test_CPPFLAGS = $(UNIT_CPPFLAGS)
tests_session_graph_test_LDADD = libdriver.a $(UNIT_LIBS)
