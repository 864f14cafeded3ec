ownfile_sources = plugins/rules/ownfile.c plugins/rules/ownfile.h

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

plugin_PROGRAMS += plugins/ruletable.so
plugins_ruletable_so_SOURCES = \
	plugins/rules/ruletable/grow.c \
	plugins/rules/ruletable/intern.c plugins/rules/ruletable/intern.h \
	plugins/rules/ruletable/lookup.h \
	plugins/rules/ruletable/ruletable.c \
	plugins/rules/ruletable/scanner.c plugins/rules/ruletable/scanner.h \
	plugins/rules/ruletable/table.c \
	plugins/rules/ruletable/transitions.c plugins/rules/ruletable/transitions.h \
	plugins/rules/ruletable/tree.c
plugins_ruletable_so_LDFLAGS = $(AS_PLUGIN)

plugin_PROGRAMS += plugins/jvn.so
plugins_jvn_so_SOURCES = \
	plugins/rules/jvn/automata.c plugins/rules/jvn/automata.h \
	plugins/rules/jvn/jvn.c \
	$(ownfile_sources)
plugins_jvn_so_LDFLAGS = $(AS_PLUGIN)
