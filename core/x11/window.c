#include "x11/window.h"

#include "base/signals.h"
#include "commands/session.h"
#include "x11/events.h"
#include "x11/full_screen.h"
#include <math.h>
#include <poll.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>

enum { EXIT_USAGE = 2 };

typedef struct App {
    Client client;
    SessionOptions options;
    Session *session;
    const ScriptOptions *script_options;
    WindowScripts *scripts;
    bool script_failed;
    Fonts *fonts;
    FullScreen full_screen;
    uint64_t host_serial; /* of the config that the fonts come from */
    Signals signals;
    int socket;        /* to the X server */
    atomic_int caught; /* the signal that is ending the program, or 0 */
    Task task;
    /* Xlib is not safe to return to once its connection has failed. */
    jmp_buf on_loss;
    bool lost;
} App;

static void say(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "xglider: %s\n", message);
}

static void jump_on_loss(Display *display, void *user)
{
    (void)display;
    App *app = user;
    app->lost = true;
    longjmp(app->on_loss, 1);
}

/* Shutting the socket wakes the event loop, even from a write to a dead link. The program then ends
 * as it does when the display is lost. */
static void end_on_signal(void *user, int number)
{
    App *app = user;
    app->caught = number;
    shutdown(app->socket, SHUT_RDWR);
}

static const Config *current_config(App *app)
{
    const SessionState *state = session_state(app->session);
    app->host_serial = state->host_serial;
    return &state->host->config;
}

static XgStatus open_window(App *app, const char *geometry)
{
    Client *client = &app->client;
    const Config *config = current_config(app);
    app->fonts = fonts_open(&client->server, config->font);
    if (!app->fonts)
        return task_fail(&app->task, "there are no fonts, neither here nor on the X server");
    Rect smallest, preferred;
    ui_window_sizes(fonts_metrics(app->fonts), &smallest, &preferred);
    int width = 0, height = 0;
    if (session_remembered_size(app->session, &width, &height))
        preferred = (Rect){0, 0, MAX(width, smallest.width), MAX(height, smallest.height)};
    toplevel_open(&client->toplevel, &client->server, geometry ? geometry : config->geometry,
                  smallest, toplevel_geometry_size(config->geometry, preferred));
    session_note_window_size(app->session, client->toplevel.width, client->toplevel.height);
    presenter_open(&client->presenter, &client->toplevel, app->fonts, config->shared_memory);
    exchange_open(&client->exchange, &client->server, client->toplevel.window);
    client->ui = ui_new(app->session, fonts_metrics(app->fonts));
    if (!client->ui)
        return task_out_of_memory(&app->task);
    events_announce_size(client);
    return XG_OK;
}

static void follow_config(App *app)
{
    if (session_state(app->session)->host_serial == app->host_serial)
        return;
    Client *client = &app->client;
    const Config *config = current_config(app);
    Fonts *fonts = fonts_open(&client->server, config->font);
    if (!fonts)
        return;
    presenter_restyle(&client->presenter, fonts, config->shared_memory);
    ui_set_metrics(client->ui, fonts_metrics(fonts));
    fonts_close(app->fonts);
    app->fonts = fonts;
    Rect smallest, preferred;
    ui_window_sizes(fonts_metrics(fonts), &smallest, &preferred);
    toplevel_set_smallest(&client->toplevel, smallest);
}

/* The keyboard and the cursor take round trips to set up, so that waits until the first frame has
 * been sent. */
static void set_up_devices(Client *client)
{
    Presenter *presenter = &client->presenter;
    if (!client->settled && presenter->mapped && !presenter->scene) {
        keyboard_open(&client->keyboard, client->server.display, client->toplevel.window);
        flow_disregard_times(&presenter->flow);
        client->settled = true;
    }
    if (client->settled)
        toplevel_set_pointer(&client->toplevel, presenter->pointer);
}

static void sleep_until(const App *app, double deadline)
{
    const Client *client = &app->client;
    Display *display = client->server.display;
    if (XPending(display) > 0)
        return;
    struct pollfd sources[2 + CONTROL_MAX_SOURCES] = {{ConnectionNumber(display), POLLIN, 0},
                                                      {ui_descriptor(client->ui), POLLIN, 0}};
    const size_t count = 2 + window_scripts_sources(app->scripts, sources + 2);
    const double seconds = fmax(fmin(deadline - clock_now(), INT32_MAX), 0);
    const struct timespec timeout = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    ppoll(sources, count, deadline == 0 ? NULL : &timeout, NULL);
}

