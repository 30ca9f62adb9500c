// The rules of engine/ashore.py.
#pragma once
#include "dice.h"
#include "sailing.h"

enum { MOST_OFFERS = 12 };

static void load(Game *game, Player *player, int item) {
    player->cargo |= 1 << item;
    game->loaded_at[item] = game->loads++;
}

static bool beat_monster(Game *game, Player *player, int item) {
    for (int strength = game->setting->strengths[item]; player->crew && strength;) {
        Dice theirs = roll(game, strength), ours = roll(game, player->crew);
        int width = clamped(player->crew, 0, strength) + 1;
        uint64_t results = pairings(ours, player->crew, theirs, strength);
        int result = best_pairing(game, results, player->crew, strength, width);
        player->crew -= result / width, strength -= result % width;
    }
    note(game, player->crew ? BEAT_MONSTER : LOSE_TO_MONSTER, item);
    return player->crew;
}

static void collect(Game *game, Player *player, int item) {
    if (game->setting->strengths[item] && !beat_monster(game, player, item)) return go_down(game, player);
    game->item_at[player->land] = NOTHING;
    game->lying &= ~(1 << item);
    load(game, player, item);
    note(game, COLLECT, 0);
}

static void attack(Game *game, Player *attacker, Player *defender) {
    int crew = attacker->crew, guards = defender->crew;
    while (crew && guards) clash(game, &crew, &guards);
    attacker->crew = crew, defender->crew = guards;
    note(game, crew ? ATTACK_WON : guards ? ATTACK_LOST : BOTH_SINK, 0);
    Player *winner = crew ? attacker : defender, *loser = crew ? defender : attacker;
    while (winner->crew && loser->cargo) {
        int item = first_aboard(game, loser->cargo);
        loser->cargo ^= 1 << item;
        load(game, winner, item);
    }
    if (!crew) go_down(game, attacker);
    if (!guards) go_down(game, defender);
}

// The Captain offers to buy or sell an Item, and the rival agrees if it gains by that.
static void trade(Game *game, Player *seller, Player *buyer, const Player *rival, int item) {
    int price = price_of(game, item);
    bool agreed = rival == buyer ? will_accept(game, rival, 1 << item, 0, -price)
                                 : will_accept(game, rival, 0, 1 << item, price);
    if (!agreed) return note(game, TRADE_REFUSED, 0);
    seller->cargo ^= 1 << item;
    load(game, buyer, item);
    seller->chips += price, buyer->chips -= price;
    note(game, TRADE, 0);
}

// What the Captain has done in this turn. The Items that were offered are by the rival's seat.
typedef struct {
    bool collected, attacked;
    int offers;
    uint16_t to_buy[MOST_SEATS], to_sell[MOST_SEATS];
} Done;

// Collects, or else attacks, or else buys, or else sells. False if there is nothing more to do.
static bool expert_acts(Game *game, Player *player, Done *done) {
    int item = game->item_at[player->land];
    if (item != NOTHING && !done->collected && will_collect(game, player, item)) {
        collect(game, player, item);
        return done->collected = true;
    }
    Player *met[MOST_SEATS];
    int count = 0;
    for (Player *rival = player; (rival = next_player(game, rival)) != player;) {
        met[count] = rival;
        count += (rival->land == player->land) & ((rival->cargo | (player->cargo & ~player->hand)) != 0);
    }
    if (!count) return false;
    for (int n = 0; n < count && player->crew && !done->attacked; n++) {
        if (!will_attack(game, player, met[n])) continue;
        attack(game, player, met[n]);
        return done->attacked = true;
    }
    for (int n = 0; n < count && done->offers < MOST_OFFERS; n++) {
        uint16_t *offered = &done->to_buy[met[n] - game->players];
        Items wanted = affordable(game, player, met[n]->cargo & player->hand & ~*offered);
        if (!wanted) continue;
        *offered |= 1 << (item = first_aboard(game, wanted));
        trade(game, met[n], player, met[n], item);
        return ++done->offers;
    }
    for (int n = 0; n < count && done->offers < MOST_OFFERS; n++) {
        uint16_t *offered = &done->to_sell[met[n] - game->players];
        Items spare = affordable(game, met[n], player->cargo & ~player->hand & ~*offered & ~met[n]->placed);
        if (!spare) continue;
        *offered |= 1 << (item = first_aboard(game, spare));
        trade(game, player, met[n], met[n], item);
        return ++done->offers;
    }
    return false;
}

// A competent Captain offers an unwanted Item for a rival's, or else chips.
static void barter(Game *game, Player *player, Player *rival, int item) {
    Items spare = player->cargo & ~player->hand, given = spare ? 1 << last_aboard(game, spare) : 0;
    int price = given ? 0 : clamped(game->competent->price, 0, player->chips);
    if (!will_accept(game, rival, given, 1 << item, price)) return note(game, TRADE_REFUSED, 0);
    player->cargo ^= given, rival->cargo ^= 1 << item;
    if (given) load(game, rival, __builtin_ctz(given));
    load(game, player, item);
    player->chips -= price, rival->chips += price;
    note(game, TRADE, 0);
}

// Collects what it wants, or else attacks, or else barters. False if there is nothing more to do.
static bool competent_acts(Game *game, Player *player, Done *done) {
    int item = game->item_at[player->land], players = game->setting->players;
    if (item != NOTHING && !done->collected && has(player->hand, item) && will_collect(game, player, item)) {
        collect(game, player, item);
        return done->collected = true;
    }
    for (Player *rival = game->players; rival < game->players + players && player->crew && !done->attacked; rival++) {
        if (rival == player || rival->land != player->land || !will_attack(game, player, rival)) continue;
        attack(game, player, rival);
        return done->attacked = true;
    }
    for (int seat = players - 1; seat >= 0 && done->offers < MOST_OFFERS; seat--) {
        Player *rival = &game->players[seat];
        Items wanted = rival->cargo & player->hand & ~player->asked_for[seat];
        if (rival == player || rival->land != player->land || !wanted) continue;
        player->asked_for[seat] |= 1 << (item = last_aboard(game, wanted));
        barter(game, player, rival, item);
        return ++done->offers;
    }
    return false;
}
