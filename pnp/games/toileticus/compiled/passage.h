// How a helmsman reads a route before sailing it. See `read_passage` in maps/voyages/helmsman.py.
#pragma once
#include "fours.h"

enum { TURN_TABLE = 2048, GLANCES = 4 };
static const float STATION = 2, INLAND = 10;

typedef struct {
    float call_interval, delay, mix_ups, slowest, fastest, boldness, foresight, calls_turns, seconds;
    Point noise[TURN_TABLE], bias[TURN_TABLE];  // random turns, to pick from
} Helmsman;

typedef struct {
    const Point *corners;
    int last_corner, last_station, start;
    // These are by station.
    Point *at, *tangent, *aim;
    float *speed, *room;
    int32_t *ahead;  // how many stations away the point aimed at is
} Route;

static inline Floats safe_speed(const Helmsman *helmsman, Floats room) {
    return larger4(helmsman->slowest, smaller4(helmsman->fastest, helmsman->boldness * room));
}

static inline Ints in_stations(Floats millimetres) { return rounded4(millimetres * (1 / STATION)); }

// The points so far along a route, which goes on a little way inland.
static Points along(const Route *route, Floats distance) {
    Points found = {0};
    Ints sought = -1;
    for (int n = 1; n <= route->last_corner && true_bits(sought); n++) {
        Point from = route->corners[n - 1], leg = minus(route->corners[n], from);
        float span = length(leg);
        Points here = plus4(four_of(from), scaled4(four_of(leg), smaller4(distance, span + INLAND) / span));
        found = (Points){sought ? here.x : found.x, sought ? here.y : found.y};
        sought &= distance > span;
        distance -= span;
    }
    return found;
}

static inline void put_points(Point *first, Points points) {
    FLOATS(first, 0) = __builtin_shufflevector(points.x, points.y, 0, 4, 1, 5);
    FLOATS(first, 2) = __builtin_shufflevector(points.x, points.y, 2, 6, 3, 7);
}

// Works out, every 2 mm along a route, where to aim and how fast to go.
static void read_route(Route *route, const Waters *waters, const Helmsman *helmsman) {
    float to_quay = 0, to_offing = 0, first = STATION;
    for (int n = 1; n <= route->last_corner; n++) {
        to_offing = to_quay;
        to_quay += length(minus(route->corners[n], route->corners[n - 1]));
    }
    while (first < to_quay && room_at4(waters, along(route, first)).x == 0) first += STATION;
    int last = route->last_station = (to_quay + INLAND - first - 1e-3f) / STATION;
    for (int n = 0; n <= last; n += 4) {
        Floats mark = first + as_floats(n + ZERO_TO_THREE) * STATION;
        Points at = along(route, mark);
        put_points(&route->at[n], at);
        put_points(&route->tangent[n], unit4(minus4(along(route, mark + STATION), at)));
        FLOATS(route->room, n) = room_at4(waters, at);
    }
    // The Navigator does not slow down for the shore that is to be landed on.
    for (int n = 1; n <= last; n++)
        if (first + (n - 1) * STATION >= to_offing) route->room[n] = route->room[n - 1];
    for (int n = 0; n <= last; n += 4) {
        Floats station = as_floats(n + ZERO_TO_THREE), room = FLOATS(route->room, n);
        Floats reach = safe_speed(helmsman, room) * helmsman->foresight / STATION;
        for (int glance = 1; glance <= GLANCES; glance++) {
            Floats place = smaller4(station + reach * (float)glance / (float)GLANCES, (float)last);
            Ints before = floored4(place), after = clamped4(before + 1, 0, last);
            Floats here = GATHER(route->room, before), next = GATHER(route->room, after);
            room = smaller4(room, here + (next - here) * (place - as_floats(before)));
        }
        Floats speed = FLOATS(route->speed, n) = safe_speed(helmsman, room);
        put_points(&route->aim[n], along(route, first + station * STATION + speed * helmsman->foresight));
        INTS(route->ahead, n) = in_stations(speed * helmsman->foresight);
    }
}
