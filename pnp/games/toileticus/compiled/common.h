// What all the compiled loops share. They use no C library.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { WRECKED = -1, ADRIFT = -2 };

// Random numbers by SplitMix64. Each stream of a seed is independent of the others.
typedef uint64_t Random;

static inline uint64_t random_bits(Random *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static inline Random random_stream(uint64_t seed, uint64_t stream) {
    Random state = random_bits(&seed) + stream;
    return random_bits(&state);
}

static inline int random_below(Random *state, int limit) {
    return (random_bits(state) >> 32) * limit >> 32;
}

static inline float random_share(Random *state) {
    return (int32_t)(random_bits(state) >> 40) * 0x1p-24f;
}

// In WebAssembly, comparing floats branches and converting them checks their range, which is slow.
// These work on the bits instead.
typedef union { float number; int32_t bits; } Float;

// Of two numbers, one at least of which is not negative.
static inline float smaller(float a, float b) {
    int32_t one = (Float){a}.bits, other = (Float){b}.bits;
    return (Float){.bits = one < other ? one : other}.number;
}

static inline float larger(float a, float b) {
    int32_t one = (Float){a}.bits, other = (Float){b}.bits;
    return (Float){.bits = one > other ? one : other}.number;
}

static inline int rounded(float x) { return (Float){x + 0x1.8p23f}.bits - (Float){0x1.8p23f}.bits; }
static inline int floored(float x) { return rounded(__builtin_floorf(x)); }
static inline int clamped(int n, int low, int high) { return n < low ? low : n > high ? high : n; }

// A place or a direction on the board, laid out as NumPy's complex64.
typedef struct { float x, y; } Point;

static inline Point plus(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y}; }
static inline Point minus(Point a, Point b) { return (Point){a.x - b.x, a.y - b.y}; }
static inline Point scaled(Point a, float by) { return (Point){a.x * by, a.y * by}; }
static inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
static inline float length(Point a) { return __builtin_sqrtf(dot(a, a)); }
static inline Point unit(Point a) { return scaled(a, 1 / larger(length(a), 1e-6f)); }

// The board on a grid of 1 mm cells. See `Waters` in maps/waters.py.
typedef struct {
    const float *sea_room;
    const int8_t *landfall;
    int columns, cells;
} Waters;

static inline int cell_at(const Waters *waters, Point at) {
    return clamped(floored(at.y) * waters->columns + floored(at.x), 0, waters->cells - 1);
}

static inline float room_at(const Waters *waters, Point at) {
    return waters->sea_room[cell_at(waters, at)];
}
