# The kit for writing plugins. The examples are installed as source; tests build them.
examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = \
	plugins/examples/array.c \
	plugins/examples/axy.c \
	plugins/examples/critters.c \
	plugins/examples/cyclic.c \
	plugins/examples/myrule.c \
	plugins/examples/pbm.c \
	plugins/examples/peak.c \
	plugins/examples/rainbow.c \
	plugins/examples/vote.c \
	plugins/examples/wildfire.c

pkgconfig_DATA = xglider.pc
CLEANFILES += xglider.pc
EXTRA_DIST += plugins/examples/xglider.pc.in

# Made here rather than by configure, which leaves these folders unexpanded.
xglider.pc: $(srcdir)/plugins/examples/xglider.pc.in Makefile
	$(AM_V_GEN)sed -e 's|%prefix%|$(prefix)|' -e 's|%includedir%|$(includedir)|' \
		-e 's|%plugindir%|$(plugindir)|' -e 's|%examplesdir%|$(examplesdir)|' \
		-e 's|%version%|$(VERSION)|' $(srcdir)/plugins/examples/xglider.pc.in >$@.new
	$(AM_V_at)mv $@.new $@
