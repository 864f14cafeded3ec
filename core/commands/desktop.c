/* The commands about the window and the program, rather than the pattern. */
#include "config.h"

#include "base/output.h"
#include "commands/handlers.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_DEFAULTS = 1 << 20 };

const char *needs_window(const Session *session)
{
    return session->options->display ? NULL : "That needs a window";
}

/* ---- The config file ---- */

static const char *needs_config_path(const Session *session)
{
    return session->state.host->config.path ? needs_window(session) : "There is no home folder";
}

/* Every setting is commented out, or it would win over what the window remembers and over a later
 * release's default. The first paragraph is about the installed file, and is left out. */
static XgStatus write_commented(XgOutput *output, const char *defaults)
{
    XgStatus status = output_print(
        output,
        "# Your settings for xglider. To change one, remove the # in front of it and edit\n"
        "# its value. An open window takes it up when you save. xglider.conf(5) has more.\n");
    const char *gap = strstr(defaults, "\n\n");
    for (const char *line = gap ? gap + 1 : defaults; status == XG_OK && *line;) {
        const size_t length = strcspn(line, "\n");
        status = output_print(output, "%s%.*s\n", length == 0 || *line == '#' ? "" : "# ",
                              (int)length, line);
        line += length + (line[length] == '\n');
    }
    return status;
}

static XgStatus perform_create(Work *work, Task *task)
{
    struct stat facts;
    if (lstat(work->path, &facts) == 0)
        return XG_OK;
    char *defaults = path_in(PLACE_DATA, "xglider.conf");
    XgStatus status = defaults ? input_read(defaults, LARGEST_DEFAULTS, task, &work->text)
                               : task_out_of_memory(task);
    free(defaults);
    if (status != XG_OK)
        return status;
    path_make_parents(work->path);
    XgOutput *output = NULL;
    status = output_open(work->path, 0, task, &output);
    return status == XG_OK ? output_close(output, write_commented(output, work->text.data))
                           : status;
}

static bool finish_create(Session *session, Work *work)
{
    say(session, "Your settings are in %s", work->path);
    return session->scripting.awaited || raise_request(session, REQUEST_READ, "config-file");
}

static bool do_config_file(Session *session)
{
    static const WorkType type = {sizeof(Work), WORK_WRITES, perform_create, finish_create, NULL};
    Work *work = session_new_work(session, &type, "Creating", session->state.host->config.path);
    return work && session_start_work(session, work);
}

static void config_file_text(const Session *session, char *text, size_t size)
{
    const char *path = session->state.host->config.path;
    snprintf(text, size,
             "Your settings are in\n\n%s\n\nOpen it in any text editor. This window takes up your "
             "changes when you save.",
             path ? path : "");
}

/* ---- The rest ---- */

static void about_text(const Session *session, char *text, size_t size)
{
    snprintf(text, size,
             "%s\nConway's Game of Life and other cellular automata, for X11.\n\n"
             "%zu plugins, plugin ABI %d.\n"
             "F1 lists the commands, and \"man xglider\" has the options.",
             PACKAGE_STRING, session->state.host->plugin_count, XG_ABI_VERSION);
}

/* With no title bar, the way back should be in sight. */
static bool do_full_screen(Session *session)
{
    char key[KEY_LABEL_SIZE];
    if (session->state.full_screen && keymap_label(session->state.keymap, "full-screen", 0, key))
        say(session, "%s leaves full screen", key);
    else
        say(session, "%s", "");
    return true;
}

// clang-format off
const Command DESKTOP_COMMANDS[] = {
    {"hide-column", "Hide Column", "Give the room of the buttons on the right to the cells",
     "F9", MENU_VIEW, 405, .waits = WAITS_FOR_NOTHING,
     .toggle = offsetof(SessionState, hide_column)},
    {"full-screen", "Full Screen", "Fill the whole screen",
     "F11", MENU_VIEW, 410, .waits = WAITS_FOR_NOTHING, .needs = needs_window,
     .toggle = offsetof(SessionState, full_screen), .plain = do_full_screen},
    {"config-file", "Config File...", "Create your config file if it is missing, and show where it is",
     "", MENU_HELP, 200, .waits = WAITS_FOR_WRITES, .needs = needs_config_path,
     .plain = do_config_file, .value = config_file_text},
    {"about", "About xglider", "Show the version",
     "", MENU_HELP, 205, .waits = WAITS_FOR_NOTHING, .request = REQUEST_READ, .value = about_text},
    {0},
};
// clang-format on
