/* What a command asks of the user interface, such as a dialog for its missing argument. */
#ifndef CORE_SESSION_REQUEST_H
#define CORE_SESSION_REQUEST_H

enum { COMMAND_NAME_SIZE = 48 };

typedef enum RequestKind {
    REQUEST_NONE,
    REQUEST_TEXT,      /* ask Command.prompt, starting from session_value, and run the command */
    REQUEST_CHOICE,    /* offer session_choices, and run the command with the chosen argument */
    REQUEST_OPEN,      /* choose a file to read, and run the command with its path */
    REQUEST_SAVE,      /* choose a pattern file to write, then session_save */
    REQUEST_IMAGE,     /* choose a picture file to write, then session_export */
    REQUEST_ANIMATION, /* likewise, with frames */
    REQUEST_PASTE,     /* fetch the clipboard, then session_paste */
    REQUEST_QUIT,      /* there are unsaved edits: ask, and run the command with "discard" */
    REQUEST_LIBRARY,
    REQUEST_INFO, /* show the pattern's name and comments */
    REQUEST_READ, /* show session_value as a text to read */
    REQUEST_HELP
} RequestKind;

typedef struct Request {
    RequestKind kind;
    char command[COMMAND_NAME_SIZE]; /* the name of the one that asks */
} Request;

#endif
