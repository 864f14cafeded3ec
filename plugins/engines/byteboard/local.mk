# The loops over rows, once for each instruction set.
byteboard_loop_sources = \
	plugins/engines/byteboard/bytes.h \
	plugins/engines/byteboard/lookups.c \
	plugins/engines/byteboard/lookups.h \
	plugins/engines/byteboard/rows.c \
	plugins/engines/byteboard/rows.h

byteboard_loops = plugins/engines/byteboard/libportable.a
plugins_engines_byteboard_libportable_a_SOURCES = $(byteboard_loop_sources)
if X86_64
byteboard_loops += plugins/engines/byteboard/libavx2.a plugins/engines/byteboard/libavx512.a
plugins_engines_byteboard_libavx2_a_SOURCES = $(byteboard_loop_sources)
plugins_engines_byteboard_libavx2_a_CFLAGS = $(AVX2_CFLAGS)
plugins_engines_byteboard_libavx512_a_SOURCES = $(byteboard_loop_sources)
plugins_engines_byteboard_libavx512_a_CFLAGS = $(AVX512_CFLAGS)
endif
noinst_LIBRARIES += $(byteboard_loops)

plugin_PROGRAMS += plugins/byteboard.so
plugins_byteboard_so_SOURCES = \
	plugins/engines/byteboard/advance.c \
	plugins/engines/byteboard/board.h \
	plugins/engines/byteboard/byteboard.c \
	plugins/engines/byteboard/cache.c \
	plugins/engines/byteboard/cache.h \
	plugins/engines/byteboard/forms.c \
	plugins/engines/byteboard/forms.h \
	plugins/engines/byteboard/pass.c \
	plugins/engines/byteboard/seams.c \
	plugins/engines/byteboard/sums.c \
	plugins/engines/byteboard/sums.h \
	plugins/engines/byteboard/table.c \
	plugins/engines/byteboard/table.h \
	plugins/engines/byteboard/tiles.c \
	plugins/engines/byteboard/tiles.h \
	plugins/engines/byteboard/transfer.c \
	plugins/engines/byteboard/view.c \
	plugins/engines/byteboard/wake.c
plugins_byteboard_so_LDADD = $(byteboard_loops) plugins/common/libcommon.a
plugins_byteboard_so_LDFLAGS = $(AS_PLUGIN)
