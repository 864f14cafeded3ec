/* The commands that ask about the pattern for a script, and the one that runs a script. */
#include "commands/rewrite.h"

#include "base/array.h"
#include "base/number.h"
#include "tree/walk.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LISTED_CELLS = 1000000 };

static bool describe_selection(XgBox box, ToolReport *report)
{
    char text[128];
    snprintf(text, sizeof text, "%" PRId64 ",%" PRId64 ",%" PRIu64 ",%" PRIu64, box.left, box.top,
             (uint64_t)box.right - (uint64_t)box.left + 1,
             (uint64_t)box.bottom - (uint64_t)box.top + 1);
    ReportField *field = report->fields = malloc(sizeof *field);
    if (!field)
        return false;
    *field = (ReportField){strdup("selection"), NULL, strdup(text), XG_VALUE_NUMBERS};
    report->field_count = 1;
    return field->name && field->value;
}

/* The summary line itself goes with every answer. */
static bool do_summary(Session *session)
{
    const SessionState *state = &session->state;
    ToolReport report = {0};
    const bool made = !state->has_selection || describe_selection(state->selection, &report);
    if (made)
        scripting_answer(&session->scripting, &report);
    report_clear(&report);
    return made || refuse(session, "out of memory");
}

typedef struct Listing {
    Work work;
    bool partial;
    XgBox box;
    ToolReport report;
} Listing;

static XgStatus list_run(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    ToolReport *report = user;
    for (int64_t i = 0; i < (int64_t)length; i++) {
        ReportRow *rows = array_grow(report->rows, report->row_count, sizeof *rows);
        if (!rows)
            return XG_FULL;
        report->rows = rows;
        char *text = NULL;
        if (asprintf(&text, "%" PRId64 "\t%" PRId64 "\t%u", x + i, y, state) < 0)
            return XG_FULL;
        rows[report->row_count++] = (ReportRow){.text = text};
    }
    return XG_OK;
}

static XgStatus perform_listing(Work *work, Task *task)
{
    Listing *listing = (Listing *)work;
    const XgStatus status = listing->partial
                                ? pattern_cut_out(work->pattern, listing->box, task, &work->result)
                                : XG_OK;
    if (status != XG_OK)
        return status;
    const Pattern *cells = listing->partial ? work->result : work->pattern;
    if (mpz_cmp_ui(cells->population, MAX_LISTED_CELLS) > 0)
        return task_fail(task, "At most %d cells can be listed: select fewer, or save them",
                         MAX_LISTED_CELLS);
    listing->report.headings = strdup("X\tY\tState");
    return listing->report.headings ? tree_each_run(cells->root, task, list_run, &listing->report)
                                    : task_out_of_memory(task);
}

static bool finish_listing(Session *session, Work *work)
{
    ToolReport *report = &((Listing *)work)->report;
    say(session, "%zu cell%s", report->row_count, report->row_count == 1 ? "" : "s");
    scripting_answer(&session->scripting, report);
    return true;
}

static void dispose_listing(Work *work)
{
    report_clear(&((Listing *)work)->report);
}

static const WorkType LIST = {sizeof(Listing), 0, perform_listing, finish_listing, dispose_listing};

static bool do_cells(Session *session)
{
    Listing *listing = session_new_work(session, &LIST, "Listing cells", NULL);
    if (!listing)
        return false;
    listing->partial = session->state.has_selection;
    listing->box = session->state.selection;
    return start_work_on_cells(session, &listing->work,
                               rough_count(session->state.pattern->population));
}

/* The layer above takes the path, with session_take_script. */
static bool do_script(Session *session, const char *path)
{
    free(session->scripting.wanted_script);
    session->scripting.wanted_script = strdup(path);
    return session->scripting.wanted_script || refuse(session, "out of memory");
}

// clang-format off
const Command QUERY_COMMANDS[] = {
    {"script", "Run Script...", "Run the commands in a file, one a line",
     "", MENU_FILE, 510, .flags = COMMAND_UNLISTED, .argument = "FILE", .request = REQUEST_TEXT,
     .prompt = "The script's file", .with_text = do_script},
    {"summary", "Summary", "For scripts: print the summary line, with the selection",
     "", MENU_FILE, 515, .flags = COMMAND_UNLISTED, .waits = WAITS_FOR_NOTHING,
     .plain = do_summary},
    {"cells", "List Cells", "For scripts: print X, Y and state of the selected cells, or of all",
     "", MENU_FILE, 520, .flags = COMMAND_UNLISTED, .plain = do_cells},
    {0},
};
// clang-format on
