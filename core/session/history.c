#include "session/history.h"

#include <stdlib.h>
#include <string.h>

DocumentFile *document_file_retain(DocumentFile *file)
{
    file->references++;
    return file;
}

void document_file_release(DocumentFile *file)
{
    if (!file || --file->references > 0)
        return;
    pattern_release(file->kept);
    free(file->path);
    free(file->format);
    free(file);
}

static Moment moment_copy(const Moment *moment)
{
    pattern_retain(moment->pattern);
    pattern_retain(moment->start);
    pattern_retain(moment->origin);
    document_file_retain(moment->lineage.file);
    return *moment;
}

void moment_release(Moment *moment)
{
    pattern_release(moment->pattern);
    pattern_release(moment->start);
    pattern_release(moment->origin);
    document_file_release(moment->lineage.file);
}

static void keep_first(History *history, size_t count)
{
    while (history->count > count)
        moment_release(&history->moments[--history->count]);
}

void history_free(History *history)
{
    keep_first(history, 0);
    free(history->moments);
    *history = (History){0};
}

bool history_record(History *history, const Moment *before)
{
    if (history->past == history->capacity) {
        size_t capacity = history->capacity ? 2 * history->capacity : 16;
        Moment *moments = realloc(history->moments, capacity * sizeof *moments);
        if (!moments)
            return false;
        history->moments = moments;
        history->capacity = capacity;
    }
    keep_first(history, history->past);
    history->moments[history->past] = moment_copy(before);
    history->count = ++history->past;
    if (history->count > HISTORY_MAX_STEPS)
        history_forget_one(history);
    return true;
}

const Moment *history_peek(const History *history, bool forward)
{
    if (history->past == (forward ? history->count : 0))
        return NULL;
    return &history->moments[forward ? history->past : history->past - 1];
}

bool history_travel(History *history, bool forward, const Moment *present, Moment *other)
{
    if (!history_peek(history, forward))
        return false;
    Moment *slot = &history->moments[forward ? history->past++ : --history->past];
    *other = *slot;
    *slot = moment_copy(present);
    return true;
}

bool history_forget_one(History *history)
{
    size_t future = history->count - history->past;
    if (history->past <= 1 && future <= 1)
        return false;
    if (future > history->past) {
        keep_first(history, history->count - 1);
        return true;
    }
    moment_release(&history->moments[0]);
    history->past--;
    history->count--;
    memmove(history->moments, history->moments + 1, history->count * sizeof(Moment));
    return true;
}
