// The rules of engine/sailing.py.
#pragma once
#include "competent.h"
#include "picking.h"

static void lay(Game *game, int item, int land) {
    game->item_at[land] = item;
    game->land_of[item] = land;
    game->lying |= 1 << item;
}

static void put_back(Game *game, Player *player) {
    while (player->cargo) {
        int item = first_aboard(game, player->cargo);
        lay(game, item, picks(player) ? pick_free_land(game, player, item) : land_to_put_back(game, player, item));
        player->cargo ^= 1 << item;
        note(game, PUT_BACK, 0);
    }
}

static void go_down(Game *game, Player *player) {
    player->crew = 0;
    player->land = game->setting->olympus;
    put_back(game, player);
}

static inline void mark_course(Game *game, Course course, bool present) {
    for (int n = 0; n < 2; n++) {
        Lands *from = game->players[n ? course.navigator : course.captain].courses;
        from[course.start] = (from[course.start] & ~(1ull << course.end)) | (Lands)present << course.end;
        from[course.end] = (from[course.end] & ~(1ull << course.start)) | (Lands)present << course.start;
    }
}

static inline bool are_alike(const Course *one, const Course *other) {
    return (one->start == other->start) & (one->captain == other->captain) & (one->navigator == other->navigator);
}

// Follows a Course, and erases the oldest one like it. Others between the two Lands stay.
static void follow(Game *game, Player *player, const Course *wanted) {
    Course **first = courses_between(game, wanted->start, wanted->end), **link = first;
    while (!are_alike(*link, wanted)) link = &(*link)->next;
    Course *followed = *link;
    note(game, followed->captain == game->captain ? FOLLOW : FOLLOW_AS_NAVIGATOR, 0);
    mark_course(game, *followed, false);
    *link = followed->next;
    followed->captain = followed->navigator = NOTHING;
    for (const Course *course = *first; course; course = course->next) mark_course(game, *course, true);
    game->docked[player->land = followed->start + followed->end - player->land]++;
}

// Roughly what it would cost a ship to go down, where a Shipwreck Counter costs 1.
static inline float at_stake(const Player *player) { return 1 + __builtin_popcount(player->cargo & player->hand); }

// False if a wreck has ended the turn.
static bool plot(Game *game, Player *player, int destination) {
    const Setting *s = game->setting;
    Player *navigator = &game->players[game->navigator];
    int trip = (player->land * s->lands + destination) * s->max_crew + player->crew - 1;
    const double *fates = game->fates + trip * (s->lands + 2);
    game->plotted[trip]++;
    note(game, PLOT, 0);
    double luck = chance_share(&game->wind) - fates[destination];
    int end = luck < 0 ? destination : 0;
    if (luck >= 0)
        while (end < s->lands && (end == destination || (luck -= fates[end]) >= 0)) end++;
    float surprise = (end == s->lands) - (fates[s->lands] + fates[s->lands + 1]);
    player->bad_luck.wrecks_and_monsters += surprise * at_stake(player), navigator->bad_luck.wrecks_and_monsters += surprise;
    if (end == s->lands) {
        note(game, luck - fates[s->lands + 1] < 0 ? WRECK : TIME_OUT, player->crew);
        player->wrecks++;
        navigator->wrecks++;
        go_down(game, player);
        return false;
    }
    Course course = {0, player->land, end, game->captain, game->navigator};
    Course **link = courses_between(game, course.start, course.end);
    while (*link) link = &(*link)->next;
    *(*link = &game->courses[game->course_count++]) = course;
    mark_course(game, course, true);
    note(game, end == destination ? ARRIVE : WRONG_LANDING, player->crew);
    if (end == destination) navigator->chips += s->navigator_reward;
    bool docks = picks(player) ? !pick(game, player, "dock", 2, ABOUT(end)) : will_dock(game, player, end, destination);
    if (docks) game->docked[player->land = end]++;
    else note(game, DECLINE_TO_DOCK, 0);
    return true;
}

static void recruit(Game *game, Player *player, int crew) {
    player->crew = crew;
    if (game->setting->villages[player->land]) note(game, RECRUIT, crew);
}

// Recruits for a bot's best errand, and returns its first move: by the oldest Course, if it has one.
static Move planned_move(Game *game, Player *player) {
    int crew = game->setting->villages[player->land] ? 0 : player->crew;
    Errand errand = bot_of(player) == EXPERT ? *best_errand(game, player, crew) : competent_errand(game, player);
    recruit(game, player, errand.crew);
    if (errand.first_stop == player->land || !has(player->courses[player->land], errand.first_stop))
        return (Move){0, errand.first_stop};
    const Course *course = *courses_between(game, player->land, errand.first_stop);
    while (!has_initials(course, game->captain)) course = course->next;
    return (Move){course};
}

static Move picked_move(Game *game, Player *player) {
    const Setting *s = game->setting;
    int crew = s->villages[player->land] ? pick(game, player, "recruit", 1 + s->max_crew, ABOUT()) : 0;
    if (crew) recruit(game, player, crew);
    return pick_move(game, player);
}

// Recruits, and then stays, follows a Course or plots one. False if a wreck has ended the turn.
static bool sail(Game *game, Player *player) {
    Move move = picks(player) ? picked_move(game, player) : planned_move(game, player);
    if (move.course) follow(game, player, move.course);
    else if (move.land == player->land) note(game, STAY, 0);
    else return plot(game, player, move.land);
    return true;
}
