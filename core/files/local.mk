libcore_a_SOURCES += \
	core/files/load.c core/files/load.h \
	core/files/recognize.c core/files/recognize.h \
	core/files/save.c core/files/save.h \
	core/files/unwrap.c core/files/unwrap.h
