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
	core/commands/motion.c \
	core/commands/options.h \
	core/commands/pattern_library.c core/commands/pattern_library.h \
	core/commands/pictures.c \
	core/commands/rebind.c \
	core/commands/reload.c \
	core/commands/rewrite.c core/commands/rewrite.h \
	core/commands/running.c \
	core/commands/selection.c \
	core/commands/session.c core/commands/session.h \
	core/commands/state.h \
	core/commands/status.c \
	core/commands/table.c \
	core/commands/viewing.c \
	core/commands/work.c core/commands/work.h \
	core/commands/world.c
