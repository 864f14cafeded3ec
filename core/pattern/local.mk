libcore_a_SOURCES += \
	core/pattern/grid.c core/pattern/grid.h \
	core/pattern/pattern.c core/pattern/pattern.h \
	core/pattern/probe.c core/pattern/probe.h \
	core/pattern/rule.c core/pattern/rule.h \
	core/pattern/services.c core/pattern/services.h
