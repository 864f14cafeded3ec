plugin_PROGRAMS += plugins/trail.so
plugins_trail_so_SOURCES = plugins/tools/history/history.c
plugins_trail_so_LDFLAGS = $(AS_PLUGIN)
