/* The inside of a Session, for the files of this folder alone. */
#ifndef CORE_COMMANDS_CONTROLLER_H
#define CORE_COMMANDS_CONTROLLER_H

#include "base/watcher.h"
#include "commands/pattern_library.h"
#include "commands/work.h"
#include "session/history.h"
#include "session/recovery.h"
#include "session/timeline.h"

/* Changes of one kind other than CHANGE_SINGLE are undone together while nothing comes between. */
typedef enum Change { CHANGE_SINGLE, CHANGE_STROKE, CHANGE_SCRUB, CHANGE_DENSITY } Change;

/* The pattern's past, and what of it is safe in a file. */
typedef struct Document {
    Pattern *start;
    Lineage lineage;
    uint64_t last_number; /* given to a lineage */
    History history;
    Timeline timeline;
    Change last_change;
    bool opening;        /* the first pattern has not arrived, and will not be undone */
    uint64_t own_bytes;  /* of the store, last seen to be the present pattern's */
    Pattern *kept;       /* as last opened, made or saved; NULL after a restore */
    uint64_t saved_edit; /* the lineage's edit at the last save */
    char *path;
    char *format;           /* that the path was saved in; NULL if it was only opened */
    uint64_t path_document; /* the lineage that the path belongs to */
} Document;

typedef enum SeekKind { SEEK_NONE, SEEK_STEP, SEEK_GO_TO, SEEK_BACK, SEEK_SCRUB } SeekKind;

/* The simulation, and what it has been told to do. */
typedef struct Motion {
    Simulation *simulation;
    char engine[ENGINE_NAME_SIZE], engine_in_use[ENGINE_NAME_SIZE];
    char fallback_engine[ENGINE_NAME_SIZE]; /* "" unless `engine` is on trial */
    uint64_t engine_memory;
    bool recorded; /* undo knows the moment before this run or seek */
    SeekKind seek;
    mpz_t target;
    double seek_began;
    double last_checkpoint;
    mpz_t measured_from;
    double measured_at; /* 0: not yet */
} Motion;

/* The search ahead of a run for the generation at which it settles. */
typedef struct Lookout {
    Work *work;
    Pattern *onward; /* where the next look begins; NULL: at the present */
    unsigned looks;
    bool found, spent;
    mpz_t generation; /* if found */
    unsigned period;
} Lookout;

/* The paste or lifted selection that SessionState.float_box places. */
typedef struct Floating {
    Pattern *cells;
    XgBox box;         /* the part of `cells` that floats */
    XgPoint grip;      /* the pointer's place, from the top-left corner */
    Pattern *underlay; /* for a lifted selection: the pattern without it */
} Floating;

/* The last frame, and all that it was drawn from. */
typedef struct Picture {
    Frame frame;
    uint64_t serial;
    bool stale;
    Ages *ages;
    double cost;   /* seconds */
    bool fitted;   /* the view is as a fit left it, so a resize fits again */
    bool to_field; /* which fit that was */
} Picture;

/* The unsaved edits that were last replaced by another pattern, in a recovery file of their own. */
typedef struct Aside {
    Slot *slot;
    Work *work;
    uint64_t edit; /* of their lineage */
} Aside;

typedef struct Autosave {
    Slot *slot;
    Slot *offer;
    char offer_text[64];
    Work *work;
    double due;       /* 0: the file is up to date */
    double rest;      /* seconds that a large pattern earns between saves */
    Pattern *pattern; /* with `view`: what the file holds */
    View view;
    bool rescued;
    Aside aside;
} Autosave;

typedef struct Settings {
    char *theme;       /* chosen in the window, over the config's */
    Theme file_colors; /* to tell when the user changes the theme there */
    bool outdated;
    Watcher *watcher;
    Keymap *keymap;
    char error[MESSAGE_SIZE];
} Settings;

enum { MAX_DEFERRED = 64 };

/* A command that waits for work to end. */
typedef struct Deferred {
    CommandId id;
    char *argument;
} Deferred;

struct Session {
    SessionState state;
    const SessionOptions *options;
    Store *store;
    int wakeup, poller;
    double last_update;

    Document document;
    Motion motion;
    Lookout lookout;
    Floating floating;
    Picture picture;
    Autosave autosave;
    Settings settings;
    Library *library;

    Work *works; /* newest first */
    Deferred deferred[MAX_DEFERRED];
    size_t deferred_count;

    bool has_pointer, stroking;
    XgPoint pointer, stroke_at;
    uint8_t stroke_state;

    Request request;
    Bytes copy;
    char *summary;
    char work_title[WORK_TITLE_SIZE];
    Sample samples[GRAPH_SAMPLES];
};

