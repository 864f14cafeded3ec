docimagesdir = $(docdir)/images

dist_man_MANS = docs/man/xglider.6 docs/man/xglider.conf.5 docs/man/xglider-plugin.3
