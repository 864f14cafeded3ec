libcore_a_SOURCES += \
	core/model/assemble.c core/model/assemble.h \
	core/model/blocks.c core/model/blocks.h \
	core/model/builder.c core/model/builder.h \
	core/model/edit.c core/model/edit.h core/model/edit_pass.h core/model/move.c \
	core/model/engine.c core/model/engine.h \
	core/model/identify.c core/model/identify.h \
	core/model/measure.c core/model/measure.h \
	core/model/memo.c core/model/memo.h \
	core/model/node.c core/model/node.h \
	core/model/number.c core/model/number.h \
	core/model/pattern.c core/model/pattern.h \
	core/model/race.c core/model/race.h \
	core/model/save.c core/model/save.h \
	core/model/services.c core/model/services.h \
	core/model/soup.c core/model/soup.h \
	core/model/universe.c core/model/universe.h \
	core/model/walk.c core/model/walk.h \
	core/model/wechsler.c core/model/wechsler.h \
	core/model/mix.h
