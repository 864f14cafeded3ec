#include "session/autosave.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* The pause between writes is at least this many times as long as a write. */
#define REST_SHARE 20.0

typedef struct Writing {
    Work work;
    const Slot *slot;
    View view;
    int64_t saved_view[SAVED_VALUES];
} Writing;

/* ---- Writing one file ---- */

static void describe_view(const AutosaveInput *input, int64_t saved_view[SAVED_VALUES])
{
    const View *view = input->view;
    const int64_t values[SAVED_VALUES] = {
        view->level,        view->scale,        view->x,     view->y,
        view->offset_x,     view->offset_y,     view->width, view->height,
        input->field_width, input->field_height};
    memcpy(saved_view, values, sizeof values);
}

static XgStatus perform_write(Work *work, Task *task)
{
    const Writing *writing = (Writing *)work;
    return recovery_write(writing->slot, work->host, work->pattern, writing->saved_view, task);
}

static const WorkType WRITE = {sizeof(Writing), WORK_BACKGROUND, .perform = perform_write};

static XgStatus start_writing(RecoveryFile *file, const AutosaveInput *input, int wakeup,
                              Task *task)
{
    XgStatus status = file->slot ? XG_OK : slot_create(task, &file->slot);
    if (status != XG_OK)
        return status;
    const WorkInput from = {input->host, "", input->document->pattern};
    Writing *writing = work_create(&WRITE, &from, "Autosaving", NULL);
    if (!writing)
        return task_out_of_memory(task);
    writing->slot = file->slot;
    writing->view = *input->view;
    describe_view(input, writing->saved_view);
    file->work = &writing->work;
    job_start(&file->work->job, wakeup);
    return XG_OK;
}

/* Waits for the write under way, if any, and gives its outcome. */
static XgStatus finish_writing(RecoveryFile *file, Task *task)
{
    if (!file->work)
        return XG_OK;
    Job *job = &file->work->job;
    job_wait(job, INFINITY);
    XgStatus status = job->status;
    if (status != XG_OK)
        status = task_fail(task, "%s", task_message(&job->task, status));
    work_free(file->work);
    file->work = NULL;
    return status;
}

static void stop_writing(RecoveryFile *file)
{
    work_abandon(file->work);
    finish_writing(file, &(Task){0});
}

static bool has_ended(const RecoveryFile *file)
{
    return file->work && job_wait(&file->work->job, 0);
}

/* ---- The present pattern's file ---- */

static bool is_out_of_date(const Autosave *autosave, const AutosaveInput *input)
{
    if (!document_has_work_to_lose(input->document))
        return autosave->present.slot;
    return autosave->pattern != input->document->pattern ||
           memcmp(&autosave->view, input->view, sizeof(View)) != 0;
}

void autosave_plan(Autosave *autosave, const AutosaveInput *input)
{
    double interval = (double)input->host->config.autosave;
    if (interval <= 0 || autosave->present.work || autosave->rescued ||
        !is_out_of_date(autosave, input)) {
        autosave->due = 0;
        return;
    }
    double due = clock_now() +
                 (document_has_work_to_lose(input->document) ? fmax(interval, autosave->rest) : 0);
    if (autosave->due == 0 || due < autosave->due)
        autosave->due = due;
}

static void delete_present_file(Autosave *autosave)
{
    stop_writing(&autosave->present);
    slot_delete(autosave->present.slot);
    autosave->present.slot = NULL;
    autosave->due = 0;
    pattern_assign(&autosave->pattern, NULL);
}

static XgStatus finish_present(Autosave *autosave, Task *task)
{
    const Writing *writing = (Writing *)autosave->present.work;
    autosave->rest = (clock_now() - writing->work.began) * REST_SHARE;
    if (writing->work.job.status == XG_OK) {
        pattern_assign(&autosave->pattern, writing->work.pattern);
        autosave->view = writing->view;
    }
    return finish_writing(&autosave->present, task);
}

