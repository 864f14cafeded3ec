/* What the command table calls. A handler takes nothing, the table's variant, or the argument. */
#ifndef CORE_COMMANDS_HANDLERS_H
#define CORE_COMMANDS_HANDLERS_H

#include "commands/controller.h"

typedef enum Direction { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN } Direction;

static inline XgPoint direction_step(int direction)
{
    return (XgPoint){(direction == GO_RIGHT) - (direction == GO_LEFT),
                     (direction == GO_DOWN) - (direction == GO_UP)};
}

/* What must be so for a command to be enabled. */
typedef enum Need {
    NEED_NOTHING,
    NEED_SELECTION,
    NEED_CELLS_IN_HAND, /* a selection or a floating paste */
    NEED_FLOATING,
    NEED_UNDO,
    NEED_REDO,
    NEED_PAST,
    NEED_RECOVERY,
    NEED_STATES
} Need;

/* A row of the table. With no handler, a command only raises its request or flips its toggle. */
typedef struct Entry {
    Command command;
    Need need;
    int variant;
    bool (*plain)(Session *session);
    bool (*varied)(Session *session, int variant);
    bool (*with_text)(Session *session, const char *argument);
    size_t toggle; /* the offset of a bool in SessionState, flipped before the handler runs */
} Entry;

const Entry *entry_get(CommandId id);

/* analysis.c */
bool do_identify(Session *session);
bool do_watch_settling(Session *session);

/* autosave.c */
bool do_restore(Session *session);
bool do_dismiss_recovery(Session *session);

/* document.c */
bool do_travel(Session *session, int forward);

/* drawing.c */
bool do_tool(Session *session, int tool);
bool do_draw_state(Session *session, const char *argument);

/* files.c */
bool do_open(Session *session, const char *path);
bool do_stamp(Session *session, const char *path);
bool do_save(Session *session, const char *path);
bool do_save_selection(Session *session, const char *path);

/* floating.c */
bool do_move(Session *session);
bool do_place(Session *session, const char *argument);
bool do_paste_mode(Session *session, const char *argument);

/* pictures.c */
bool do_save_image(Session *session, const char *path);
bool do_export_selection(Session *session, const char *path);
bool do_record_gif(Session *session, const char *path);

/* running.c */
bool do_run(Session *session);
bool do_step(Session *session);
bool do_step_back(Session *session);
bool do_go_to(Session *session, const char *argument);
bool do_change_speed(Session *session, int faster);
bool do_speed(Session *session, const char *argument);
bool do_hyperspeed(Session *session);
bool do_cancel(Session *session);

/* selection.c */
bool do_cut(Session *session);
bool do_copy(Session *session);
bool do_delete(Session *session);
bool do_crop(Session *session);
bool do_select_all(Session *session);
bool do_select_none(Session *session);
bool do_orient(Session *session, int orientation);
bool do_nudge(Session *session, int direction);
bool do_random_fill(Session *session);

/* settings.c */
bool do_theme(Session *session, const char *name);

/* viewing.c */
bool do_zoom(Session *session, int steps);
bool do_fit(Session *session, int to_field);
bool do_pan(Session *session, int direction);
bool do_auto_fit(Session *session);
bool do_follow(Session *session);
bool do_restyle(Session *session);

/* world.c */
bool do_restart(Session *session);
bool do_randomize(Session *session);
bool do_clear(Session *session);
bool do_seed(Session *session, const char *argument);
bool do_density(Session *session, const char *argument);
bool do_field(Session *session, const char *argument);
bool do_edges(Session *session, const char *argument);
bool do_rule(Session *session, const char *argument);

/* choices.c: the place of an argument among a command's fixed choices, or -1 with a message. */
int choice_index(Session *session, CommandId id, const char *argument);
/* Reads a whole number that is all of the text, blanks aside. */
bool parse_whole(const char *text, uint64_t *number);

#endif
