// How the competent bot and the pirate plan. planning.py does the same, and says why.
#pragma once
#include "expert.h"

typedef struct { double safe; int32_t turns, first_stop; } Journey;

// simulation/competent.py lays this out.
struct Competent {
    double turn, sailor, detour, price;
    double stays[MOST_LANDS + 1];                                 // by turns
    double unrobbed[MOST_CREW + 1][MOST_ITEMS + 2][MOST_LANDS + 1];  // by crew, Items aboard and turns
    Journey journeys[MOST_CREW + 1][MOST_LANDS][MOST_LANDS];
};

typedef struct { double aboard, sought, points; int crew, first_stop; } Outing;
typedef struct { int land, strength, guards; } Goal;  // with the Land NOTHING, to go straight home

static Journey journey(const Game *game, const Player *player, int crew, int start, int end) {
    return has(player->courses[start], end) ? (Journey){1, 1, end} : game->competent->journeys[crew][start][end];
}

static double toll(const Game *game, int crew, double safe, int turns) {
    const Competent *c = game->competent;
    return c->sailor * crew - c->turn * turns - (1 - safe) * game->setting->shipwreck_penalty;
}

static Outing outing(const Game *game, const Player *player, int crew, Goal goal) {
    const Setting *s = game->setting;
    const Competent *c = game->competent;
    int laden = __builtin_popcount(player->cargo);
    Journey home = journey(game, player, crew, player->land, s->olympus);
    if (goal.land == NOTHING) {
        double aboard = home.safe * c->unrobbed[crew][laden][clamped(home.turns - 1, 0, MOST_LANDS)];
        return (Outing){aboard, 0, toll(game, crew, home.safe, home.turns), crew, home.first_stop};
    }
    Journey out = journey(game, player, crew, player->land, goal.land);
    Journey back = journey(game, player, crew, goal.land, s->olympus);
    if (out.turns == 1 && !has(player->courses[player->land], goal.land)) {  // the new Course leads back here
        home.turns++;
        if (home.turns + c->detour * (1 - home.safe) < back.turns + c->detour * (1 - back.safe)) back = home;
    }
    double wins = goal.guards ? s->ship_odds[crew][goal.guards] : s->battle_odds[crew][goal.strength];
    int survivors = clamped(crew - (goal.guards + goal.strength) / 2, 1, crew);
    int delay = clamped(out.turns - 1, 0, MOST_LANDS);
    double aboard = out.safe * c->unrobbed[crew][laden][delay] * wins;
    aboard *= back.safe * c->unrobbed[survivors][laden + 1][back.turns];
    double sought = aboard * (goal.guards ? !delay : c->stays[delay]);
    return (Outing){aboard, sought, toll(game, crew, out.safe * back.safe, 1 + delay + back.turns), crew, out.first_stop};
}

// With the best crew that can be had, if every Item is of middling worth.
static Outing best_outing(const Game *game, const Player *player, Goal goal) {
    const Setting *s = game->setting;
    bool recruits = s->villages[player->land];
    Outing best = {0};
    double most = -__builtin_inf();
    for (int crew = recruits ? 1 : player->crew; crew <= (recruits ? s->max_crew : player->crew); crew++) {
        Outing each = outing(game, player, crew, goal);
        double gain = 2 * player->setting->weights.card * (__builtin_popcount(player->cargo) * each.aboard + each.sought) + each.points;
        if (gain > most) most = gain, best = each;
    }
    return best;
}

static Errand competent_errand(const Game *game, const Player *player) {
    const Setting *s = game->setting;
    Goal goals[MOST_ITEMS + MOST_SEATS];
    double prizes[MOST_ITEMS + MOST_SEATS];
    int count = 0;
    for (int land = 0; land < s->lands; land++) {
        int item = game->item_at[land];
        if (item == NOTHING || !has(player->hand, item)) continue;
        goals[count] = (Goal){land, s->strengths[item], 0};
        prizes[count++] = card_worth(game, player, item);
    }
    for (const Player *rival = game->players; player->bot == PIRATE && rival < game->players + s->players; rival++) {
        if (rival == player || !rival->crew || !(rival->cargo & player->hand)) continue;
        goals[count] = (Goal){rival->land, 0, rival->crew};
        prizes[count++] = worth(game, player, rival->cargo);
    }
    Outing best = best_outing(game, player, (Goal){NOTHING});
    double cargo = worth(game, player, player->cargo);
    double most = cargo ? cargo * best.aboard + best.points : -__builtin_inf();
    for (int n = 0; n < count; n++) {
        Outing each = best_outing(game, player, goals[n]);
        double gain = cargo * each.aboard + prizes[n] * each.sought + each.points;
        if (gain > most) most = gain, best = each;
    }
    return (Errand){.crew = best.crew, .first_stop = best.first_stop};
}
