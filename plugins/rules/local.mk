libcore_a_SOURCES += \
	core/model/grid.c core/model/grid.h \
	core/model/probe.c core/model/probe.h \
	core/model/rule.c core/model/rule.h

twostate_sources = \
	plugins/rules/counts.c \
	plugins/rules/map.c \
	plugins/rules/twostate.c plugins/rules/twostate.h

plugin_PROGRAMS += plugins/lifelike.so
plugins_lifelike_so_SOURCES = plugins/rules/lifelike.c $(twostate_sources)
plugins_lifelike_so_LDFLAGS = $(AS_PLUGIN)

plugin_PROGRAMS += plugins/generations.so
plugins_generations_so_SOURCES = plugins/rules/generations.c $(twostate_sources)
plugins_generations_so_LDFLAGS = $(AS_PLUGIN)
