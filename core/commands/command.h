/* Every user action, by name. Buttons, menus, keys, the config's bindings and the help screen all
 * come from this one table. session.h runs the commands. */
#ifndef CORE_COMMANDS_COMMAND_H
#define CORE_COMMANDS_COMMAND_H

#include <stdbool.h>

/* In the order of the menus. The comments give the arguments. */
typedef enum CommandId {
    COMMAND_OPEN, /* a path or an apgcode */
    COMMAND_LIBRARY,
    COMMAND_STAMP,            /* a path or an apgcode, to float as a paste */
    COMMAND_SAVE,             /* a path; without one, the file last saved to if there is one */
    COMMAND_SAVE_AS,          /* a path */
    COMMAND_SAVE_SELECTION,   /* a path */
    COMMAND_SAVE_IMAGE,       /* a path; session_export offers more */
    COMMAND_EXPORT_SELECTION, /* likewise */
    COMMAND_RECORD_GIF,       /* likewise */
    COMMAND_RESTORE,          /* the work in SessionState.recovery */
    COMMAND_DISMISS_RECOVERY, /* withdraws the offer and deletes the file */
    COMMAND_INFO,
    COMMAND_QUIT, /* "discard" quits without asking */

    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_CUT,
    COMMAND_COPY,
    COMMAND_PASTE,
    COMMAND_DELETE,
    COMMAND_CROP,
    COMMAND_SELECT_ALL,
    COMMAND_SELECT_NONE,
    COMMAND_MOVE,            /* lifts the selection, which then floats as a paste does */
    COMMAND_FLIP_HORIZONTAL, /* these four act on a floating paste, or else the selection */
    COMMAND_FLIP_VERTICAL,
    COMMAND_ROTATE_CLOCKWISE,
    COMMAND_ROTATE_ANTICLOCKWISE,
    COMMAND_RANDOM_FILL,
    COMMAND_PASTE_MODE, /* "or", "copy" or "xor" */
    COMMAND_PLACE,      /* "again" leaves a copy floating */
    COMMAND_NUDGE_LEFT, /* these four move a paste, or else the selected cells, by one cell */
    COMMAND_NUDGE_RIGHT,
    COMMAND_NUDGE_UP,
    COMMAND_NUDGE_DOWN,
    COMMAND_TOOL_DRAW,
    COMMAND_TOOL_SELECT,
    COMMAND_TOOL_PAN,
    COMMAND_DRAW_STATE, /* 1..states-1 */

    COMMAND_RUN, /* starts, pauses or resumes; places a floating paste instead if there is one */
    COMMAND_STEP,
    COMMAND_STEP_BACK,
    COMMAND_RESTART,
    COMMAND_GO_TO, /* "1000", "1e6" or "2^100"; with a sign, relative to the present */
    COMMAND_FASTER,
    COMMAND_SLOWER,
    COMMAND_SPEED, /* as speed_parse */
    COMMAND_HYPERSPEED,
    COMMAND_PAUSE_WHEN_SETTLED,
    COMMAND_IDENTIFY, /* the selection if there is one, or else the pattern */
    COMMAND_CANCEL,   /* the first of: work in progress, a paste, the run, the selection */

    COMMAND_RANDOMIZE,
    COMMAND_CLEAR,
    COMMAND_SEED,    /* a whole number; makes the soup that has it */
    COMMAND_DENSITY, /* per cent: "20" or "20%" */
    COMMAND_FIELD,   /* "WxH" */
    COMMAND_EDGES,   /* "infinite", "wrap" or "walls" */
    COMMAND_RULE,    /* keeps the grid unless the text has a colon */
    COMMAND_ENGINE,

    COMMAND_ZOOM_IN,
    COMMAND_ZOOM_OUT,
    COMMAND_FIT,
    COMMAND_FIT_FIELD,
    COMMAND_PAN_LEFT,
    COMMAND_PAN_RIGHT,
    COMMAND_PAN_UP,
    COMMAND_PAN_DOWN,
    COMMAND_AUTO_FIT,
    COMMAND_FOLLOW,
    COMMAND_GRID_LINES,
    COMMAND_AGE,
    COMMAND_TRAILS,
    COMMAND_GRAPH,
    COMMAND_THEME,

    COMMAND_HELP,

    COMMAND_COUNT,
    COMMAND_NONE = COMMAND_COUNT
} CommandId;

typedef enum Menu { MENU_FILE, MENU_EDIT, MENU_RUN, MENU_WORLD, MENU_VIEW, MENU_HELP, MENUS } Menu;

/* What a command needs from the widgets when it is run without an argument. */
typedef enum RequestKind {
    REQUEST_NONE,
    REQUEST_TEXT,   /* ask Command.prompt, starting from session_value, and run the command */
    REQUEST_CHOICE, /* offer session_choices, and run the command with the chosen argument */
    REQUEST_OPEN,   /* choose a file to read, and run the command with its path */
    REQUEST_SAVE,   /* choose a pattern file to write, then session_save */
    REQUEST_IMAGE,  /* choose a picture file to write, then session_export */
    REQUEST_GIF,    /* likewise, with frames */
    REQUEST_PASTE,  /* fetch the clipboard, then session_paste */
    REQUEST_QUIT,   /* there are unsaved edits: ask, and run the command with "discard" */
    REQUEST_LIBRARY,
    REQUEST_INFO, /* show the pattern's name and comments */
    REQUEST_HELP
} RequestKind;

enum {
    COMMAND_IS_TOGGLE = 1,    /* session_checked says whether it is on */
    COMMAND_STARTS_GROUP = 2, /* a menu draws a line above it */
    COMMAND_UNLISTED = 4,     /* in the help, but in no menu */
    COMMAND_HAS_CHOICES = 8   /* session_choices lists arguments for it */
};

typedef struct Command {
    const char *name;  /* in the config's `keys` group */
    const char *label; /* session_label may differ from moment to moment */
    const char *help;  /* one sentence */
    const char *keys;  /* the defaults, separated by spaces */
    Menu menu;
    unsigned flags;
    RequestKind request;
    const char *prompt; /* for REQUEST_TEXT */
} Command;

const Command *command_get(CommandId id);
/* COMMAND_NONE if there is no such command. */
CommandId command_find(const char *name);
const char *menu_title(Menu menu);

#endif
