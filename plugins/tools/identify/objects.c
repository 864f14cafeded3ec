/* Cells within 2 of each other can share a neighbour, so they make one cluster. Some oscillators,
 * such as the pentadecathlon, fall apart in some phases, so the clusters that do not repeat get a
 * second try, gathered from further away. */
#include "tools/identify/objects.h"

#include <stdlib.h>

enum { NEAR = 2, FAR = 8, LARGEST_OBJECT = 400, FIRST_SLOTS = 256 };

typedef struct Known {
    uint64_t hash;    /* of the shape and the longest period tried; 0 in an empty slot */
    Species *species; /* NULL if it does not repeat */
} Known;

struct Splitter {
    XgHost *host;
    Stepper stepper;
    Known *known; /* a hash table, at most half full */
    size_t known_count, mask;
    CellList cluster;
    uint64_t longest, effort;
};

Splitter *splitter_new(XgHost *host, const XgRule *rule)
{
    Splitter *splitter = malloc(sizeof *splitter);
    Known *known = calloc(FIRST_SLOTS, sizeof *known);
    if (!splitter || !known) {
        free(splitter);
        free(known);
        return NULL;
    }
    *splitter = (Splitter){host, {.rule = rule}, known, .mask = FIRST_SLOTS - 1};
    return splitter;
}

static void species_free(Species *species)
{
    if (species)
        cell_list_free(&species->cells);
    free(species);
}

void splitter_free(Splitter *splitter)
{
    if (!splitter)
        return;
    for (size_t slot = 0; slot <= splitter->mask; slot++)
        species_free(splitter->known[slot].species);
    free(splitter->known);
    stepper_free(&splitter->stepper);
    cell_list_free(&splitter->cluster);
    free(splitter);
}

uint64_t splitter_effort(const Splitter *splitter)
{
    return splitter->effort;
}

/* ---- Whether a shape repeats ---- */

static int64_t floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static void find_hull(Species *species)
{
    const Velocity velocity = species->velocity;
    const int64_t period = (int64_t)velocity.period;
    XgBox *hull = &species->hull;
    for (int64_t time = 0; time < period; time++) {
        for (size_t i = species->starts[time]; i < species->starts[time + 1]; i++) {
            /* Its place in the gliding frame, in periods, rounded outwards. */
            const int64_t x = species->cells.cells[i].x * period - velocity.dx * time;
            const int64_t y = species->cells.cells[i].y * period - velocity.dy * time;
            const XgPoint corners[] = {{hull->left, hull->top},
                                       {hull->right, hull->bottom},
                                       {floor_divide(x, period), floor_divide(y, period)},
                                       {-floor_divide(-x, period), -floor_divide(-y, period)}};
            *hull = cells_box(corners, 4);
        }
    }
}

/* Leaves the period 0 if the cluster does not come back. False if memory ran out. */
static bool run_alone(Splitter *splitter, Species *species)
{
    const CellList *cluster = &splitter->cluster;
    Stepper *stepper = &splitter->stepper;
    const XgPoint first = cluster->cells[0];
    if (!stepper_load(stepper, cluster->cells, cluster->count))
        return false;
    for (uint64_t time = 1; time <= splitter->longest; time++) {
        for (const XgPoint *cell = stepper->now.cells;
             cell < stepper->now.cells + stepper->now.count; cell++)
            if (!cell_list_add(&species->cells, (XgPoint){cell->x - first.x, cell->y - first.y}))
                return false;
        species->starts[time] = species->cells.count;
        splitter->effort += stepper->now.count;
        if (!stepper_step(stepper))
            return false;
        XgPoint move;
        if (same_shape(cluster->cells, cluster->count, &stepper->now, &move)) {
            species->velocity = (Velocity){time, move.x, move.y};
            find_hull(species);
            break;
        }
        if (stepper->now.count == 0 || stepper->now.count > LARGEST_OBJECT)
            break;
    }
    return true;
}

static Known *slot_for(Known *known, size_t mask, uint64_t hash)
{
    size_t slot = hash >> 1 & mask;
    while (known[slot].hash && known[slot].hash != hash)
        slot = (slot + 1) & mask;
    return &known[slot];
}

static bool make_room(Splitter *splitter)
{
    if (2 * splitter->known_count < splitter->mask)
        return true;
    const size_t mask = 2 * splitter->mask + 1;
    Known *known = calloc(mask + 1, sizeof *known);
    if (!known)
        return false;
    for (const Known *old = splitter->known; old <= splitter->known + splitter->mask; old++)
        if (old->hash)
            *slot_for(known, mask, old->hash) = *old;
    free(splitter->known);
    splitter->known = known;
    splitter->mask = mask;
    return true;
}

/* What the splitter's cluster is; NULL if memory ran out. */
static const Known *classify(Splitter *splitter)
{
    if (!make_room(splitter))
        return NULL;
    const uint64_t hash =
        (shape_hash(splitter->cluster.cells, splitter->cluster.count) + 2 * splitter->longest) | 1;
    Known *known = slot_for(splitter->known, splitter->mask, hash);
    if (known->hash)
        return known;
    Species *species = calloc(1, sizeof *species);
    const bool enough_memory =
        species && (splitter->cluster.count > LARGEST_OBJECT || run_alone(splitter, species));
    if (!enough_memory || !species->velocity.period) {
        species_free(species);
        species = NULL;
    }
    *known = (Known){hash, species};
    splitter->known_count++;
    return enough_memory ? known : NULL;
}

