// Numbers and points four at a time, for the processor's vector instructions. A function with a
// namesake in common.h gives the very same bits.
#pragma once
#include "common.h"

typedef float Floats __attribute__((ext_vector_type(4), aligned(4)));
typedef int32_t Ints __attribute__((ext_vector_type(4), aligned(4)));  // a comparison gives -1 or 0
typedef struct { Floats x, y; } Points;

static const Ints ZERO_TO_THREE = {0, 1, 2, 3};

// The four elements of an array from the nth on.
#define FLOATS(array, n) (*(Floats *)&(array)[n])
#define INTS(array, n) (*(Ints *)&(array)[n])
// Any four elements of an array.
#define GATHER(array, n) {(array)[n.x], (array)[n.y], (array)[n.z], (array)[n.w]}

static inline int true_bits(Ints flags) { return __builtin_wasm_bitmask_i32x4(flags); }
static inline Floats as_floats(Ints n) { return __builtin_convertvector(n, Floats); }

static inline Floats smaller4(Floats a, Floats b) { return (Floats)__builtin_elementwise_min((Ints)a, (Ints)b); }
static inline Floats larger4(Floats a, Floats b) { return (Floats)__builtin_elementwise_max((Ints)a, (Ints)b); }
static inline Ints rounded4(Floats x) { return (Ints)(x + 0x1.8p23f) - (Float){0x1.8p23f}.bits; }
static inline Ints floored4(Floats x) { return rounded4(__builtin_elementwise_floor(x)); }
static inline Ints clamped4(Ints n, Ints low, Ints high) {
    return __builtin_elementwise_min(__builtin_elementwise_max(n, low), high);
}

static inline Points four_of(Point a) { return (Points){a.x, a.y}; }
static inline Points plus4(Points a, Points b) { return (Points){a.x + b.x, a.y + b.y}; }
static inline Points minus4(Points a, Points b) { return (Points){a.x - b.x, a.y - b.y}; }
static inline Points scaled4(Points a, Floats by) { return (Points){a.x * by, a.y * by}; }
static inline Floats dot4(Points a, Points b) { return a.x * b.x + a.y * b.y; }
static inline Floats length4(Points a) { return __builtin_elementwise_sqrt(dot4(a, a)); }
static inline Points unit4(Points a) { return scaled4(a, 1 / larger4(length4(a), 1e-6f)); }
static inline Points turned4(Points a, Points by) {
    return (Points){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

// `GATHER` for points.
static inline Points points_at(const Point *points, Ints n) {
    typedef int64_t Pair __attribute__((ext_vector_type(2)));
    const int64_t *whole = (const int64_t *)points;
    Floats first = (Floats)(Pair){whole[n.x], whole[n.y]}, last = (Floats)(Pair){whole[n.z], whole[n.w]};
    return (Points){__builtin_shufflevector(first, last, 0, 2, 4, 6), __builtin_shufflevector(first, last, 1, 3, 5, 7)};
}

static inline Ints cell_at4(const Waters *waters, Points at) {
    return clamped4(floored4(at.y) * waters->columns + floored4(at.x), 0, waters->cells - 1);
}

static inline Floats room_at4(const Waters *waters, Points at) {
    Ints cell = cell_at4(waters, at);
    return (Floats)GATHER(waters->sea_room, cell);
}
