/* Flow control against a simulated link, on a simulated clock. */
#include "support/fixture.h"

#include "x11/flow.h"
#include <math.h>

enum { BAND_BYTES = 6000, MOST_BATCHES = 1 << 14 };

typedef struct Link {
    double round_trip, bytes_a_second, jitter;
    Flow flow;
    double now, wire_free;
    double receipts[MOST_BATCHES]; /* when each batch is confirmed */
    unsigned long sent, confirmed;
    uint64_t total, seed;
    double queued; /* seconds that batches have waited for the wire */
} Link;

static void send_batch(Link *link, size_t bytes, bool frame)
{
    link->queued += fmax(link->wire_free - link->now, 0);
    link->wire_free = fmax(link->wire_free, link->now) + (double)bytes / link->bytes_a_second;
    const double delay = link->jitter * (double)random_below(&link->seed, 1000) / 1000;
    link->receipts[link->sent % MOST_BATCHES] = link->wire_free + link->round_trip + delay;
    link->total += bytes;
    flow_sent(&link->flow, ++link->sent, link->total, frame, link->now);
}

static void tick(Link *link)
{
    link->now += 0.001;
    while (link->confirmed < link->sent &&
           link->receipts[link->confirmed % MOST_BATCHES] <= link->now)
        flow_received(&link->flow, ++link->confirmed, link->now);
}

/* Sends all it may. Returns the share of the link that was used. */
static double saturate(Link *link, double seconds)
{
    const uint64_t before = link->total;
    for (const double end = link->now + seconds; link->now < end; tick(link))
        for (size_t room; (room = flow_room(&link->flow)) > 0;)
            send_batch(link, (room + BAND_BYTES - 1) / BAND_BYTES * BAND_BYTES, false);
    return (double)(link->total - before) / link->bytes_a_second / seconds;
}

/* Offers 60 frames a second. Returns how many a second were sent. */
static double animate(Link *link, size_t bytes, double seconds)
{
    int frames = 0;
    for (double end = link->now + seconds, due = link->now; link->now < end; tick(link)) {
        if (link->now >= due && flow_takes_frame(&link->flow, false)) {
            send_batch(link, bytes, true);
            due = fmax(due, link->now - 1 / 60.0) + 1 / 60.0;
            frames++;
        }
    }
    return frames / seconds;
}

static void open_link(Link *link, double round_trip, double mbit)
{
    *link = (Link){.round_trip = round_trip, .bytes_a_second = mbit * 125000, .seed = 1};
    flow_init(&link->flow, round_trip, 0);
}

static void expect_full_but_not_queued(Link *link)
{
    saturate(link, 10);
    const unsigned long before = link->sent;
    link->queued = 0;
    assert_true(saturate(link, 60) > 0.9);
    const double allowed = link->bytes_a_second < 500000 ? 0.15 : 0.02 + link->round_trip / 2;
    assert_true(link->queued / (double)(link->sent - before) < allowed);
}

static void any_link_is_filled_without_a_queue(void **state)
{
    (void)state;
    static const double links[][2] = {{0.1, 10}, {0.3, 1}, {0.002, 100}, {0.04, 50}, {0.6, 5}};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        Link link;
        open_link(&link, links[i][0], links[i][1]);
        expect_full_but_not_queued(&link);
    }
}

static void it_follows_a_link_that_changes(void **state)
{
    (void)state;
    Link link;
    open_link(&link, 0.1, 10);
    expect_full_but_not_queued(&link);
    link.bytes_a_second /= 8;
    expect_full_but_not_queued(&link);
    link.bytes_a_second *= 16;
    expect_full_but_not_queued(&link);
    link.round_trip = 0.3;
    animate(&link, 2000, 20);
    assert_true(animate(&link, 2000, 5) > 40);
}

static void small_frames_overlap_even_with_jitter(void **state)
{
    (void)state;
    Link link;
    open_link(&link, 0.1, 10);
    assert_true(animate(&link, 3000, 5) > 55);
    link.jitter = 0.12;
    assert_true(animate(&link, 3000, 20) > 40);
}

static void nothing_piles_up_on_a_dead_link(void **state)
{
    (void)state;
    Link link;
    open_link(&link, 0.1, 10);
    link.round_trip = INFINITY;
    animate(&link, 100, 10);
    assert_in_range(link.sent, 2, 10);
    assert_true(flow_takes_frame(&link.flow, true));
    while (flow_takes_frame(&link.flow, true) && link.sent < 100)
        send_batch(&link, 100, true);
    assert_in_range(link.sent, 3, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_link_is_filled_without_a_queue),
        cmocka_unit_test(it_follows_a_link_that_changes),
        cmocka_unit_test(small_frames_overlap_even_with_jitter),
        cmocka_unit_test(nothing_piles_up_on_a_dead_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
