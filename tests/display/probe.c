/* An X client that does to an xglider window what the usual tools cannot.
 *
 *     probe open COMMAND...         milliseconds from starting it to its first frame
 *     probe watch WINDOW SECONDS    frames, generations, and the seconds that they took
 *     probe pause WINDOW            milliseconds from Return to the last change on screen
 *     probe drop WINDOW TYPE DATA   drags and drops; prints "accepted" or "refused"
 *     probe multiple                asks the clipboard for text and for nonsense, at once
 *     probe manager                 as a clipboard manager: prints the copy that it is asked to
 * save */
#include "base/task.h"
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/keysym.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 30, XDND_VERSION = 5, TEXT_SIZE = 4096 };

static void check(bool ok, const char *failure)
{
    if (!ok) {
        fprintf(stderr, "probe: %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

static Atom atom(Display *display, const char *name)
{
    return XInternAtom(display, name, False);
}

static bool next_event(Display *display, int type, double deadline, XEvent *event)
{
    for (;;) {
        while (XPending(display)) {
            XNextEvent(display, event);
            if (event->type == type)
                return true;
        }
        const double left = deadline - clock_now();
        if (left <= 0)
            return false;
        poll(&(struct pollfd){ConnectionNumber(display), POLLIN, 0}, 1, (int)(left * 1000) + 1);
    }
}

static XEvent await(Display *display, int type)
{
    XEvent event;
    check(next_event(display, type, clock_now() + PATIENCE_SECONDS, &event), "no answer");
    return event;
}

static bool next_frame(Display *display, double deadline)
{
    const Atom state = atom(display, "_XGLIDER_STATE");
    XEvent event;
    while (next_event(display, PropertyNotify, deadline, &event))
        if (event.xproperty.atom == state)
            return true;
    return false;
}

/* Returns the number of bytes. */
static size_t read_property(Display *display, Window window, const char *name, void *buffer)
{
    Atom type = None;
    int format = 0;
    unsigned long count = 0, left = 0;
    unsigned char *data = NULL;
    XGetWindowProperty(display, window, atom(display, name), 0, TEXT_SIZE / 16, False,
                       AnyPropertyType, &type, &format, &count, &left, &data);
    const size_t size = format == 32 ? count * sizeof(long) : count;
    memset(buffer, 0, TEXT_SIZE);
    if (data) {
        memcpy(buffer, data, size);
        XFree(data);
    }
    return size;
}

static double state_value(Display *display, Window window, const char *label)
{
    char state[TEXT_SIZE];
    read_property(display, window, "_XGLIDER_STATE", state);
    const char *found = strstr(state, label);
    return found ? strtod(found + strlen(label), NULL) : -1;
}

static void time_opening(Display *display, char **command)
{
    XSelectInput(display, DefaultRootWindow(display), SubstructureNotifyMask);
    XSync(display, False);
    const double start = clock_now();
    const pid_t child = fork();
    check(child >= 0, "cannot fork");
    if (child == 0) {
        execvp(command[0], command);
        _exit(EXIT_FAILURE);
    }
    XEvent event;
    bool shown = next_event(display, MapNotify, start + PATIENCE_SECONDS, &event);
    if (shown) {
        XSelectInput(display, event.xmap.window, PropertyChangeMask);
        shown = state_value(display, event.xmap.window, "running=") >= 0 ||
                next_frame(display, start + PATIENCE_SECONDS);
    }
    const double end = clock_now();
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    check(shown, "no frame came");
    printf("%.0f\n", (end - start) * 1000);
}

static double next_generation(Display *display, Window window, double shown)
{
    double generation = shown;
    while (generation == shown) {
        check(next_frame(display, clock_now() + PATIENCE_SECONDS), "the frames stopped");
        generation = state_value(display, window, "generation=");
    }
    return generation;
}

/* Only frames that show a new generation count. */
static void watch(Display *display, Window window, double seconds)
{
    XSelectInput(display, window, PropertyChangeMask);
    double last = next_generation(display, window, state_value(display, window, "generation="));
    const double start = clock_now(), first = last;
    long frames = 0;
    for (; clock_now() < start + seconds; frames++)
        last = next_generation(display, window, last);
    printf("%ld %.0f %.4f\n", frames, last - first, clock_now() - start);
}

static void time_pause(Display *display, Window window)
{
    const double settled_seconds = 0.5;
    XEvent key = {.xkey = {.type = KeyPress,
                           .window = window,
                           .keycode = XKeysymToKeycode(display, XK_Return)}};
    check(state_value(display, window, "running=") == 1, "it is not running");
    XSelectInput(display, window, PropertyChangeMask);
    const double start = clock_now();
    XSendEvent(display, window, False, KeyPressMask, &key);
    while (state_value(display, window, "running=") != 0)
        check(next_frame(display, start + PATIENCE_SECONDS), "it did not pause");
    double end = clock_now(), generation = state_value(display, window, "generation=");
    while (next_frame(display, end + settled_seconds)) {
        const double shown = state_value(display, window, "generation=");
        end = shown == generation ? end : clock_now();
        generation = shown;
    }
    printf("%.0f\n", (end - start) * 1000);
}

static Window new_window(Display *display)
{
    return XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
}

static void send_message(Display *display, Window to, const char *type, const long words[5])
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = atom(display, type),
                                .format = 32}};
    memcpy(event.xclient.data.l, words, sizeof event.xclient.data.l);
    XSendEvent(display, to, False, NoEventMask, &event);
}

