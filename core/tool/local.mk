libcore_a_SOURCES += \
	core/tool/job_files.c \
	core/tool/job_patterns.c \
	core/tool/job_report.c \
	core/tool/report.c core/tool/report.h \
	core/tool/tool.c core/tool/tool.h \
	core/tool/tool_job.h
