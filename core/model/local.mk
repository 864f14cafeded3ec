libcore_a_SOURCES += \
	core/model/assemble.c core/model/assemble.h \
	core/model/blocks.c core/model/blocks.h \
	core/model/builder.c core/model/builder.h \
	core/model/edit.c core/model/edit.h \
	core/model/edit_pass.h \
	core/model/engine.c core/model/engine.h \
	core/model/grid.c core/model/grid.h \
	core/model/history.c core/model/history.h \
	core/model/identify.c core/model/identify.h \
	core/model/job.c core/model/job.h \
	core/model/load.c core/model/load.h \
	core/model/measure.c core/model/measure.h \
	core/model/memo.c core/model/memo.h \
	core/model/mix.h \
	core/model/monitor.c core/model/monitor.h \
	core/model/move.c \
	core/model/node.c core/model/node.h \
	core/model/number.c core/model/number.h \
	core/model/pacer.c core/model/pacer.h \
	core/model/pattern.c core/model/pattern.h \
	core/model/probe.c core/model/probe.h \
	core/model/race.c core/model/race.h \
	core/model/recognize.c core/model/recognize.h \
	core/model/recovery.c core/model/recovery.h \
	core/model/recovery_slots.c \
	core/model/rule.c core/model/rule.h \
	core/model/runner.c core/model/runner.h \
	core/model/save.c core/model/save.h \
	core/model/services.c core/model/services.h \
	core/model/settle.c core/model/settle.h \
	core/model/simulation.c core/model/simulation.h \
	core/model/soup.c core/model/soup.h \
	core/model/speed.c core/model/speed.h \
	core/model/stray.c core/model/stray.h \
	core/model/timeline.c core/model/timeline.h \
	core/model/universe.c core/model/universe.h \
	core/model/unwrap.c core/model/unwrap.h \
	core/model/walk.c core/model/walk.h \
	core/model/watcher.c core/model/watcher.h \
	core/model/wechsler.c core/model/wechsler.h
