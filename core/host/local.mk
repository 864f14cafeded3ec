libcore_a_SOURCES += \
	core/host/config.c core/host/config.h \
	core/host/config_hint.c core/host/config_hint.h \
	core/host/config_keys.c core/host/config_keys.h \
	core/host/config_text.c core/host/config_text.h \
	core/host/host.c core/host/host.h \
	core/host/plugin.c core/host/plugin.h \
	core/host/plugin_settings.c core/host/plugin_settings.h \
	core/host/shared_object.c core/host/shared_object.h

# The default config as a C string, less its comments.
built_in_config = $(srcdir)/conf/xglider.conf $(srcdir)/conf/themes/light.conf
default-config.inc: $(built_in_config)
	$(AM_V_GEN)sed -e '/^#/d' -e '/^$$/d' -e 's/; #.*/;/' -e 's/["\\]/\\&/g' -e 's/.*/"&\\n"/' \
		$(built_in_config) >$@
core/host/libcore_a-config.$(OBJEXT): default-config.inc
CLEANFILES += default-config.inc
