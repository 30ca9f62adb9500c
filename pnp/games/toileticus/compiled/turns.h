// The rules of engine/olympus.py and engine/turns.py.
#pragma once
#include "ashore.h"

// Where in an Item's row a seat's card lies.
static inline int space_of(const Game *game, int item, int seat) {
    return __builtin_ctz(__builtin_wasm_bitmask_i8x16(*(Bytes *)game->rows[item] == (char)seat));
}

static inline void value_next_card(Game *game, int item) {
    game->next_space[item] = game->setting->space_values[game->row_length[item]];
}

// What moving up from a space is worth.
static inline int stake_at(const Game *game, int space) {
    return game->setting->space_values[space - (space > 0)] - game->setting->space_values[space];
}

// Returns the Item whose card would gain most by moving up, or NOTHING.
static int best_swap(const Game *game, const Player *player) {
    int best = NOTHING, most = 0;
    EACH(item, player->placed) {
        int stake = stake_at(game, space_of(game, item, game->captain));
        best = stake > most ? item : best;
        most = stake > most ? stake : most;
    }
    return best;
}

static inline int bid_for(Game *game, Player *player, int item, int space) {
    if (!picks(player)) return bid(game, player, stake_at(game, space));
    return pick(game, player, "bid", player->chips + 1, ABOUT(item, space, game->rows[item][space - 1]));
}

static void persuade(Game *game, Player *player) {
    int item = picks(player) ? pick_swap(game, player) : best_swap(game, player);
    if (item == NOTHING) return;
    int space = space_of(game, item, game->captain);
    int8_t *card = &game->rows[item][space];
    Player *rival = &game->players[card[-1]];
    int excess = bid_for(game, player, item, space);
    excess -= bid_for(game, rival, item, space);
    player->chips -= excess, rival->chips += excess;
    if (excess > 0) card[0] = card[-1], card[-1] = game->captain;
    note(game, excess > 0 ? PERSUADE : FAIL_TO_PERSUADE, 0);
}

static void deliver(Game *game, Player *player) {
    EACH(item, player->cargo) {
        note(game, has(player->hand, item) ? PLACE_CARD : UNLOAD_UNMATCHED, 0);
        if (has(player->hand, item)) game->rows[item][game->row_length[item]++] = game->captain, game->cards++;
        value_next_card(game, item);
    }
    player->placed |= player->hand & player->cargo;
    player->hand &= ~player->cargo;
    put_back(game, player);
}

// In the order of `Ending` in engine/turns.py.
typedef enum { ALL_CARDS, FULL_BOARD, LAST_ROUND, NOT_OVER } Ending;

static Ending take_turn(Game *game, Player *player) {
    if (!sail(game, player)) return NOT_OVER;
    Done done = {0};
    while (acts(game, player, &done)) continue;
    if (player->land != game->setting->olympus || !player->cargo) return NOT_OVER;
    deliver(game, player);
    if (!player->hand) return ALL_CARDS;
    persuade(game, player);
    return game->cards >= game->setting->cards_to_end ? FULL_BOARD : NOT_OVER;
}

static inline int left_of(const Game *game, int seat) { return seat + 1 < game->setting->players ? seat + 1 : 0; }

// The player with the Spyglass has the last turn of a round.
static Ending next_turn(Game *game) {
    if (game->captain == game->spyglass) {
        if (game->round == game->setting->last_round) return LAST_ROUND;
        game->captain = game->spyglass = game->round++ % game->setting->players;
    }
    game->captain = left_of(game, game->captain);
    game->navigator = game->captain == game->spyglass ? left_of(game, game->spyglass) : game->spyglass;
    return take_turn(game, &game->players[game->captain]);
}

// Leaves the hands to be dealt and the Items to be laid.
static void clear_table(Game *game) {
    const Setting *s = game->setting;
    for (const Course *course = game->courses; course < game->courses + game->course_count; course++)
        *courses_between(game, course->start, course->end) = 0;
    game->lying = game->cards = game->course_count = game->loads = game->round = game->cup.left = 0;
    game->captain = game->spyglass = 0;
    for (int seat = 0; seat < s->players; seat++) {
        Player *player = &game->players[seat];
        player->land = s->olympus, player->chips = s->chips[seat];
        player->crew = player->wrecks = player->cargo = player->placed = 0, player->bad_luck = (BadLuck){0};
        for (int land = 0; land < s->lands; land++) player->courses[land] = 0;
    }
    for (int land = 0; land < s->lands; land++) game->item_at[land] = NOTHING;
    for (int item = 0; item < s->items; item++) game->row_length[item] = 0, value_next_card(game, item);
}
