// The state of a game, and what is fixed before it. simulation/games.py lays out the same structs.
#pragma once
#include "common.h"

enum { MOST_SEATS = 12, MOST_ITEMS = 16, MOST_LANDS = 48, MOST_CREW = 12, MOST_STRENGTH = 7 };
enum { NOTHING = -1 };

typedef uint32_t Items;  // a set: one bit for each Item
typedef uint64_t Lands;

#define EACH(member, set) \
    for (uint64_t rest = (set), member; rest && (member = __builtin_ctzll(rest), 1); rest &= rest - 1)

static inline bool has(uint64_t set, int member) { return set >> member & 1; }

typedef struct { double card, denial, margin, late, premium, crowding; } Weights;

typedef struct {
    Weights weights;
    double ship_odds[MOST_CREW + 1][MOST_CREW + 1];       // by the two crews
    double battle_odds[MOST_CREW + 1][MOST_STRENGTH + 1];  // by crew and Strength
    int32_t players, lands, olympus, items, hand, max_crew, foes;
    int32_t navigator_reward, chip_points, shipwreck_penalty, cards_to_end, last_round;
    int32_t space_values[MOST_SEATS + 1], chips[MOST_SEATS], strengths[MOST_ITEMS];
    int32_t placement[MOST_ITEMS];  // the Land of each Item, or NOTHING to scatter them
    int32_t villages[MOST_LANDS];
    int32_t remoteness[MOST_LANDS];  // each Land's rank
    int32_t by_remoteness[2][MOST_LANDS];  // all but Olympus: the farthest first, and the nearest first
} Setting;

typedef struct { float aboard, sought, points; int16_t crew, first_stop; } Errand;
typedef struct Competent Competent;

// What is counted, in the order of `EVENTS` in simulation/replay.py.
typedef enum {
    RECRUIT, PLOT, FOLLOW, FOLLOW_AS_NAVIGATOR, STAY, ARRIVE, WRONG_LANDING, WRECK, TIME_OUT,
    DECLINE_TO_DOCK, COLLECT, BEAT_MONSTER, LOSE_TO_MONSTER, TRADE, TRADE_REFUSED, ATTACK_WON,
    ATTACK_LOST, BOTH_SINK, PLACE_CARD, UNLOAD_UNMATCHED, PUT_BACK, PERSUADE, FAIL_TO_PERSUADE, EVENTS
} Event;

// Random numbers: the 32-bit words of one of Python's generators while they last, or else our own.
typedef struct { Random own; const uint32_t *words, *end; } Chance;

// With Python's words, this is what `random.random()` returns.
static inline double chance_share(Chance *chance) {
    if (!chance->words || (chance->words += 2) > chance->end) return random_share(&chance->own);
    return ((chance->words[-2] >> 5) * 0x1p26 + (chance->words[-1] >> 6)) * 0x1p-53;
}

static inline int chance_below(Chance *chance, int limit) {
    return chance->words ? (int)(chance_share(chance) * limit) : random_below(&chance->own, limit);
}

// In the order of `COMPILED_BOTS` in simulation/replay.py.
typedef enum { EXPERT, COMPETENT, PIRATE } Bot;

typedef struct {
    Bot bot;
    const Setting *setting;  // the game's, but with this bot's weights and ranking of the Lands
    int land, crew, chips, wrecks;
    Items hand, cargo, placed;
    uint16_t asked_for[MOST_SEATS];  // the Items that a competent bot has tried to get from each seat
    Chance bids;
    Lands courses[MOST_LANDS];  // from each Land, where this player's Courses lead
} Player;

// The Courses between two Lands are a list, the oldest first.
typedef struct Course { struct Course *next; int8_t low, high, captain, navigator; } Course;

enum { CUPFUL = 48 };
typedef struct { int8_t faces[16 + CUPFUL + 16]; int left; } DiceCup;  // see `roll`

typedef struct {
    const Setting *setting;
    const Errand *errands;  // see errands.py
    const double *fates;    // by start, destination, crew − 1 and end; the last are ADRIFT and WRECKED
    Course *courses;
    int32_t (*events)[MOST_ITEMS];  // counts, by Event and by its crew or Item, if it has one
    int32_t *plotted;               // counts of Courses, by start, destination and crew − 1
    int32_t *docked;                // counts, by Land
    Chance wind, dice;
    const Competent *competent;  // for the seats that have no expert
    DiceCup cup;
    Player players[MOST_SEATS];
    Course *between[MOST_LANDS][MOST_LANDS];  // by the lower and the higher Land
    int8_t item_at[MOST_LANDS], land_of[MOST_ITEMS];
    int8_t rows[MOST_ITEMS][MOST_SEATS], row_length[MOST_ITEMS];
    double next_space[MOST_ITEMS];  // its points, on each row
    int loaded_at[MOST_ITEMS], loads;  // the order in which Items came aboard their ships
    Items lying;
    int cards, course_count, round;
} Game;

static inline void note(Game *game, Event event, int detail) { game->events[event][detail]++; }

// Of some Items of one ship, the one that has been aboard longest.
static inline int first_aboard(const Game *game, Items items) {
    int first = __builtin_ctz(items);
    EACH(item, items & (items - 1)) first = game->loaded_at[item] < game->loaded_at[first] ? item : first;
    return first;
}

static inline int last_aboard(const Game *game, Items items) {
    while (items & (items - 1)) items ^= 1 << first_aboard(game, items);
    return __builtin_ctz(items);
}
