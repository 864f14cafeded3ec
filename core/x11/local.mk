if WINDOW
noinst_LIBRARIES += libwindow.a
libwindow_a_CPPFLAGS = $(CORE_CPPFLAGS) $(WINDOW_CFLAGS)
libwindow_a_SOURCES = \
	core/x11/area.h \
	core/x11/blocks.c \
	core/x11/blocks.h \
	core/x11/canvas.c \
	core/x11/canvas.h \
	core/x11/cells.c \
	core/x11/cells.h \
	core/x11/colors.c \
	core/x11/colors.h \
	core/x11/damage.c \
	core/x11/damage.h \
	core/x11/drop.c \
	core/x11/drop.h \
	core/x11/events.c \
	core/x11/events.h \
	core/x11/exchange.c \
	core/x11/exchange.h \
	core/x11/fetch.c \
	core/x11/fetch.h \
	core/x11/flow.c \
	core/x11/flow.h \
	core/x11/fonts.c \
	core/x11/fonts.h \
	core/x11/fonts_fallback.c \
	core/x11/fonts_fallback.h \
	core/x11/full_screen.c \
	core/x11/full_screen.h \
	core/x11/icon.c \
	core/x11/icon.h \
	core/x11/keyboard.c \
	core/x11/keyboard.h \
	core/x11/mirror.c \
	core/x11/mirror.h \
	core/x11/offer.c \
	core/x11/offer.h \
	core/x11/painter.c \
	core/x11/painter.h \
	core/x11/pixels.c \
	core/x11/pixels.h \
	core/x11/presenter.c \
	core/x11/presenter.h \
	core/x11/server.c \
	core/x11/server.h \
	core/x11/shapes.c \
	core/x11/shapes.h \
	core/x11/toplevel.c \
	core/x11/toplevel.h \
	core/x11/window.c \
	core/x11/window.h
WINDOW_CFLAGS = $(XFT_CFLAGS) $(XRENDER_CFLAGS) $(XEXT_CFLAGS) $(X11_CFLAGS)
WINDOW_LIBS = libwindow.a $(XFT_LIBS) $(XRENDER_LIBS) $(XEXT_LIBS) $(X11_LIBS)
endif
