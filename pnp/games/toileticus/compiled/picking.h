// The choices of the random bot and of a user's. They do not plan here, but pick an option by its
// number. So each function counts the options in the order in which engine/ lists them.
#pragma once
#include "dice.h"
#include "messages.h"

static inline bool picks(const Player *player) { return bot_of(player) >= RANDOM; }

// What Python's `Random.choice` does.
static int pick_at_random(Chance *chance, int options) {
    for (;;) {
        int number = next_word(chance) >> __builtin_clz(options);
        if (number < options) return number;
    }
}

// Returns an option's number. If a user's bot has yet to answer, it is asked, and the turn stops.
__attribute__((noinline)) static int pick(Game *game, Player *player, const char *kind, int options, const int *about) {
    if (options == 1 || turn.stopped) return 0;
    if (player->bot == RANDOM) return pick_at_random(&player->chance, options);
    if (turn.asked < turn.answered) return turn.answers[turn.asked++];
    write_question(game, player, kind, about);
    turn.stopped = true;
    return 0;
}

static int nth_member(uint64_t set, int n) {
    while (n--) set &= set - 1;
    return __builtin_ctzll(set);
}

static bool can_follow(const Game *game, const Course *course) {
    int here = game->players[game->captain].land;
    return has_initials(course, game->captain) && (course->start == here || course->end == here);
}

// A Course to follow, or else a Land to plot for. With neither, the ship stays.
typedef struct { const Course *course; int land; } Move;

static Move pick_move(Game *game, Player *player) {
    const Course *first = game->courses, *end = first + game->course_count;
    int options = game->setting->lands;
    for (const Course *course = first; course < end; course++) options += can_follow(game, course);
    int number = player->crew ? pick(game, player, "sail", options, ABOUT()) : 0;
    if (!number--) return (Move){0, player->land};
    for (const Course *course = first; course < end; course++)
        if (can_follow(game, course) && !number--) return (Move){course};
    return (Move){0, number + (number >= player->land)};
}

static int pick_free_land(Game *game, Player *player, int item) {
    Lands free = 0;
    for (int land = 0; land < game->setting->lands; land++)
        free |= (Lands)(game->item_at[land] == NOTHING && land != game->setting->olympus) << land;
    return nth_member(free, pick(game, player, "put_back", __builtin_popcountll(free), ABOUT(item)));
}

typedef struct { enum { TO_END, TO_COLLECT, TO_ATTACK, TO_TRADE } verb; int8_t other, give, take; } Action;

// Lists NOTHING and then a ship's Items, and returns how many that is.
static int list_goods(const Game *game, const Player *player, int8_t *goods) {
    int count = 0;
    goods[count++] = NOTHING;
    EACH_ABOARD(item, game, player->cargo) goods[count++] = item;
    return count;
}

static Action pick_action(Game *game, Player *player, const Done *done) {
    Action options[2 + MOST_SEATS * 2 * (MOST_ITEMS + 1)];
    int8_t ours[MOST_ITEMS + 1], theirs[MOST_ITEMS + 1];
    int count = 0, gives = list_goods(game, player, ours);
    options[count++] = (Action){TO_END};
    if (game->item_at[player->land] != NOTHING && !done->collected) options[count++] = (Action){TO_COLLECT};
    for (int seat = 0; seat < game->setting->players; seat++) {
        if (seat == game->captain || game->players[seat].land != player->land) continue;
        if (player->crew && !done->attacked) options[count++] = (Action){TO_ATTACK, seat};
        int takes = list_goods(game, &game->players[seat], theirs);
        for (int pair = 1; pair < gives * takes && done->offers < MOST_OFFERS; pair++)
            options[count++] = (Action){TO_TRADE, seat, ours[pair / takes], theirs[pair % takes]};
    }
    return options[pick(game, player, "act", count, ABOUT(done->collected, done->attacked, done->offers))];
}

static int pick_price(Game *game, Player *player, Action trade) {
    int least = -game->players[trade.other].chips;
    return least + pick(game, player, "price", player->chips - least + 1, ABOUT(trade.other, trade.give, trade.take));
}

// Lists each die's place among the 36 faces, and returns where the list ends.
static int *list_faces(int *faces, Dice dice, int count) {
    for (int n = 0; n < count; n++) *faces++ = 6 * dice.attack[n] + dice.defence[n];
    *faces = NO_MORE;
    return faces;
}

// Returns one of the results, which are the bits that `pairings` gives.
static int pick_pairing(Game *game, Player *player, uint64_t results, Dice ours, Dice theirs, int strength) {
    int faces[MOST_CREW + MOST_STRENGTH + 1];
    list_faces(list_faces(faces, ours, player->crew), theirs, strength);
    return nth_member(results, pick(game, player, "pair", __builtin_popcountll(results), faces));
}

static Dice pick_line(Game *game, Player *player, Dice dice, int slots) {
    int about[1 + MOST_CREW + 1] = {slots}, lines = 1, waiting = (1 << player->crew) - 1;
    list_faces(about + 1, dice, player->crew);
    for (int slot = 0; slot < slots; slot++) lines *= player->crew - slot;
    int number = pick(game, player, "line_up", lines, about);
    Bytes order = 0;
    for (int slot = 0; slot < slots; number /= player->crew - slot++)
        waiting ^= 1 << (order[slot] = nth_member(waiting, number % (player->crew - slot)));
    return in_order(dice, order);
}

// Returns the Item whose card the player would move up, or NOTHING.
static int pick_swap(Game *game, Player *player) {
    Items behind = 0;
    EACH(item, player->placed) behind |= (game->rows[item][0] != game->captain) << item;
    int number = pick(game, player, "persuade", 1 + __builtin_popcount(behind), ABOUT());
    return number ? nth_member(behind, number - 1) : NOTHING;
}
