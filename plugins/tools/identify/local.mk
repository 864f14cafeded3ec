plugin_PROGRAMS += plugins/identify.so
plugins_identify_so_SOURCES = \
	plugins/tools/identify/cycle.c plugins/tools/identify/cycle.h \
	plugins/tools/identify/identify.c \
	plugins/tools/identify/speed.c plugins/tools/identify/speed.h
plugins_identify_so_LDFLAGS = $(AS_PLUGIN)
plugins_identify_so_LDADD = plugins/tools/common/libtools.a