XgStatus autosave_update(Autosave *autosave, const AutosaveInput *input, Task *task, bool *changed)
{
    const bool replaced = has_ended(&autosave->replaced);
    const bool present = has_ended(&autosave->present);
    const bool due = autosave->due != 0 && clock_now() >= autosave->due;
    *changed = replaced || present || due;
    const XgStatus earlier = replaced ? finish_writing(&autosave->replaced, task) : XG_OK;
    XgStatus status = XG_OK;
    if (present) {
        status = finish_present(autosave, task);
    } else if (due && document_has_work_to_lose(input->document)) {
        autosave->due = 0;
        status = start_writing(&autosave->present, input, autosave->wakeup, task);
    } else if (due) {
        delete_present_file(autosave);
    }
    return status == XG_OK ? earlier : status;
}

XgStatus autosave_rescue(Autosave *autosave, const AutosaveInput *input, Task *task,
                         const char **path)
{
    *path = NULL;
    finish_writing(&autosave->replaced, &(Task){0});
    stop_writing(&autosave->present);
    if (!document_has_work_to_lose(input->document)) {
        const Slot *replaced = autosave->replaced.slot;
        *path = replaced && access(replaced->file, F_OK) == 0 ? replaced->file : NULL;
        return XG_OK;
    }
    /* If this write fails, the last autosave is still better than nothing. */
    autosave->rescued = true;
    Slot **slot = &autosave->present.slot;
    int64_t saved_view[SAVED_VALUES];
    describe_view(input, saved_view);
    XgStatus status = *slot ? XG_OK : slot_create(task, slot);
    if (status == XG_OK)
        status = recovery_write(*slot, input->host, input->document->pattern, saved_view, task);
    if (status == XG_OK)
        *path = (*slot)->file;
    return status;
}

/* ---- Edits that another pattern replaces ---- */

XgStatus autosave_keep_replaced(Autosave *autosave, const AutosaveInput *input, uint64_t next_edit,
                                Task *task)
{
    uint64_t edit = input->document->lineage.edit;
    if (!document_is_unsaved(input->document) || edit == next_edit)
        return XG_OK;
    stop_writing(&autosave->replaced);
    autosave->replaced_edit = edit;
    return start_writing(&autosave->replaced, input, autosave->wakeup, task);
}

XgStatus autosave_take_back(Autosave *autosave, uint64_t next_edit, Task *task)
{
    if (!autosave->replaced.slot || autosave->replaced_edit != next_edit)
        return XG_OK;
    XgStatus status = finish_writing(&autosave->replaced, task);
    delete_present_file(autosave);
    autosave->present = autosave->replaced;
    autosave->replaced = (RecoveryFile){0};
    return status;
}

/* ---- Work that another instance left ---- */

void autosave_open(Autosave *autosave, int wakeup)
{
    autosave->wakeup = wakeup;
    autosave->offer = slot_take_abandoned();
    struct tm local;
    if (autosave->offer && localtime_r(&autosave->offer->written.tv_sec, &local))
        strftime(autosave->offer_text, sizeof autosave->offer_text,
                 "Unsaved work from %d %b, %H:%M", &local);
}

void autosave_adopt_offer(Autosave *autosave, const AutosaveInput *input)
{
    delete_present_file(autosave);
    autosave->present.slot = autosave->offer;
    autosave->offer = NULL;
    pattern_assign(&autosave->pattern, input->document->pattern);
    autosave->view = *input->view;
}

void autosave_delete_offer(Autosave *autosave)
{
    slot_delete(autosave->offer);
    autosave->offer = NULL;
}

void autosave_close(Autosave *autosave, const Document *document, bool quit)
{
    finish_writing(&autosave->replaced, &(Task){0});
    stop_writing(&autosave->present);
    if (autosave->present.slot && (quit || !document_has_work_to_lose(document)))
        slot_delete(autosave->present.slot);
    else
        slot_release(autosave->present.slot);
    /* Replaced edits are deleted only if the user was asked at Quit and answered "discard". */
    if (quit && document_is_unsaved(document))
        slot_delete(autosave->replaced.slot);
    else
        slot_release(autosave->replaced.slot);
    slot_release(autosave->offer);
    pattern_release(autosave->pattern);
}
