// The dice of engine/dice.py. A side's dice are held in one vector, and compared all at once.
#pragma once
#include "game.h"

typedef char Bytes __attribute__((ext_vector_type(16), aligned(1)));  // a comparison gives -1 or 0
typedef struct { Bytes attack, defence; } Dice;

static const Bytes PLACES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

static inline int count_true(Bytes flags) { return __builtin_popcount(__builtin_wasm_bitmask_i8x16(flags)); }
static inline Bytes picked(Bytes from, Bytes places) { return __builtin_wasm_swizzle_i8x16(from, places); }

static inline Dice in_order(Dice dice, Bytes places) {
    return (Dice){picked(dice.attack, places), picked(dice.defence, places)};
}

static void fill_cup(int8_t *faces, Chance *chance) {
    if (PLAYTEST) {
        for (int n = 0; n < CUPFUL; n++) faces[n] = chance_below(chance, 36);
        return;
    }
    // A random fraction of 56 bits has six digits in base 36, with plenty to spare.
    for (int n = 0; n < CUPFUL; n += 6) {
        uint64_t bits = random_bits(&chance->own);
#pragma unroll
        for (int digit = 0; digit < 6; digit++) faces[n + digit] = (bits = bits % (1ull << 56) * 36) >> 56;
    }
}

// Rolls so many dice, at most 16. The rest of the vector means nothing.
static inline Dice roll(Game *game, int count) {
    DiceCup *cup = &game->cup;
    if (cup->left < count) {  // Rolling many in advance is quicker than rolling a few each time.
        *(Bytes *)(cup->faces + 16 - cup->left) = *(Bytes *)(cup->faces + 16 + CUPFUL - cup->left);
        fill_cup(cup->faces + 16, &game->dice);
        cup->left += CUPFUL;
    }
    Bytes faces = *(Bytes *)(cup->faces + 16 + CUPFUL - cup->left);
    cup->left -= count;
    Bytes attack = -((faces >= 6) + (faces >= 12) + (faces >= 18) + (faces >= 24) + (faces >= 30));
    return (Dice){attack, faces - picked((Bytes){0, 6, 12, 18, 24, 30}, attack)};
}

// Each die's place if so many were sorted, the best first and equals as they were rolled.
static inline Bytes ranks(Dice dice, int count, int most) {
    Bytes merit = picked((Bytes){0, 12, 24, 36, 48, 60, 72, 84, 96, 108, 120}, dice.attack + dice.defence) - PLACES;
    merit = PLACES < (char)count ? merit : (Bytes)(char)INT8_MIN;
    Bytes rank = 0;
    for (int n = 0; n < most; n++) rank -= picked(merit, (char)n) > merit;
    return rank;
}

// A built-in bot's line: its best dice or, if all must fight, the dice as they fell.
static Dice best_line(Dice dice, int count, int slots) {
    Bytes rank = count == slots ? PLACES : ranks(dice, count, count), order = 0;
    for (int n = 0; n < count; n++) order[(int)rank[n]] = n;
    return in_order(dice, order);
}

// One round of a ship battle between two such lines, with no need to put them in order.
static inline void clash(Game *game, int *crew, int *guards) {
    Dice ours = roll(game, *crew), theirs = roll(game, *guards);
    int most = game->setting->max_crew;
    bool outnumber = *crew > *guards;
    Bytes swap = (char)-outnumber;
    Dice many = {swap ? ours.attack : theirs.attack, swap ? ours.defence : theirs.defence};
    Dice few = {swap ? theirs.attack : ours.attack, swap ? theirs.defence : ours.defence};
    Bytes rank = (Bytes)(char)-(*crew == *guards) ? PLACES : ranks(many, outnumber ? *crew : *guards, most);
    Bytes fights = rank < (char)(outnumber ? *guards : *crew);
    int many_lose = count_true(fights & (many.defence < picked(few.attack, rank)));
    int few_lose = count_true(fights & (picked(few.defence, rank) < many.attack));
    *crew -= outnumber ? many_lose : few_lose;
    *guards -= outnumber ? few_lose : many_lose;
}

// Every result that some pairing gives, as the bit `lost × width + killed`.
static uint64_t pairings(Dice ours, int crew, Dice theirs, int strength) {
    int pairs = crew < strength ? crew : strength, all = (1 << pairs) - 1, dice = crew + strength - pairs;
    uint64_t reachable[1 << MOST_STRENGTH];  // by the set of the smaller side's dice that are taken
    for (int taken = 0; taken <= all; taken++) reachable[taken] = !taken;
    for (int n = 0; n < dice; n++) {
        Bytes sailor = crew > pairs ? (Bytes)(char)n : PLACES, monster = crew > pairs ? PLACES : (Bytes)(char)n;
        Bytes falls = picked(ours.defence, sailor) < picked(theirs.attack, monster);
        Bytes kills = picked(theirs.defence, monster) < picked(ours.attack, sailor);
        union { Bytes all; int8_t of[16]; } shifts = {(falls & (char)(pairs + 1)) - kills};
        for (int taken = all; taken > 0; taken--) {
            uint64_t results = reachable[taken];
            EACH(last, taken) results |= reachable[taken ^ 1 << last] << shifts.of[last];
            reachable[taken] = results;
        }
    }
    return reachable[all];
}
