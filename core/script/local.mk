libcore_a_SOURCES += \
	core/script/connection.c core/script/connection.h \
	core/script/control.c core/script/control.h \
	core/script/playback.c core/script/playback.h \
	core/script/protocol.h \
	core/script/script.c core/script/script.h \
	core/script/send.c core/script/send.h \
	core/script/socket.c core/script/socket.h \
	core/script/summary.c core/script/summary.h \
	core/script/window_scripts.c core/script/window_scripts.h