/* ---- status.c ---- */

/* Brings the derived parts of the state up to date. Every public call that changes anything ends
 * with this, which passes `outcome` on. */
bool refresh(Session *session, bool outcome);
/* Returns whether the state's account of slow work changed. */
bool refresh_work(Session *session);
void say(Session *session, const char *format, ...) XG_PRINTF(2, 3);
/* These show an error and return false. */
bool refuse(Session *session, const char *format, ...) XG_PRINTF(2, 3);
bool refuse_for(Session *session, const Task *task, XgStatus status);
/* A MessageSink that keeps the first message in a buffer of MESSAGE_SIZE. */
void keep_first_message(void *buffer, const char *message);

/* ---- document.c ---- */

/* Puts a pattern in the place of another, retaining the one and releasing the other. */
void hold(Pattern **place, Pattern *pattern);
/* Makes a pattern the present one, with no record in the history. */
void document_show(Session *session, Pattern *pattern);
bool document_is_at_start(const Session *session);
/* Whether the pattern is not as it was opened, made or saved. A long run is work too. */
bool document_has_work_to_lose(const Session *session);
/* Notes the present for undo. */
bool document_record(Session *session, Change change);
/* Replaces the present generation with an edited one. */
bool document_edit(Session *session, Pattern *pattern, Change change);
/* Starts afresh from a file, a soup or a blank, paused. */
bool document_replace(Session *session, Pattern *pattern, Change change);
/* Returns to the starting pattern, or to that under another rule, paused. */
bool document_restart(Session *session, Pattern *start);
void document_set_path(Session *session, const char *path, const char *format, uint64_t document);
/* Keeps the history within its share of memory. */
void document_trim(Session *session);
void document_free(Document *document);

/* ---- motion.c ---- */

/* Tells the simulation what the state now calls for. */
void motion_drive(Session *session);
/* Takes up the simulation's report, if there is one within so many seconds. */
bool motion_collect(Session *session, double seconds);
/* Makes the present as new as it can be, giving a step that was just ordered time to land. */
void motion_catch_up(Session *session);
/* Ends any run or seek at the present generation. */
void motion_halt(Session *session);
/* Goes to a generation on or beyond the timeline. */
void motion_seek(Session *session, SeekKind kind, const mpz_t generation);
/* Names the engine that would run the present pattern, or says why none would. */
bool motion_check_engine(Session *session);
bool motion_set_engine(Session *session, const char *engine);

/* ---- analysis.c ---- */

void lookout_reset(Session *session);
/* Pauses a run that has settled, and otherwise looks further ahead. */
void lookout_check(Session *session);

/* ---- viewing.c ---- */

void viewing_fit(Session *session, bool to_field);
/* Applies auto-fit and follow. */
void viewing_track(Session *session);
void viewing_forget_ages(Session *session);

/* ---- floating.c ---- */

/* Floats the cells in a box under the pointer. */
void floating_begin(Session *session, Pattern *cells, XgBox box);
void floating_drop(Session *session);
bool floating_orient(Session *session, unsigned orientation);
bool floating_nudge(Session *session, XgPoint by);

/* ---- dispatch.c ---- */

void dispatch_deferred(Session *session);
void dispatch_forget_deferred(Session *session);
/* Refuses if work is about to replace the pattern. */
bool dispatch_is_free(Session *session);

/* ---- world.c, files.c: the first pattern ---- */

bool world_make_soup(Session *session, uint64_t seed);
bool files_open_first(Session *session);

/* ---- settings.c ---- */

/* Opens the first host, and takes the state's settings from it and from the options. The
 * caller releases any `*rule`, which is for the first pattern. */
XgStatus settings_open(Session *session, Task *task, Rule **rule);
/* Reloads if a watched file has changed, and returns whether one had. */
bool settings_update(Session *session);
void settings_close(Session *session);

/* ---- rebind.c ---- */

/* Gives every pattern of the session its rule from the state's host; `rule` is the present one's.
 */
void rebind_rules(Session *session, Rule *rule, bool same_code);

/* ---- autosave.c ---- */

void autosave_open(Session *session);
/* Sets the time of the next save, if the file is out of date. */
void autosave_plan(Session *session);
void autosave_update(Session *session);
/* Comes before a change that puts a pattern of that lineage's edit in the place of the present. */
void autosave_set_aside(Session *session, uint64_t next_edit);
/* If undo or redo is bringing those edits back, their file becomes the present pattern's. */
void autosave_take_back(Session *session, uint64_t next_edit);
/* Waits until what was set aside is in its file. */
void autosave_flush(Session *session);
void autosave_close(Session *session);

#endif
