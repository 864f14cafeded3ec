plugin_PROGRAMS += plugins/hashset.so
plugins_hashset_so_SOURCES = \
	plugins/engines/hashset/hashset.c \
	plugins/engines/hashset/patches.c plugins/engines/hashset/patches.h \
	plugins/engines/hashset/sieve.c plugins/engines/hashset/sieve.h \
	plugins/engines/hashset/sites.c plugins/engines/hashset/sites.h
plugins_hashset_so_LDFLAGS = $(AS_PLUGIN)
