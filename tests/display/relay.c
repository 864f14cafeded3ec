/* A slow link for X, on the loopback interface: what ssh over a real network feels like.
 *
 *     relay ROUND_TRIP_MS MBIT_A_SECOND COUNT_FILE
 *
 * It prints the name of a new display, whose clients reach the local server in $DISPLAY. The file
 * always holds the bytes carried so far, to the server and back. Like OpenSSH, it lets 2 MiB
 * queue. */
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

enum {
    X_PORT = 6000,
    FIRST_DISPLAY = 400,
    LAST_DISPLAY = 900,
    PACKET_BYTES = 4096,
    QUEUE_BYTES = 2 << 20,
    MOST_LANES = 32
};

typedef struct Packet {
    struct Packet *next;
    double due;
    size_t size, sent; /* a size of 0 is the end of the stream */
    char data[PACKET_BYTES];
} Packet;

/* One direction of a connection. Even lanes go to the server, and the next one comes back. */
typedef struct Lane {
    bool open, ended;
    int from, to;
    Packet *first, *last;
    size_t queued;
} Lane;

typedef struct Relay {
    double delay, seconds_a_byte;
    int listener, count_file;
    struct sockaddr_un server;
    double wire_free[2];
    uint64_t carried[2];
    Lane lanes[MOST_LANES];
} Relay;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void check(bool ok, const char *what)
{
    if (!ok) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

static int listen_on_free_display(int listener)
{
    for (int display = FIRST_DISPLAY; display < LAST_DISPLAY; display++) {
        const struct sockaddr_in address = {.sin_family = AF_INET,
                                            .sin_port = htons((uint16_t)(X_PORT + display)),
                                            .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
        if (bind(listener, (const struct sockaddr *)&address, sizeof address) == 0)
            return listen(listener, MOST_LANES) == 0 ? display : -1;
    }
    return -1;
}

static void accept_client(Relay *relay)
{
    const int client = accept(relay->listener, NULL, NULL), on = 1;
    const int server = socket(AF_UNIX, SOCK_STREAM, 0);
    check(client >= 0 && server >= 0, "accept");
    check(connect(server, (struct sockaddr *)&relay->server, sizeof relay->server) == 0, "connect");
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    int lane = 0;
    while (lane < MOST_LANES && relay->lanes[lane].open)
        lane += 2;
    check(lane < MOST_LANES, "too many clients");
    relay->lanes[lane] = (Lane){.open = true, .from = client, .to = server};
    relay->lanes[lane + 1] = (Lane){.open = true, .from = server, .to = client};
}

static void drop_first(Lane *lane)
{
    Packet *packet = lane->first;
    lane->first = packet->next;
    lane->queued -= packet->size;
    free(packet);
}

static void hang_up(Relay *relay, int index)
{
    for (int i = index & ~1; i <= (index | 1); i++) {
        Lane *lane = &relay->lanes[i];
        while (lane->first)
            drop_first(lane);
        close(lane->from);
        *lane = (Lane){0};
    }
}

static void take_in(Relay *relay, int index)
{
    Lane *lane = &relay->lanes[index];
    Packet *packet = calloc(1, sizeof *packet);
    check(packet != NULL, "calloc");
    const ssize_t size = recv(lane->from, packet->data, sizeof packet->data, 0);
    packet->size = size > 0 ? (size_t)size : 0;
    lane->ended = size <= 0;
    double *wire_free = &relay->wire_free[index % 2];
    *wire_free = fmax(*wire_free, now()) + (double)packet->size * relay->seconds_a_byte;
    packet->due = *wire_free + relay->delay;
    *(lane->first ? &lane->last->next : &lane->first) = packet;
    lane->last = packet;
    lane->queued += packet->size;
}

static void write_counts(const Relay *relay)
{
    char line[64];
    const int size = snprintf(line, sizeof line, "%-19" PRIu64 " %-19" PRIu64 "\n",
                              relay->carried[0], relay->carried[1]);
    check(pwrite(relay->count_file, line, (size_t)size, 0) == size, "count file");
}

static void pass_on(Relay *relay, int index)
{
    Lane *lane = &relay->lanes[index];
    Packet *packet = lane->first;
    const ssize_t size = send(lane->to, packet->data + packet->sent, packet->size - packet->sent,
                              MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size <= 0) {
        hang_up(relay, index);
        return;
    }
    relay->carried[index % 2] += (uint64_t)size;
    write_counts(relay);
    packet->sent += (size_t)size;
    if (packet->sent == packet->size)
        drop_first(lane);
}

static void serve(Relay *relay)
{
    struct pollfd waits[2 * MOST_LANES + 1];
    struct pollfd *reads = waits, *writes = waits + MOST_LANES, *arrivals = writes + MOST_LANES;
    const double start = now();
    double wait = 1;
    for (int i = 0; i < MOST_LANES; i++) {
        const Lane *lane = &relay->lanes[i];
        const bool hungry = lane->open && !lane->ended && lane->queued < QUEUE_BYTES;
        const bool due = lane->first && lane->first->due <= start;
        reads[i] = (struct pollfd){hungry ? lane->from : -1, POLLIN, 0};
        writes[i] = (struct pollfd){due ? lane->to : -1, POLLOUT, 0};
        if (lane->first && !due)
            wait = fmin(wait, lane->first->due - start);
    }
    *arrivals = (struct pollfd){relay->listener, POLLIN, 0};
    const struct timespec timeout = {(time_t)wait, (long)(fmod(wait, 1) * 1e9)};
    ppoll(waits, sizeof waits / sizeof *waits, &timeout, NULL);
    for (int i = 0; i < MOST_LANES; i++) {
        if (reads[i].revents && relay->lanes[i].open)
            take_in(relay, i);
        if (writes[i].revents && relay->lanes[i].first)
            pass_on(relay, i);
    }
    if (arrivals->revents)
        accept_client(relay);
}

int main(int argc, char **argv)
{
    const char *server = getenv("DISPLAY");
    if (argc != 4 || !server || server[0] != ':') {
        fputs("usage: DISPLAY=:N relay ROUND_TRIP_MS MBIT_A_SECOND COUNT_FILE\n", stderr);
        return 2;
    }
    Relay relay = {.delay = strtod(argv[1], NULL) / 2000,
                   .seconds_a_byte = 8 / (strtod(argv[2], NULL) * 1e6),
                   .listener = socket(AF_INET, SOCK_STREAM, 0),
                   .count_file = open(argv[3], O_WRONLY | O_CREAT | O_TRUNC, 0600),
                   .server.sun_family = AF_UNIX};
    snprintf(relay.server.sun_path, sizeof relay.server.sun_path, "/tmp/.X11-unix/X%ld",
             strtol(server + 1, NULL, 10));
    write_counts(&relay);
    const int display = listen_on_free_display(relay.listener);
    check(display >= 0, "listen");
    printf("127.0.0.1:%d\n", display);
    fflush(stdout);
    for (;;)
        serve(&relay);
}