static bool await_consent(Display *display, const char *type)
{
    const XEvent answer = await(display, ClientMessage);
    check(answer.xclient.message_type == atom(display, type), "an answer of the wrong type");
    return answer.xclient.data.l[1] & 1;
}

/* The type is the fourth on offer, as from a file manager, so it must be looked up in the list. */
static bool drop(Display *display, Window target, const char *type, const char *data)
{
    const Window source = new_window(display);
    const Atom types[] = {XA_BITMAP, XA_PIXMAP, XA_ARC, atom(display, type)};
    XChangeProperty(display, source, atom(display, "XdndTypeList"), XA_ATOM, 32, PropModeReplace,
                    (const unsigned char *)types, 4);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), source, CurrentTime);
    const long from = (long)source, copy = (long)atom(display, "XdndActionCopy");
    send_message(display, target, "XdndEnter",
                 (const long[]){from, XDND_VERSION << 24 | 1, XA_BITMAP, XA_PIXMAP, XA_ARC});
    send_message(display, target, "XdndPosition", (const long[]){from, 0, 0, CurrentTime, copy});
    if (!await_consent(display, "XdndStatus"))
        return false;
    send_message(display, target, "XdndDrop", (const long[]){from, 0, CurrentTime, 0, 0});
    const XSelectionRequestEvent request = await(display, SelectionRequest).xselectionrequest;
    XChangeProperty(display, request.requestor, request.property, request.target, 8,
                    PropModeReplace, (const unsigned char *)data, (int)strlen(data));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request.requestor,
                                   .selection = request.selection,
                                   .target = request.target,
                                   .property = request.property}};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
    return await_consent(display, "XdndFinished");
}

static void ask_multiple(Display *display)
{
    const Window window = new_window(display);
    Atom pairs[TEXT_SIZE / sizeof(Atom)] = {atom(display, "UTF8_STRING"), atom(display, "FIRST"),
                                            XA_PIXMAP, atom(display, "SECOND")};
    XChangeProperty(display, window, atom(display, "LIST"), atom(display, "ATOM_PAIR"), 32,
                    PropModeReplace, (const unsigned char *)pairs, 4);
    XConvertSelection(display, atom(display, "CLIPBOARD"), atom(display, "MULTIPLE"),
                      atom(display, "LIST"), window, CurrentTime);
    check(await(display, SelectionNotify).xselection.property != None, "refused");
    read_property(display, window, "LIST", pairs);
    check(pairs[1] != None && pairs[3] == None, "the wrong targets were struck out");
    char text[TEXT_SIZE];
    fwrite(text, 1, read_property(display, window, "FIRST", text), stdout);
}

static void manage_clipboard(Display *display)
{
    const Window window = new_window(display);
    XSetSelectionOwner(display, atom(display, "CLIPBOARD_MANAGER"), window, CurrentTime);
    XSync(display, False);
    fputs("ready\n", stderr);
    const XSelectionRequestEvent request = await(display, SelectionRequest).xselectionrequest;
    check(request.target == atom(display, "SAVE_TARGETS"), "a request for something else");
    ask_multiple(display);
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request.requestor,
                                   .selection = request.selection,
                                   .target = request.target,
                                   .property = request.property}};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
}

int main(int argc, char **argv)
{
    Display *display = XOpenDisplay(NULL);
    check(display != NULL, "cannot open the display");
    const char *action = argc > 1 ? argv[1] : "";
    const Window window = argc > 2 ? strtoul(argv[2], NULL, 0) : None;
    if (strcmp(action, "open") == 0 && argc > 2)
        time_opening(display, argv + 2);
    else if (strcmp(action, "watch") == 0 && argc == 4)
        watch(display, window, strtod(argv[3], NULL));
    else if (strcmp(action, "pause") == 0 && argc == 3)
        time_pause(display, window);
    else if (strcmp(action, "drop") == 0 && argc == 5)
        puts(drop(display, window, argv[3], argv[4]) ? "accepted" : "refused");
    else if (strcmp(action, "multiple") == 0)
        ask_multiple(display);
    else if (strcmp(action, "manager") == 0)
        manage_clipboard(display);
    else
        check(false, "wrong usage; see the top of probe.c");
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
