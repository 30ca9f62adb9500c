// Voyages of a blindfolded Captain. maps/voyages/helmsman.py explains the model, and has the
// same clock-face rule in NumPy; a test compares the two.
#include "passage.h"

enum { FLEET = 64 };  // so that a set of them fits in 64 bits

typedef struct { float x[FLEET], y[FLEET]; } Vectors;

// Voyages along one route, which are sailed in step so that four can be worked out at once.
typedef struct {
    Vectors pen, velocity, called, bias;
    float room[FLEET];
    int32_t mark[FLEET];    // the station abeam, or by the other rule the corner ahead
    int32_t number[FLEET];  // its place in the log
    Random random[FLEET];
    int afloat;
} Fleet;

typedef struct { int8_t *ends; float *seconds; Point *places; } Log;

static inline Point get(const Vectors *all, int n) { return (Point){all->x[n], all->y[n]}; }
static inline void set(Vectors *all, int n, Point to) { all->x[n] = to.x, all->y[n] = to.y; }
static inline Points get4(const Vectors *all, int n) { return (Points){FLOATS(all->x, n), FLOATS(all->y, n)}; }
static inline void set4(Vectors *all, int n, Points to) { FLOATS(all->x, n) = to.x, FLOATS(all->y, n) = to.y; }

// What chance does to four calls.
typedef struct { Ints mixed_up; Points noise; } Slips;

static inline Slips draw_slips(Random *random, const Helmsman *helmsman) {
    uint64_t a = random_bits(random), b = random_bits(random + 1);
    uint64_t c = random_bits(random + 2), d = random_bits(random + 3);
    Ints high = {a >> 40, b >> 40, c >> 40, d >> 40};
    Ints turn = {a % TURN_TABLE, b % TURN_TABLE, c % TURN_TABLE, d % TURN_TABLE};
    return (Slips){as_floats(high) * 0x1p-24f < helmsman->mix_ups, points_at(helmsman->noise, turn)};
}

static inline Ints station_abeam(const Route *route, Ints from, Points pen) {
    Floats progress = dot4(minus4(pen, points_at(route->at, from)), points_at(route->tangent, from));
    return clamped4(from + in_stations(progress), 0, route->last_station);
}

static inline Points nearest_hour(Points way) {
    Floats x = __builtin_elementwise_abs(way.x), y = __builtin_elementwise_abs(way.y);
    Ints past_15 = y > 0.2679492f * x, past_45 = y > x, past_75 = y > 3.7320508f * x;
    Floats none = 0, half = 0.5f, most = 0.8660254f, all = 1;
    Floats across = past_75 ? none : past_45 ? half : past_15 ? most : all;
    Floats up = past_75 ? all : past_45 ? most : past_15 ? half : none;
    return (Points){__builtin_elementwise_copysign(across, way.x), __builtin_elementwise_copysign(up, way.y)};
}

// The usual rule: aim a little way along the route, and call an hour of the clock face.
static void call_hours(Fleet *restrict fleet, const Route *route, const Helmsman *helmsman) {
    for (int n = 0; n < fleet->afloat; n += 4) {
        Points pen = get4(&fleet->pen, n);
        Ints station = INTS(fleet->mark, n);
        Ints aimed_at = clamped4(station + (Ints)GATHER(route->ahead, station), 0, route->last_station);
        Ints same = station_abeam(route, station, pen), next = station_abeam(route, aimed_at, pen);
        Points off_same = minus4(pen, points_at(route->at, same)), off_next = minus4(pen, points_at(route->at, next));
        INTS(fleet->mark, n) = dot4(off_next, off_next) < dot4(off_same, off_same) ? next : same;
    }
    for (int n = 0; n < fleet->afloat; n += 4) {
        Ints station = INTS(fleet->mark, n);
        Slips slips = draw_slips(&fleet->random[n], helmsman);
        Points hour = nearest_hour(minus4(points_at(route->aim, station), get4(&fleet->pen, n)));
        hour.x = slips.mixed_up ? -hour.x : hour.x;
        Floats speed = smaller4((Floats)GATHER(route->speed, station), safe_speed(helmsman, FLOATS(fleet->room, n)));
        set4(&fleet->called, n, turned4(scaled4(turned4(hour, get4(&fleet->bias, n)), speed), slips.noise));
    }
}

