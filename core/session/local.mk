libcore_a_SOURCES += \
	core/session/history.c core/session/history.h \
	core/session/recovery.c core/session/recovery.h \
	core/session/recovery_slots.c \
	core/session/timeline.c core/session/timeline.h
