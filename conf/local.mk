themesdir = $(pkgdatadir)/themes

dist_pkgdata_DATA = conf/xglider.conf
dist_themes_DATA = conf/themes/colorblind.conf conf/themes/dark.conf conf/themes/light.conf
