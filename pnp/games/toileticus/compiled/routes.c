// The inner loops of maps/routes/planner.py and maps/fairness/gaps.py, which explain them.
#include "fours.h"

// Prices the straight leg between each two nodes. One that is too long or tight keeps its price.
void EXPORT(price_legs)(const float *sea_room, int columns, int cells, const Point *nodes, int count,
                        float least_room, float clearance, float longest, float turn, float *prices) {
    Waters waters = {sea_room, 0, columns, cells};
    for (int from = 0; from < count; from++)
        for (int to = from + 1; to < count; to++) {
            Point at = nodes[from], heading = unit(minus(nodes[to], at));
            float left = length(minus(nodes[to], at)), room = room_at(&waters, at), price = turn;
            if (left == 0 || left >= longest) continue;
            do {
                float stride = smaller(room - clearance, left), behind = room;
                at = plus(at, scaled(heading, stride));
                left -= stride;
                room = room_at(&waters, at);
                float mean = (room + behind) / 2;
                price += stride * (1 + (15 + 100 / mean) / mean);
            } while (room >= least_room && left > 0);
            if (room >= least_room) prices[from * count + to] = prices[to * count + from] = price;
        }
}

// Dijkstra's method, once for each row of `prices`, which holds the price of starting at each node.
// `count` is a multiple of 4. `open` is room for the prices of the nodes that are yet to be left.
void EXPORT(cheapest_paths)(const float *legs, int count, int rows, float *open, float *prices,
                            int32_t *previous) {
    for (; rows--; prices += count, previous += count) {
        for (int node = 0; node < count; node++) open[node] = prices[node];
        for (int from = 0; from >= 0;) {
            Floats so_far = prices[from], least = __builtin_inff();
            Ints next = -1;
            for (int to = 0; to < count; to += 4) {
                Floats offer = so_far + FLOATS(legs, from * count + to);
                Ints cheaper = offer < FLOATS(prices, to);
                FLOATS(prices, to) = smaller4(offer, FLOATS(prices, to));
                INTS(previous, to) = cheaper ? (Ints)from : INTS(previous, to);
                Floats waiting = FLOATS(open, to) = cheaper ? offer : FLOATS(open, to);
                next = waiting < least ? to + ZERO_TO_THREE : next;
                least = smaller4(least, waiting);
            }
            Ints is_least = (Ints)least == __builtin_reduce_min((Ints)least);
            from = __builtin_reduce_min(is_least ? next : (Ints)count);
            if (from >= 0) open[from] = __builtin_inff();
        }
    }
}

// How far the water reaches from four places, each in one direction and up to a limit.
static inline Floats water_ahead(const Waters *waters, Points from, Points way, Floats limit) {
    for (Floats distance = 0;;) {
        Floats room = room_at4(waters, plus4(from, scaled4(way, distance)));
        Ints going = (distance < limit) & (room > 0);
        if (!true_bits(going)) return distance;
        distance = going ? distance + larger4(room - 1.5f, 0.5f) : distance;
    }
}

// The least width of the water across each heading. A route may pass a gap at a slant.
void EXPORT(measure_gaps)(const float *sea_room, int columns, int cells, const Point *places,
                          const Point *headings, int count, float limit, float *widths) {
    static const Point ACROSS[] = {
        {0.643f, 0.766f}, {0.342f, 0.940f}, {0, 1}, {-0.342f, 0.940f}, {-0.643f, 0.766f}};
    Waters waters = {sea_room, 0, columns, cells};
    for (int n = 0; n < count; n += 4) {
        Ints four = clamped4(n + ZERO_TO_THREE, 0, count - 1);
        Points from = points_at(places, four), heading = points_at(headings, four);
        Floats width = limit;
        for (int beam = 0; beam < 5; beam++) {
            Points way = turned4(heading, four_of(ACROSS[beam]));
            Floats left = water_ahead(&waters, from, way, width);
            width = smaller4(width, left + water_ahead(&waters, from, scaled4(way, -1), width - left));
        }
        for (int each = 0; each < 4; each++) widths[four[each]] = width[each];
    }
}
