libcore_a_SOURCES += \
	core/commands/analysis.c \
	core/commands/autosave.c \
	core/commands/catalog.c core/commands/catalog.h \
	core/commands/choices.c \
	core/commands/command.h \
	core/commands/controller.h \
	core/commands/dispatch.c \
	core/commands/document.c \
	core/commands/drawing.c \
	core/commands/files.c \
	core/commands/floating.c \
	core/commands/handlers.h \
	core/commands/key.c core/commands/key.h \
	core/commands/keymap.c core/commands/keymap.h \
	core/commands/library.c core/commands/library.h \
	core/commands/motion.c \
	core/commands/options.h \
	core/commands/pictures.c \
	core/commands/rebind.c \
	core/commands/rewrite.c core/commands/rewrite.h \
	core/commands/running.c \
	core/commands/selection.c \
	core/commands/session.c core/commands/session.h \
	core/commands/settings.c \
	core/commands/state.h \
	core/commands/status.c \
	core/commands/table.c \
	core/commands/viewing.c \
	core/commands/work.c core/commands/work.h \
	core/commands/world.c

# The model's moving parts, which only the window uses.
libcore_a_SOURCES += \
	core/model/history.c core/model/history.h \
	core/model/job.c core/model/job.h \
	core/model/monitor.c core/model/monitor.h \
	core/model/pacer.c core/model/pacer.h \
	core/model/recovery.c core/model/recovery.h \
	core/model/recovery_slots.c \
	core/model/runner.c core/model/runner.h \
	core/model/settle.c core/model/settle.h \
	core/model/simulation.c core/model/simulation.h \
	core/model/speed.c core/model/speed.h \
	core/model/timeline.c core/model/timeline.h \
	core/model/watcher.c core/model/watcher.h
