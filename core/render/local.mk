libcore_a_SOURCES += \
	core/render/ages.c core/render/ages.h \
	core/render/frame.c core/render/frame.h \
	core/render/inks.c core/render/inks.h \
	core/render/paint.c core/render/paint.h \
	core/render/view.c core/render/view.h
