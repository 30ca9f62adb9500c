// The rules of engine/ashore.py.
#pragma once
#include "sailing.h"

static void load(Game *game, Player *player, int item) {
    player->cargo |= 1 << item;
    game->loaded_at[item] = game->loads++;
}

// Returns the number of one of the results in a row of `Battles`.
static inline int draw_result(Game *game, const float *at_most, int last) {
    float luck = random_share(&game->dice.own);
    int result = 0;
    for (int n = 0; n < last; n++) result += luck >= at_most[n];
    return result;
}

static int draw_survivors(Game *game, Player *player, int strength) {
    const float *at_most = game->battles->survivors[player->crew][strength];
    int left = draw_result(game, at_most, game->setting->max_crew);
    player->bad_luck.wrecks_and_monsters += 0.5f * (!left - at_most[0]) * at_stake(player);
    return left;
}

static bool beat_monster(Game *game, Player *player, int item) {
    if (!PLAYTEST) return player->crew = draw_survivors(game, player, game->setting->strengths[item]);
    for (int strength = game->setting->strengths[item]; player->crew && strength;) {
        Dice theirs = roll(game, strength), ours = roll(game, player->crew);
        int width = clamped(player->crew, 0, strength) + 1;
        uint64_t results = pairings(ours, player->crew, theirs, strength);
        int result = picks(player) ? pick_pairing(game, player, results, ours, theirs, strength)
                                   : best_pairing(game, results, player->crew, strength, width);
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

static Dice line_up(Game *game, Player *player, int slots) {
    Dice dice = roll(game, player->crew);
    return picks(player) ? pick_line(game, player, dice, slots) : best_line(dice, player->crew, slots);
}

// One round of a ship battle.
static void fight(Game *game, Player *attacker, Player *defender) {
    if (!picks(attacker) && !picks(defender)) return clash(game, &attacker->crew, &defender->crew);
    int slots = clamped(attacker->crew, 0, defender->crew);
    Dice ours = line_up(game, attacker, slots), theirs = line_up(game, defender, slots);
    attacker->crew -= count_true((PLACES < (char)slots) & (ours.defence < theirs.attack));
    defender->crew -= count_true((PLACES < (char)slots) & (theirs.defence < ours.attack));
}

static void draw_ship_battle(Game *game, Player *attacker, Player *defender) {
    const float *at_most = game->battles->leads[attacker->crew][defender->crew];
    int most = game->setting->max_crew, lead = draw_result(game, at_most, 2 * most) - most;
    attacker->crew = clamped(lead, 0, most), defender->crew = clamped(-lead, 0, most);
    Items cargo = attacker->cargo | defender->cargo;
    attacker->bad_luck.ship_battles += ((lead <= 0) - at_most[most]) * __builtin_popcount(cargo & attacker->hand);
    defender->bad_luck.ship_battles += (at_most[most - 1] - (lead < 0)) * __builtin_popcount(cargo & defender->hand);
}

static void attack(Game *game, Player *attacker, Player *defender) {
    if (PLAYTEST) while (attacker->crew && defender->crew) fight(game, attacker, defender);
    else draw_ship_battle(game, attacker, defender);
    int crew = attacker->crew, guards = defender->crew;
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

static inline Items only(int item) { return item == NOTHING ? 0 : 1 << item; }

// The Captain offers an Item or NOTHING, and the price, for an Item or NOTHING of the rival's.
static void trade(Game *game, Player *player, Player *rival, int give, int take, int price) {
    bool agreed = picks(rival) ? pick(game, rival, "accept", 2, ABOUT(rival - game->players, give, take, price))
                               : will_accept(game, rival, only(give), only(take), price);
    if (!agreed) return note(game, TRADE_REFUSED, 0);
    player->cargo ^= only(give), rival->cargo ^= only(take);
    if (give != NOTHING) load(game, rival, give);
    if (take != NOTHING) load(game, player, take);
    player->chips -= price, rival->chips += price;
    note(game, TRADE, 0);
}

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
        trade(game, player, met[n], NOTHING, item, price_of(game, item));
        return ++done->offers;
    }
    for (int n = 0; n < count && done->offers < MOST_OFFERS; n++) {
        uint16_t *offered = &done->to_sell[met[n] - game->players];
        Items spare = affordable(game, met[n], player->cargo & ~player->hand & ~*offered & ~met[n]->placed);
        if (!spare) continue;
        *offered |= 1 << (item = first_aboard(game, spare));
        trade(game, player, met[n], item, NOTHING, -price_of(game, item));
        return ++done->offers;
    }
    return false;
}

// A competent Captain offers an unwanted Item for a rival's, or else chips.
static void barter(Game *game, Player *player, Player *rival, int item) {
    Items spare = player->cargo & ~player->hand;
    int price = spare ? 0 : clamped(game->competent->price, 0, player->chips);
    trade(game, player, rival, spare ? last_aboard(game, spare) : NOTHING, item, price);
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

// Does what the Captain picks. False if that is nothing.
static bool acts_as_picked(Game *game, Player *player, Done *done) {
    Action action = pick_action(game, player, done);
    Player *rival = &game->players[action.other];
    if (action.verb == TO_COLLECT) {
        collect(game, player, game->item_at[player->land]);
        done->collected = true;
    } else if (action.verb == TO_ATTACK) {
        attack(game, player, rival);
        done->attacked = true;
    } else if (action.verb == TO_TRADE) {
        trade(game, player, rival, action.give, action.take, pick_price(game, player, action));
        done->offers++;
    }
    return action.verb != TO_END;
}

static inline bool acts(Game *game, Player *player, Done *done) {
    if (bot_of(player) == EXPERT) return expert_acts(game, player, done);
    return picks(player) ? acts_as_picked(game, player, done) : competent_acts(game, player, done);
}
