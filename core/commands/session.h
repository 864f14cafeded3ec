/* A session: everything the window does but layout, pointer logic and X. One thread makes
 * all these calls, and slow work goes on behind them. A call that fails returns false, changes
 * nothing and leaves its reason in the state's message. */
#ifndef CORE_COMMANDS_SESSION_H
#define CORE_COMMANDS_SESSION_H

#include "commands/keymap.h"
#include "render/frame.h"
#include "session/first_pattern.h"
#include "session/state.h"

/* ---- For the event loop ---- */

/* The options outlive the session. Mistakes in the config are warnings to the task. A pattern
 * that is slow to load arrives later; one that fails at once fails this call. */
XgStatus session_open(const SessionOptions *options, Task *task, Session **session);
/* A session for a script alone, which starts from a pattern that is in hand and shares its host and
 * store. It watches no files, and neither reads nor writes recovery files. `soup` is what the
 * pattern was made from, or NULL. */
XgStatus session_open_headless(const SessionOptions *options, Pattern *pattern, const Soup *soup,
                               Task *task, Session **session);
void session_close(Session *session);

/* Sleep until the descriptor is readable or the deadline (by clock_now(); 0: none) has passed,
 * then call session_update. An extra call does no harm. */
int session_descriptor(const Session *session);
double session_deadline(const Session *session);
void session_update(Session *session);

/* For a lost connection, SIGHUP or SIGTERM: stops all work and writes a recovery file, which
 * session_close then keeps. `*path` is NULL if there was nothing to lose, and otherwise lasts
 * until session_close. */
XgStatus session_rescue(Session *session, Task *task, const char **path);

/* The size that the user last gave a window; false if none is remembered. */
bool session_remembered_size(const Session *session, int *width, int *height);
/* The first call gives the size at the start. Any other size is the user's, and is remembered. */
void session_note_window_size(Session *session, int width, int height);

/* ---- For the views ---- */

/* The address stays the same for the session's life. */
const SessionState *session_state(const Session *session);
/* The cells to show, drawn anew only if they may have changed, as `*serial` then does. Call it
 * for each scene: it also asks the simulation for the next state. NULL if memory ran out. */
const Frame *session_frame(Session *session, uint64_t *serial);
/* The value of _XGLIDER_STATE, valid until the next call of this. */
const char *session_summary(Session *session);
/* True while work that will end by itself is under way: a job, a step or an engine swap. */
bool session_busy(const Session *session);

/* ---- Commands, by name ---- */

/* Puts a command in the menus, the help and the keys, as registry_add does. One that comes with the
 * state's host goes when that is replaced, and any other stays. */
XgStatus session_add_command(Session *session, const Command *command, Host *host, Task *task);

/* A command that needs an argument and is given NULL raises its request instead. */
bool session_run(Session *session, const char *name, const char *argument);
bool session_enabled(const Session *session, const char *name);
bool session_checked(const Session *session, const char *name);
/* The command's label, but "Start", "Pause" or "Resume" for "run". */
const char *session_label(const Session *session, const char *name);
/* The setting that a command changes, as its argument; a suggested path for one that writes a
 * file; otherwise "". */
void session_value(const Session *session, const char *name, char *text, size_t size);

typedef struct Choice {
    char label[96];
    char argument[XG_RULE_NAME_SIZE];
    char group[48]; /* the submenu that it goes into, or "" */
    bool current;
    bool unfit; /* an engine that cannot run the rule or its grid */
} Choice;

/* Lists arguments for a command that has `choices`. The caller frees `*choices`. */
size_t session_choices(const Session *session, const char *name, Choice **choices);

/* Look after each command and each update. The kind is REQUEST_NONE if nothing is wanted. */
Request session_take_request(Session *session);
/* Text for the clipboard, which the caller frees; false if there is nothing new. */
bool session_take_copy(Session *session, char **text, size_t *size);
/* Shows a failure from outside the session; NULL clears the message. */
void session_report(Session *session, const char *message);

/* ---- The pointer and the sliders ---- */

/* Changes the size alone. The first call fits the pattern. */
void session_resize(Session *session, int width, int height);
/* As view_pan and view_zoom. Moving the view by hand ends auto-fit, and panning ends follow. */
void session_pan(Session *session, int dx, int dy);
void session_zoom(Session *session, int steps, int pixel_x, int pixel_y);

/* A stroke toggles its first cell, gives the same state to lines from there, and is undone as
 * one. */
bool session_stroke_begin(Session *session, XgPoint cell);
bool session_stroke_to(Session *session, XgPoint cell);
void session_stroke_end(Session *session);

/* Selects the box with these opposite corners. */
void session_select(Session *session, XgPoint from, XgPoint to);
/* Says which cell the pointer is over. A floating paste follows it, and new ones appear there.
 * To drag a selection, call this, run "move", call this as the pointer moves, and run
 * "place". */
void session_point_at(Session *session, XgPoint cell);
/* Floats a pattern in any format that can be read. A NULL text is an empty clipboard. */
bool session_paste(Session *session, const char *text, size_t size);

void session_set_speed(Session *session, Speed speed);
/* Goes to a place on the timeline, 0..1. */
void session_scrub(Session *session, double position);

/* ---- Answers to the file chooser ---- */

/* `command` is the one that asked. A NULL format is chosen by the path's extension. */
bool session_save(Session *session, const char *command, const char *path, const char *format);

typedef enum ImageArea { IMAGE_VIEW, IMAGE_PATTERN, IMAGE_SELECTION, IMAGE_REGION } ImageArea;

enum { ANIMATION_DEFAULT_FRAMES = 60 };

typedef struct ImageRequest {
    const char *path;
    const char *format; /* an exporter's name; NULL: by the path's extension */
    ImageArea area;
    bool caption;
    uint32_t frames;              /* 0 or 1 for a still picture */
    const char *frame_step;       /* generations, as number_parse reads them; NULL: 1 */
    uint32_t delay_ms;            /* 0: the default */
    XgBox region;                 /* for IMAGE_REGION */
    uint32_t cell_size;           /* pixels; 0: the view's, or whatever suits */
    bool no_grid, by_age, trails; /* these are on if the window's are, too */
    bool follow;
} ImageRequest;

bool session_export(Session *session, const ImageRequest *request);
/* Looks briefly, in the background, for the period of an animation of this area. */
void session_find_loop(Session *session, ImageArea area);

#endif
