libcore_a_SOURCES += \
	core/host/array.h \
	core/host/config.c core/host/config.h \
	core/host/config_keys.c core/host/config_keys.h \
	core/host/config_text.c core/host/config_text.h \
	core/host/destination.c core/host/destination.h \
	core/host/host.c core/host/host.h \
	core/host/input.c core/host/input.h \
	core/host/library.c core/host/library.h \
	core/host/machine.c core/host/machine.h \
	core/host/output.c core/host/output.h \
	core/host/paths.c core/host/paths.h \
	core/host/plugin.c core/host/plugin.h \
	core/host/settings.c core/host/settings.h \
	core/host/task.c core/host/task.h \
	core/host/text.c core/host/text.h \
	core/host/words.c core/host/words.h

# The default config as a C string, less its comments.
built_in_config = $(srcdir)/conf/xglider.conf $(srcdir)/conf/themes/light.conf
default-config.inc: $(built_in_config)
	$(AM_V_GEN)sed -e '/^#/d' -e '/^$$/d' -e 's/; #.*/;/' -e 's/["\\]/\\&/g' -e 's/.*/"&\\n"/' \
		$(built_in_config) >$@
core/host/libcore_a-config.$(OBJEXT): default-config.inc
CLEANFILES += default-config.inc
