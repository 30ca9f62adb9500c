// The state of a game, and what is fixed before it. simulation/games.py lays out the same structs.
#pragma once
#include "common.h"

// The rules are compiled twice, with PLAYTEST true and false. The map solver's games have only expert
// bots and random numbers of their own. They count no events, and roll no dice in battle.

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

// How battles end. Each row has the chance of at most its first result, its second, and so on.
typedef struct {
    float survivors[MOST_CREW + 1][MOST_STRENGTH + 1][MOST_CREW];  // by crew and Strength, from 0
    float leads[MOST_CREW + 1][MOST_CREW + 1][2 * MOST_CREW];      // by two crews, from −`max_crew`
} Battles;

// See `Results` in simulation/games.py.
typedef struct { float wrecks_and_monsters, ship_battles; } BadLuck;

// What is counted, in the order of `EVENTS` in simulation/messages.py.
typedef enum {
    RECRUIT, PLOT, FOLLOW, FOLLOW_AS_NAVIGATOR, STAY, ARRIVE, WRONG_LANDING, WRECK, TIME_OUT,
    DECLINE_TO_DOCK, COLLECT, BEAT_MONSTER, LOSE_TO_MONSTER, TRADE, TRADE_REFUSED, ATTACK_WON,
    ATTACK_LOST, BOTH_SINK, PLACE_CARD, UNLOAD_UNMATCHED, PUT_BACK, PERSUADE, FAIL_TO_PERSUADE, EVENTS
} Event;

// The 32-bit words of one of Python's generators. A turn needs far fewer than the ring holds.
enum { RING = 8192, REFILL = 256 };
typedef struct { uint32_t ring[RING], filled; } Words;

// What a playtest's turn has had from Python, and whether it needs more. See replay.c.
static struct {
    int answers[RING], answered, asked;
    bool stopped;    // if so, the rest of the turn means nothing, and will be undone
    Words *lacking;  // if that is why it stopped
} turn;

// Random numbers: Python's `words` in a playtest, and else our own.
typedef struct { Random own; Words *words; uint32_t used; } Chance;

static uint32_t next_word(Chance *chance) {
    if (chance->used < chance->words->filled) return chance->words->ring[chance->used++ % RING];
    if (!turn.stopped) turn.stopped = true, turn.lacking = chance->words;
    return random_bits(&chance->own);
}

// With Python's words, this is what `random.random()` returns.
static inline double chance_share(Chance *chance) {
    if (!PLAYTEST) return random_share(&chance->own);
    double high = next_word(chance) >> 5, low = next_word(chance) >> 6;
    return (high * 0x1p26 + low) * 0x1p-53;
}

static inline int chance_below(Chance *chance, int limit) {
    return PLAYTEST ? (int)(chance_share(chance) * limit) : random_below(&chance->own, limit);
}

// In the order of `COMPILED_BOTS` in simulation/replay.py. Any other bot is a user's.
typedef enum { EXPERT, COMPETENT, PIRATE, RANDOM, USERS } Bot;

typedef struct {
    Bot bot;
    const Setting *setting;  // the game's, but with this bot's weights and ranking of the Lands
    int land, crew, chips, wrecks;
    Items hand, cargo, placed;
    uint16_t asked_for[MOST_SEATS];  // the Items that a competent bot has tried to get from each seat
    Chance chance;
    BadLuck bad_luck;
    Lands courses[MOST_LANDS];  // from each Land, where this player's Courses lead
} Player;

static inline Bot bot_of(const Player *player) { return PLAYTEST ? player->bot : EXPERT; }

// The Courses between two Lands are a list, the oldest first. An erased one has no initials.
typedef struct Course { struct Course *next; int8_t start, end, captain, navigator; } Course;

static inline bool is_erased(const Course *course) { return course->captain == NOTHING; }

static inline bool has_initials(const Course *course, int seat) {
    return (course->captain == seat) | (course->navigator == seat);
}

// What the Captain has done in this turn. The Items that were offered are by the rival's seat.
enum { MOST_OFFERS = 12 };
typedef struct {
    bool collected, attacked;
    int offers;
    uint16_t to_buy[MOST_SEATS], to_sell[MOST_SEATS];
} Done;

enum { CUPFUL = 48 };
typedef struct { int8_t faces[16 + CUPFUL + 16]; int left; } DiceCup;  // see `roll`

typedef struct {
    const Setting *setting;
    const Errand *errands;  // see errands.py
    const double *fates;    // by start, destination, crew − 1 and end; the last are ADRIFT and WRECKED
    Course *courses;        // in the order in which they were plotted
    int32_t *plotted;       // counts of Courses, by start, destination and crew − 1
    int32_t *docked;        // counts, by Land
    const Competent *competent;  // for the seats that have no expert
    const Battles *battles;      // for the map solver
    int32_t events[EVENTS][MOST_ITEMS];  // counts, by Event and by its crew or Item, if it has one
    Chance wind, dice;
    DiceCup cup;
    int8_t item_at[MOST_LANDS], land_of[MOST_ITEMS];
    int8_t rows[MOST_ITEMS][MOST_SEATS], row_length[MOST_ITEMS];
    double next_space[MOST_ITEMS];  // its points, on each row
    int loaded_at[MOST_ITEMS], loads;  // the order in which Items came aboard their ships
    Items lying;
    int cards, course_count, round, spyglass, captain, navigator;
    Player players[MOST_SEATS];  // this and the next come last, since a copy needs only a part of each
    Course *between[MOST_LANDS * (MOST_LANDS + 1) / 2];  // by the pair of Lands
} Game;

static inline Course **courses_between(Game *game, int one, int other) {
    int high = one < other ? other : one;
    return &game->between[high * (high + 1) / 2 + one + other - high];
}

static inline void note(Game *game, Event event, int detail) {
    if (PLAYTEST) game->events[event][detail]++;
}

// Of some Items of one ship, the one that has been aboard longest.
static inline int first_aboard(const Game *game, Items items) {
    int first = __builtin_ctz(items);
    EACH(item, items & (items - 1)) first = game->loaded_at[item] < game->loaded_at[first] ? item : first;
    return first;
}

#define EACH_ABOARD(item, game, items) \
    for (Items rest = (items), item; rest && (item = first_aboard(game, rest), 1); rest ^= 1 << item)

static inline int last_aboard(const Game *game, Items items) {
    while (items & (items - 1)) items ^= 1 << first_aboard(game, items);
    return __builtin_ctz(items);
}
