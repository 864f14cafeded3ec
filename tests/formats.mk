libcore_a_SOURCES += core/host/input.c core/host/text.c core/model/load.c \
	core/model/recognize.c core/model/recognize.h core/model/unwrap.c core/model/unwrap.h