/* ---- Clusters ---- */

static int compare_points(XgPoint one, XgPoint other)
{
    if (one.y != other.y)
        return one.y < other.y ? -1 : 1;
    return (one.x > other.x) - (one.x < other.x);
}

static int compare_objects(const void *one, const void *other)
{
    return compare_points(((const Object *)one)->place, ((const Object *)other)->place);
}

/* A cluster's leader is its first cell. */
typedef struct Member {
    size_t leader, next; /* `next` is 0 after the last cell of a cluster */
    bool repeats;        /* of a leader */
} Member;

static size_t leader_of(Member *members, size_t cell)
{
    while (members[cell].leader != cell)
        cell = members[cell].leader = members[members[cell].leader].leader;
    return cell;
}

static void join_row(const CellList *list, int64_t down, int64_t reach, Member *members)
{
    const XgPoint *cells = list->cells;
    for (size_t cell = 0, first = 0; cell < list->count; cell++) {
        const XgPoint from = {cells[cell].x - reach, cells[cell].y + down};
        const XgPoint to = {cells[cell].x + (down ? reach : -1), from.y};
        while (first < list->count && compare_points(cells[first], from) < 0)
            first++;
        for (size_t i = first; i < list->count && compare_points(cells[i], to) <= 0; i++) {
            const size_t one = leader_of(members, cell);
            const size_t other = leader_of(members, i);
            members[one > other ? one : other].leader = one > other ? other : one;
        }
    }
}

static void find_clusters(const CellList *list, int64_t reach, Member *members)
{
    for (size_t cell = 0; cell < list->count; cell++)
        members[cell] = (Member){.leader = cell};
    for (int64_t down = 0; down <= reach; down++)
        join_row(list, down, reach, members);
    for (size_t cell = list->count; cell-- > 0;) {
        const size_t leader = members[cell].leader = leader_of(members, cell);
        if (leader != cell) {
            members[cell].next = members[leader].next;
            members[leader].next = cell;
        }
    }
}

static bool take_cluster(Splitter *splitter, const CellList *list, Member *members, size_t leader,
                         Split *split)
{
    splitter->cluster.count = 0;
    size_t cell = leader;
    do {
        if (!cell_list_add(&splitter->cluster, list->cells[cell]))
            return false;
    } while ((cell = members[cell].next));
    const Known *known = classify(splitter);
    if (known && known->species) {
        members[leader].repeats = true;
        split->objects[split->count++] = (Object){known->species, list->cells[leader]};
    }
    return known != NULL;
}

/* Moves the clusters that repeat from the split's rest to its objects. */
static bool take_objects(Splitter *splitter, int64_t reach, Member *members, Split *split)
{
    CellList *list = &split->rest;
    find_clusters(list, reach, members);
    for (size_t cell = 0; cell < list->count; cell++)
        if (members[cell].leader == cell && !take_cluster(splitter, list, members, cell, split))
            return false;
    size_t kept = 0;
    for (size_t cell = 0; cell < list->count; cell++)
        if (!members[members[cell].leader].repeats)
            list->cells[kept++] = list->cells[cell];
    list->count = kept;
    return true;
}

XgStatus split_cells(Splitter *splitter, const XgNode *root, uint64_t longest, Split *split)
{
    splitter->longest = longest;
    split->count = 0;
    const XgStatus status = cell_list_read(&split->rest, splitter->host, root);
    const size_t count = split->rest.count;
    if (status != XG_OK || count == 0)
        return status;
    splitter->effort += count;
    free(split->objects);
    split->objects = reallocarray(NULL, count, sizeof *split->objects);
    Member *members = calloc(count, sizeof *members);
    const bool done = split->objects && members && take_objects(splitter, NEAR, members, split) &&
                      take_objects(splitter, FAR, members, split);
    free(members);
    if (done)
        qsort(split->objects, split->count, sizeof *split->objects, compare_objects);
    return done ? XG_OK : XG_FULL;
}

const Object *split_find(const Split *split, const Species *species, XgPoint place)
{
    const Object wanted = {species, place};
    const Object *found = split->count ? bsearch(&wanted, split->objects, split->count,
                                                 sizeof wanted, compare_objects)
                                       : NULL;
    return found && found->species == species ? found : NULL;
}

void split_free(Split *split)
{
    free(split->objects);
    cell_list_free(&split->rest);
    *split = (Split){0};
}

uint64_t object_hash(const Object *object, int64_t generations, XgPoint origin)
{
    const Species *species = object->species;
    const int64_t period = (int64_t)species->velocity.period;
    const int64_t cycles = floor_divide(generations, period);
    const size_t *start = species->starts + (generations - cycles * period);
    origin.x -= object->place.x + cycles * species->velocity.dx;
    origin.y -= object->place.y + cycles * species->velocity.dy;
    return cells_hash(species->cells.cells + start[0], start[1] - start[0], origin);
}
