/* Running a format plugin on a file's content, with the services that its read may call. */
#ifndef CORE_FILES_READING_H
#define CORE_FILES_READING_H

#include "files/companions.h"
#include "files/load.h"

XgStatus reading_run(const LoadSetup *setup, const Source *source, const Plugin *format,
                     const Bytes *content, Task *task, Pattern **pattern);

#endif
