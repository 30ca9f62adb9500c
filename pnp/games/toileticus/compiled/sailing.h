// The rules of engine/sailing.py.
#pragma once
#include "competent.h"

static void lay(Game *game, int item, int land) {
    game->item_at[land] = item;
    game->land_of[item] = land;
    game->lying |= 1 << item;
}

static void put_back(Game *game, Player *player) {
    while (player->cargo) {
        int item = first_aboard(game, player->cargo);
        lay(game, item, land_to_put_back(game, player, item));
        player->cargo ^= 1 << item;
        note(game, PUT_BACK, 0);
    }
}

static void go_down(Game *game, Player *player) {
    player->crew = 0;
    player->land = game->setting->olympus;
    put_back(game, player);
}

static Course course_between(int one, int other, int captain, int navigator) {
    return (Course){0, one < other ? one : other, one < other ? other : one, captain, navigator};
}

static inline void mark_course(Game *game, Course course, bool present) {
    for (int n = 0; n < 2; n++) {
        Lands *from = game->players[n ? course.navigator : course.captain].courses;
        from[course.low] = (from[course.low] & ~(1ull << course.high)) | (Lands)present << course.high;
        from[course.high] = (from[course.high] & ~(1ull << course.low)) | (Lands)present << course.low;
    }
}

// Follows and erases the player's oldest Course to a Land. Others between the two Lands stay.
static void follow(Game *game, int seat, int destination) {
    Course wanted = course_between(game->players[seat].land, destination, seat, seat);
    Course **first = &game->between[wanted.low][wanted.high], **link = first;
    while (((*link)->captain != seat) & ((*link)->navigator != seat)) link = &(*link)->next;
    note(game, (*link)->captain == seat ? FOLLOW : FOLLOW_AS_NAVIGATOR, 0);
    mark_course(game, **link, false);
    *link = (*link)->next;
    for (const Course *course = *first; course; course = course->next) mark_course(game, *course, true);
    game->docked[game->players[seat].land = destination]++;
}

// False if a wreck has ended the turn.
static bool plot(Game *game, int captain, int navigator, int destination) {
    const Setting *s = game->setting;
    Player *player = &game->players[captain];
    int trip = (player->land * s->lands + destination) * s->max_crew + player->crew - 1;
    const double *fates = game->fates + trip * (s->lands + 2);
    game->plotted[trip]++;
    note(game, PLOT, 0);
    double luck = chance_share(&game->wind) - fates[destination];
    int end = luck < 0 ? destination : 0;
    if (luck >= 0)
        while (end < s->lands && (end == destination || (luck -= fates[end]) >= 0)) end++;
    if (end == s->lands) {
        note(game, luck - fates[s->lands + 1] < 0 ? WRECK : TIME_OUT, player->crew);
        player->wrecks++;
        game->players[navigator].wrecks++;
        go_down(game, player);
        return false;
    }
    Course course = course_between(player->land, end, captain, navigator);
    Course **link = &game->between[course.low][course.high];
    while (*link) link = &(*link)->next;
    *(*link = &game->courses[game->course_count++]) = course;
    mark_course(game, course, true);
    note(game, end == destination ? ARRIVE : WRONG_LANDING, player->crew);
    if (end == destination) game->players[navigator].chips += s->navigator_reward;
    if (will_dock(game, player, end, destination)) game->docked[player->land = end]++;
    else note(game, DECLINE_TO_DOCK, 0);
    return true;
}

// Stays, follows a Course or plots one. False if a wreck has ended the turn.
static bool sail_to(Game *game, int captain, int navigator, int destination) {
    const Player *player = &game->players[captain];
    if (destination == player->land) note(game, STAY, 0);
    else if (has(player->courses[player->land], destination)) follow(game, captain, destination);
    else return plot(game, captain, navigator, destination);
    return true;
}
