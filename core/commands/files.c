/* Reading patterns from files and the clipboard, and saving them. */
#include "commands/rewrite.h"

#include "files/load.h"
#include "files/save.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Reading ---- */

typedef struct Reading {
    Work work;
    const char *rule; /* from the command line */
} Reading;

static XgStatus perform_read(Work *work, Task *task)
{
    LoadSetup setup = {.host = work->host, .store = work->store, .rule = ((Reading *)work)->rule};
    if (work->path)
        return load_file(&setup, work->path, task, &work->result);
    return load_bytes(&setup, "clipboard", work->text.data, work->text.size, task, &work->result);
}

static bool finish_open(Session *session, Work *work)
{
    if (!document_replace(session, work->result, CHANGE_SINGLE))
        return false;
    if (access(work->path, F_OK) == 0)
        document_set_path(session, work->path, NULL, session->document.lineage.document);
    viewing_fit(session, session->state.edges != EDGES_INFINITE && work->result->rule->grid.width &&
                             work->result->rule->grid.height);
    return true;
}

static bool finish_float(Session *session, Work *work)
{
    const char *theirs = work->result->rule->info.name;
    XgBox box;
    if (!work->result->root)
        return refuse(session, "That pattern has no live cells");
    if (!box_of_pattern(work->result, &box))
        return refuse_out_of_reach(session);
    floating_begin(session, work->result, box);
    if (strcmp(theirs, session->state.pattern->rule->info.name) != 0)
        say(session, "This pattern was made for another rule, %s", theirs);
    return true;
}

static const WorkType OPEN = {sizeof(Reading), WORK_CHANGES, perform_read, finish_open, NULL};
static const WorkType FLOAT = {sizeof(Reading), WORK_CHANGES, perform_read, finish_float, NULL};

bool files_open_first(Session *session)
{
    Reading *reading = work_new(session, &OPEN, "Opening", session->options->pattern);
    if (!reading)
        return false;
    reading->rule = session->options->rule;
    return work_start(session, &reading->work);
}

bool do_open(Session *session, const char *path)
{
    Work *work = work_new(session, &OPEN, "Opening", path);
    return work && work_start(session, work);
}

bool do_stamp(Session *session, const char *path)
{
    Work *work = work_new(session, &FLOAT, "Reading", path);
    return work && work_start(session, work);
}

static bool paste(Session *session, const char *text, size_t size)
{
    if (!text || size == 0)
        return refuse(session, "There is nothing to paste");
    if (!dispatch_is_free(session))
        return false;
    motion_catch_up(session);
    Work *work = work_new(session, &FLOAT, "Reading the clipboard", NULL);
    if (!work)
        return false;
    work->text = (Bytes){malloc(size), size};
    if (!work->text.data) {
        work_free(work);
        return refuse(session, "out of memory");
    }
    memcpy(work->text.data, text, size);
    return work_start(session, work);
}

bool session_paste(Session *session, const char *text, size_t size)
{
    say(session, "%s", "");
    return refresh(session, paste(session, text, size));
}

/* ---- Saving ---- */

typedef struct Saving {
    Work work;
    const Plugin *format;
    bool partial;
    XgBox box;
    Lineage lineage;
} Saving;

static XgStatus perform_save(Work *work, Task *task)
{
    const Saving *saving = (Saving *)work;
    if (!saving->partial)
        return save_file(work->host, saving->format, work->pattern, work->path, task);
    XgStatus status = pattern_cut_out(work->pattern, saving->box, task, &work->result);
    if (status == XG_OK)
        status = save_file(work->host, saving->format, work->result, work->path, task);
    return status;
}

static bool finish_save(Session *session, Work *work)
{
    const Saving *saving = (Saving *)work;
    if (!saving->partial) {
        document_set_path(session, work->path, saving->format->name, saving->lineage.document);
        session->document.saved_edit = saving->lineage.edit;
        hold(&session->document.kept, work->pattern);
    }
    say(session, "Saved %s", work->path);
    return true;
}

static const WorkType SAVE = {sizeof(Saving), WORK_WRITES, perform_save, finish_save, NULL};

/* Of two saves to one file, the older must not be the one that lands last. */
static void supersede_saves(Session *session, const char *path)
{
    for (Work *work = session->works; work; work = work->next)
        if (work->type == &SAVE && strcmp(work->path, path) == 0)
            work_abandon(work);
}

static bool save(Session *session, bool partial, const char *path, const char *format)
{
    Task task = {0};
    const Plugin *writer = NULL;
    if (partial && !session->state.has_selection)
        return refuse(session, "Select some cells first");
    XgStatus status = host_find_writer(session->state.host, path, format, &task, &writer);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    if (writer->kind == XG_KIND_EXPORTER)
        return session_export(session,
                              &(ImageRequest){.path = path,
                                              .format = format,
                                              .area = partial ? IMAGE_SELECTION : IMAGE_PATTERN,
                                              .caption = true});
    Saving *saving = work_new(session, &SAVE, "Saving", path);
    if (!saving)
        return false;
    supersede_saves(session, path);
    saving->format = writer;
    saving->partial = partial;
    saving->box = session->state.selection;
    saving->lineage = session->document.lineage;
    return work_start(session, &saving->work);
}

bool session_save(Session *session, CommandId id, const char *path, const char *format)
{
    say(session, "%s", "");
    return refresh(session, save(session, id == COMMAND_SAVE_SELECTION, path, format));
}

bool do_save(Session *session, const char *path)
{
    return save(session, false, path, NULL);
}

bool do_save_selection(Session *session, const char *path)
{
    return save(session, true, path, NULL);
}