static inline Points last_leg(const Route *route, Ints corner) {
    return unit4(minus4(points_at(route->corners, corner), points_at(route->corners, corner - 1)));
}

// The nearest of 0, 15, 45, 90 and 180 degrees to the left, to an angle with this cosine.
static inline Points nearest_turn(Floats cosine) {
    static const Point TURNS[] = {{1, 0}, {0.9659258f, 0.258819f}, {0.7071068f, 0.7071068f}, {0, 1}, {-1, 0}};
    return points_at(TURNS, -((cosine < 0.9914f) + (cosine < 0.866f) + (cosine < 0.3827f) + (cosine < -0.7071f)));
}

// The other rule: head for the route's next corner, by calling turns from the present heading.
// The speed depends on the water that the pen is about to enter.
static void call_turns(Fleet *fleet, const Route *route, const Waters *waters, const Helmsman *helmsman, bool first) {
    for (int n = 0; n < fleet->afloat; n += 4) {
        Points velocity = get4(&fleet->velocity, n);
        Points heading = first ? turned4(four_of(route->tangent[0]), get4(&fleet->bias, n)) : unit4(velocity);
        Points soon = plus4(get4(&fleet->pen, n), scaled4(velocity, helmsman->delay));
        Floats room = FLOATS(fleet->room, n), stroke = safe_speed(helmsman, room) * helmsman->call_interval;
        Ints corner = INTS(fleet->mark, n), reached;
        do {
            Floats left = dot4(minus4(points_at(route->corners, corner), soon), last_leg(route, corner));
            corner -= reached = (corner < route->last_corner) & (left <= stroke / 2);
        } while (true_bits(reached));
        INTS(fleet->mark, n) = corner;
        Ints docking = corner == route->last_corner;
        Floats overshoot = docking ? (Floats)3 : (Floats)0;
        Points goal = plus4(points_at(route->corners, corner), scaled4(last_leg(route, corner), overshoot));
        Points way = unit4(minus4(goal, soon)), turn = nearest_turn(dot4(way, heading));
        Slips slips = draw_slips(&fleet->random[n], helmsman);
        Ints to_the_right = heading.x * way.y < heading.y * way.x;
        turn.y = to_the_right != slips.mixed_up ? -turn.y : turn.y;
        Floats at_offing = room_at(waters, route->corners[route->last_corner - 1]);
        Floats ahead = docking ? at_offing : room_at4(waters, plus4(soon, scaled4(way, stroke)));
        Floats speed = safe_speed(helmsman, smaller4(room, ahead));
        set4(&fleet->called, n, turned4(scaled4(turned4(heading, turn), speed), slips.noise));
    }
}

// Logs the end of the nth voyage, and gives its place in the fleet to the last.
static void finish(Fleet *fleet, int n, const Log *log, int end, float seconds, Point place) {
    int number = fleet->number[n], last = --fleet->afloat;
    log->ends[number] = end, log->seconds[number] = seconds, log->places[number] = place;
    set(&fleet->pen, n, get(&fleet->pen, last));
    set(&fleet->velocity, n, get(&fleet->velocity, last));
    set(&fleet->called, n, get(&fleet->called, last));
    set(&fleet->bias, n, get(&fleet->bias, last));
    fleet->room[n] = fleet->room[last], fleet->mark[n] = fleet->mark[last];
    fleet->number[n] = fleet->number[last], fleet->random[n] = fleet->random[last];
}

// Of so many points along a step, the first that is not on water, counting from 1. Or else 0.
static inline int first_aground(const Waters *waters, Point from, Point step, int samples) {
    for (int n = 1; n <= samples; n += 4) {
        Floats shares = as_floats(n + ZERO_TO_THREE) / (float)samples;
        Floats room = room_at4(waters, plus4(four_of(from), scaled4(four_of(step), shares)));
        int aground = true_bits((room == 0) & (n + ZERO_TO_THREE <= samples));
        if (aground) return n + __builtin_ctz(aground);
    }
    return 0;
}

