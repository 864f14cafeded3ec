if EXPORTERS
plugin_PROGRAMS += plugins/png.so plugins/jpeg.so plugins/gif.so plugins/svg.so

plugins_png_so_SOURCES = plugins/exporters/png.c
plugins_png_so_CPPFLAGS = $(AM_CPPFLAGS) $(PNG_CFLAGS)
plugins_png_so_LDFLAGS = $(AS_PLUGIN)
plugins_png_so_LDADD = $(PNG_LIBS)

plugins_jpeg_so_SOURCES = plugins/exporters/jpeg.c
plugins_jpeg_so_CPPFLAGS = $(AM_CPPFLAGS) $(JPEG_CFLAGS)
plugins_jpeg_so_LDFLAGS = $(AS_PLUGIN)
plugins_jpeg_so_LDADD = $(JPEG_LIBS)

plugins_gif_so_SOURCES = plugins/exporters/gif.c
plugins_gif_so_LDFLAGS = $(AS_PLUGIN)
plugins_gif_so_LDADD = $(GIF_LIBS)

plugins_svg_so_SOURCES = plugins/exporters/svg.c
plugins_svg_so_LDFLAGS = $(AS_PLUGIN)
endif
