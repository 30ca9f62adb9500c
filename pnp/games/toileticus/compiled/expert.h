// The expert bot's choices. expert.py makes the same ones, and says why.
// The competent bot shares those that depend only on the numbers in the player's `Setting`.
#pragma once
#include "game.h"

// Rivals are always taken clockwise from the player, so that no seat is picked on.
static inline Player *next_player(const Game *game, const Player *player) {
    const Player *last = game->players + game->setting->players - 1;
    return (Player *)(player == last ? game->players : player + 1);
}

static inline double card_worth(const Game *game, const Player *player, int item) {
    return game->next_space[item] + player->setting->weights.card;
}

static inline double worth(const Game *game, const Player *player, Items items) {
    double total = 0;
    EACH(item, items & player->hand) total += card_worth(game, player, item);
    return total;
}

// What taking a rival's cargo is worth: to have it, and to keep it from them.
static inline double plunder(const Game *game, const Player *player, const Player *rival) {
    double denial = player->setting->weights.denial / (game->setting->players - 1);
    return worth(game, player, rival->cargo) + denial * __builtin_popcount(rival->cargo);
}

typedef struct {
    const Errand *from_here, *best;
    Lands out, back;  // where the player's Courses lead, from here and from Olympus
    int foes;
    double cargo;
    int64_t most;  // see `consider`
} Plan;

static inline const Errand *errand_to(const Plan *plan, int land, int foe) {
    return &plan->from_here[(land * plan->foes + foe) * 4 + 2 * has(plan->out, land) + has(plan->back, land)];
}

static inline void consider(Plan *plan, int land, int foe, double prize) {
    const Errand *errand = errand_to(plan, land, foe);
    // The gain is made an integer of the same order, since comparing those needs no branch.
    union { double number; int64_t bits; } gain = {plan->cargo * errand->aboard + prize * errand->sought + errand->points};
    int64_t rank = gain.bits ^ (gain.bits >> 63 & INT64_MAX);
    plan->best = rank > plan->most ? errand : plan->best;
    plan->most = rank > plan->most ? rank : plan->most;
}

// `crew` is 0 where the Captain may choose one.
static const Errand *best_errand(const Game *game, const Player *player, int crew) {
    const Setting *s = game->setting;
    Plan plan = {
        .from_here = game->errands + (player->land * (s->max_crew + 1) + crew) * s->lands * s->foes * 4,
        .out = player->courses[player->land], .back = player->courses[s->olympus], .foes = s->foes,
        .cargo = worth(game, player, player->cargo), .most = INT64_MIN};
    plan.best = errand_to(&plan, s->olympus, 0);
    if (plan.cargo) {
        if (s->cards_to_end - game->cards <= s->weights.late * s->players) return plan.best;
        consider(&plan, s->olympus, 0, 0);
    }
    EACH(item, player->hand & game->lying)
        consider(&plan, game->land_of[item], s->strengths[item], card_worth(game, player, item));
    int strongest = s->foes - s->max_crew - 1;
    double keeps = 1 / (1 + s->weights.crowding * (s->players - 2));
    const Player *laden[MOST_SEATS];
    int count = 0;
    for (const Player *rival = player; (rival = next_player(game, rival)) != player;) {
        laden[count] = rival;
        count += (rival->cargo != 0) & (rival->land != s->olympus);
    }
    for (int n = 0; n < count; n++)
        consider(&plan, laden[n]->land, strongest + laden[n]->crew, keeps * plunder(game, player, laden[n]));
    return plan.best;
}

static bool will_dock(const Game *game, const Player *player, int land, int destination) {
    int item = game->item_at[land];
    if (land == destination || (item != NOTHING && has(player->hand, item))) return true;
    return player->setting->remoteness[land] < player->setting->remoteness[player->land];
}

static bool will_collect(const Game *game, const Player *player, int item) {
    int strength = game->setting->strengths[item];
    if (!strength) return true;
    double wins = game->setting->battle_odds[player->crew][strength];
    return wins * worth(game, player, 1 << item) > (1 - wins) * worth(game, player, player->cargo);
}

// Of the results that a roll offers, as bits, the one that leaves the best chance.
static int best_pairing(const Game *game, uint64_t results, int crew, int strength, int width) {
    int best = 0;
    double most = -1;
    EACH(result, results) {
        int lost = (int)result / width, killed = (int)result % width;
        double odds = game->setting->battle_odds[crew - lost][strength - killed];
        if (odds > most) most = odds, best = result;
    }
    return best;
}

static bool will_attack(const Game *game, const Player *player, const Player *rival) {
    if (!rival->cargo) return false;
    double wins = game->setting->ship_odds[player->crew][rival->crew];
    double risked = (1 - wins) * worth(game, player, player->cargo);
    return wins * plunder(game, player, rival) - risked > player->setting->weights.margin;
}

// Whether a rival agrees to a trade. It is paid the price.
static bool will_accept(const Game *game, const Player *rival, Items gets, Items gives, int price) {
    double gain = worth(game, rival, gets) - worth(game, rival, gives);
    if (bot_of(rival) == EXPERT) return gain + price > 0;
    return gain + price * game->setting->chip_points > rival->setting->weights.margin;
}

static int price_of(const Game *game, int item) {
    int space = game->setting->space_values[game->row_length[item]];
    return clamped(space + (int)game->setting->weights.premium, 1, INT32_MAX);
}

// Of some Items, those that a player can pay for.
static Items affordable(const Game *game, const Player *buyer, Items items) {
    EACH(item, items) if (price_of(game, item) > buyer->chips) items ^= 1 << item;
    return items;
}

static int land_to_put_back(const Game *game, const Player *player, int item) {
    const int32_t *land = player->setting->by_remoteness[has(player->hand, item)];
    while (game->item_at[*land] != NOTHING) land++;
    return *land;
}

static int bid(const Game *game, Player *player, int stake) {
    int chip = game->setting->chip_points;
    if (!chip || !player->chips) return player->chips;
    return chance_below(&player->chance, clamped((stake + chip - 1) / chip, 1, player->chips + 1));
}