static XgStatus run_loop(App *app)
{
    Client *client = &app->client;
    for (;;) {
        events_dispatch(client);
        session_note_window_size(app->session, client->toplevel.width, client->toplevel.height);
        ui_update(client->ui);
        bool has_commands = false;
        const XgStatus status = window_scripts_update(app->scripts, &app->task, &has_commands);
        app->script_failed = status != XG_OK;
        if (app->script_failed)
            return status;
        if (ui_finished(client->ui))
            return XG_OK;
        if (client->destroyed)
            return task_fail(&app->task, "another program destroyed the window");
        follow_config(app);
        full_screen_follow(&app->full_screen, &client->toplevel, app->session);
        const double next_transfer = exchange_advance(&client->exchange, client->ui);
        double next_frame = 0;
        if (!presenter_advance(&client->presenter, client->ui, &next_frame))
            return task_out_of_memory(&app->task);
        set_up_devices(client);
        if (!has_commands)
            sleep_until(app, sooner(sooner(next_transfer, next_frame), ui_deadline(client->ui)));
    }
}

static XgStatus run(App *app, const char *display, const char *geometry,
                    const SessionOptions *options)
{
    if (setjmp(app->on_loss)) {
        const int caught = app->caught;
        if (caught)
            return task_fail(&app->task, "stopped by a signal: %s", strsignal(caught));
        return task_fail(&app->task, "the connection to the display was lost");
    }
    Server *server = &app->client.server;
    XgStatus status = server_open(server, display, jump_on_loss, app, &app->task);
    if (status != XG_OK)
        return status;
    app->socket = ConnectionNumber(server->display);
    app->signals = (Signals){.notify = end_on_signal, .user = app};
    if (!signals_watch(&app->signals))
        return task_fail(&app->task, "cannot start a thread");
    app->options = *options;
    app->options.display = DisplayString(server->display);
    /* A script must do the same whatever was chosen in some other window. */
    app->options.remembers =
        app->script_options->script.count == 0 && !app->script_options->control;
    status = session_open(&app->options, &app->task, &app->session);
    if (status == XG_OK)
        status = window_scripts_open(app->script_options, app->session, &app->task, &app->scripts);
    if (status == XG_OK)
        status = open_window(app, geometry);
    if (status == XG_OK)
        status = run_loop(app);
    if (status == XG_OK)
        offer_hand_over(&app->client.exchange.offer);
    return status;
}

static void rescue(Session *session)
{
    Task task = {.warn = say};
    const char *path = NULL;
    const XgStatus status = session_rescue(session, &task, &path);
    if (status != XG_OK)
        task_warn(&task, "unsaved work could not be kept: %s", task_message(&task, status));
    else if (path)
        task_warn(&task, "unsaved work is in %s; the next start offers to restore it", path);
}

static void close_display(App *app)
{
    Client *client = &app->client;
    if (setjmp(app->on_loss))
        return;
    keyboard_close(&client->keyboard);
    presenter_close(&client->presenter);
    fonts_close(app->fonts);
    server_close(&client->server);
    fonts_finish();
}

int window_run(const char *display, const char *geometry, const SessionOptions *options,
               const ScriptOptions *scripts)
{
    App *app = &(App){.script_options = scripts, .task.warn = say};
    if (geometry && !toplevel_geometry_valid(geometry)) {
        task_warn(&app->task, "-geometry %s: expected WIDTHxHEIGHT+X+Y, as in 800x600+0+0",
                  geometry);
        return EXIT_USAGE;
    }
    signal(SIGPIPE, SIG_IGN);
    keyboard_prepare();
    const XgStatus status = run(app, display, geometry, options);
    if (status != XG_OK)
        say(NULL, task_message(&app->task, status));
    if (status != XG_OK && app->client.ui && !app->script_failed)
        rescue(app->session);
    window_scripts_close(app->scripts);
    if (app->client.ui)
        ui_free(app->client.ui);
    if (app->session)
        session_close(app->session);
    exchange_close(&app->client.exchange);
    toplevel_close(&app->client.toplevel);
    if (!app->lost)
        close_display(app);
    signals_stop(&app->signals);
    if (app->lost) {
        /* Xlib's objects cannot be freed once the connection is lost. */
        fflush(NULL);
        _Exit(status == XG_OK ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (status == XG_DECLINED)
        return EXIT_USAGE;
    return status == XG_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
