libcore_a_SOURCES += \
	core/check/check.c core/check/check.h \
	core/check/drawing.c core/check/drawing.h \
	core/check/engines.c \
	core/check/exporters.c \
	core/check/formats.c \
	core/check/reference.c \
	core/check/rule_answers.c core/check/rule_answers.h \
	core/check/rules.c \
	core/check/sample_rules.c core/check/sample_rules.h \
	core/check/tools.c \
	core/check/trial.c core/check/trial.h