// Moves each pen for a while, and finishes the voyages that touch something.
static void stroke(Fleet *restrict fleet, float began, float duration, int start, const Waters *waters, const Log *log) {
    // Most strokes lie within the sea room of their two ends. Only the rest are traced mm by mm.
    uint64_t inshore = 0;
    for (int n = 0; n < fleet->afloat; n += 4) {
        Points pen = get4(&fleet->pen, n), step = scaled4(get4(&fleet->velocity, n), duration);
        Points after = plus4(pen, step);
        Floats before = FLOATS(fleet->room, n), room = room_at4(waters, after);
        Ints close = (before + room < length4(step) + 2) | (room == 0);
        set4(&fleet->pen, n, (Points){close ? pen.x : after.x, close ? pen.y : after.y});
        FLOATS(fleet->room, n) = close ? before : room;
        inshore |= (uint64_t)true_bits(close) << n;
    }
    while (inshore) {
        int n = 63 - __builtin_clzll(inshore);
        inshore ^= 1ull << n;
        if (n >= fleet->afloat) continue;
        Point pen = get(&fleet->pen, n), step = scaled(get(&fleet->velocity, n), duration);
        int samples = floored(1 + 2 * length(step)), touch = first_aground(waters, pen, step, samples);
        Point place = plus(pen, touch ? scaled(step, (float)touch / samples) : step);
        int cell = cell_at(waters, place);
        if (!touch) set(&fleet->pen, n, place), fleet->room[n] = waters->sea_room[cell];
        else if (waters->landfall[cell] != start)  // the Land just left does not count
            finish(fleet, n, log, waters->landfall[cell], began + duration * touch / samples, place);
    }
}

static void launch(Fleet *fleet, int first, int count, uint32_t seed, const Route *route, const Waters *waters,
                   const Helmsman *helmsman) {
    fleet->afloat = count;
    float room = room_at(waters, route->at[0]);
    for (int n = 0; n < count || n % 4; n++) {
        fleet->number[n] = first + n;
        fleet->random[n] = random_stream(seed, first + n);
        set(&fleet->bias, n, helmsman->bias[random_below(&fleet->random[n], TURN_TABLE)]);
        set(&fleet->pen, n, route->at[0]);
        set(&fleet->velocity, n, (Point){0, 0});
        fleet->room[n] = room, fleet->mark[n] = helmsman->calls_turns ? 1 : 0;
    }
}

static void sail_fleet(Fleet *fleet, const Route *route, const Waters *waters, const Helmsman *helmsman, const Log *log) {
    float delay = helmsman->delay, obeying = helmsman->call_interval - delay;
    for (float now = 0; now < helmsman->seconds && fleet->afloat; now += helmsman->call_interval) {
        if (helmsman->calls_turns) call_turns(fleet, route, waters, helmsman, now == 0);
        else call_hours(fleet, route, helmsman);
        // Two strokes to a call: one on the old heading, and one on the new.
        stroke(fleet, now, delay, route->start, waters, log);
        for (int n = 0; n < fleet->afloat; n += 4) set4(&fleet->velocity, n, get4(&fleet->called, n));
        stroke(fleet, now + delay, obeying, route->start, waters, log);
    }
    for (int n = fleet->afloat; n--;) finish(fleet, n, log, ADRIFT, __builtin_inff(), get(&fleet->pen, n));
}

typedef struct { int32_t start, corners, voyages; } Trip;

// `corners` has every trip's route, one after the other. `space` has nine floats for each of `stations`.
void EXPORT(sail)(const float *sea_room, const int8_t *landfall, int columns, int cells,
                  const Helmsman *helmsman, const Trip *trips, int trip_count, const Point *corners,
                  float *space, int stations, uint32_t seed, int8_t *ends, float *seconds, Point *places) {
    Waters waters = {sea_room, landfall, columns, cells};
    Log log = {ends, seconds, places};
    Point *points = (Point *)space;
    Route route = {.at = points, .tangent = points + stations, .aim = points + 2 * stations,
                   .speed = space + 6 * stations, .room = space + 7 * stations,
                   .ahead = (int32_t *)space + 8 * stations};
    Fleet fleet;
    int done = 0;
    for (const Trip *trip = trips; trip < trips + trip_count; corners += trip++->corners) {
        route.corners = corners, route.last_corner = trip->corners - 1, route.start = trip->start;
        read_route(&route, &waters, helmsman);
        for (int left = trip->voyages, count; left; left -= count, done += count) {
            count = clamped(left, 0, FLEET);
            launch(&fleet, done, count, seed, &route, &waters, helmsman);
            sail_fleet(&fleet, &route, &waters, helmsman, &log);
        }
    }
}
