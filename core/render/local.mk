libcore_a_SOURCES += \
	core/render/ages.c \
	core/render/ages.h \
	core/render/caption.c \
	core/render/caption.h \
	core/render/course.c \
	core/render/course.h \
	core/render/export.c \
	core/render/export.h \
	core/render/font.c \
	core/render/font.h \
	core/render/frame.c \
	core/render/frame.h \
	core/render/inks.c \
	core/render/inks.h \
	core/render/layout.c \
	core/render/layout.h \
	core/render/paint.c \
	core/render/paint.h \
	core/render/picture.c \
	core/render/picture.h \
	core/render/reel.c \
	core/render/reel.h \
	core/render/series.c \
	core/render/series.h \
	core/render/survey.c \
	core/render/view.c \
	core/render/view.h
