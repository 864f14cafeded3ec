libcore_a_SOURCES += core/render/export.h core/render/frame.h core/render/view.h
