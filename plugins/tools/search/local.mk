search_kernel_sources = plugins/tools/search/kernel.c plugins/tools/search/kernel.h
search_kernels = plugins/tools/search/libportable.a
plugins_tools_search_libportable_a_SOURCES = $(search_kernel_sources)
if X86_64
search_kernels += plugins/tools/search/libavx2.a
plugins_tools_search_libavx2_a_SOURCES = $(search_kernel_sources)
plugins_tools_search_libavx2_a_CFLAGS = $(AVX2_CFLAGS)
endif

# The tests link this too.
if SEARCH
noinst_LIBRARIES += plugins/tools/search/libsearch.a $(search_kernels)
endif
plugins_tools_search_libsearch_a_SOURCES = \
	plugins/tools/search/haul.c plugins/tools/search/haul.h \
	plugins/tools/search/log.h \
	plugins/tools/search/log_read.c \
	plugins/tools/search/log_write.c \
	plugins/tools/search/plane.c plugins/tools/search/plane.h \
	plugins/tools/search/search.c plugins/tools/search/search.h \
	plugins/tools/search/settle.c plugins/tools/search/settle.h \
	plugins/tools/search/soups.c plugins/tools/search/soups.h
plugins_tools_search_libsearch_a_CPPFLAGS = $(AM_CPPFLAGS) $(NETTLE_CFLAGS)
search_libraries = plugins/tools/search/libsearch.a $(search_kernels) $(census_libraries) \
	plugins/common/libcommon.a

if SEARCH
plugin_PROGRAMS += plugins/search.so
endif
plugins_search_so_SOURCES = \
	plugins/tools/search/plugin.c \
	plugins/tools/search/request.c plugins/tools/search/request.h \
	plugins/tools/search/table.c plugins/tools/search/table.h
plugins_search_so_LDFLAGS = $(AS_PLUGIN)
plugins_search_so_LDADD = $(search_libraries) $(NETTLE_LIBS) -lm

searchdir = $(pkgdatadir)/search
dist_search_SCRIPTS = conf/search/parallel.sh conf/search/slurm.sh
