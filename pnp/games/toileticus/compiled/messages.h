// What a playtest's game tells Python when it stops, as JSON. simulation/messages.py reads it.
#pragma once
#include "game.h"

static char *pen;  // where the next character goes

static void write_number(int number) {
    if (number < 0) *pen++ = '-', number = -number;
    if (number > 9) write_number(number / 10);
    *pen++ = '0' + number % 10;
}

// Each % stands for the next of the numbers. A comma before a closing bracket is dropped.
#define WRITE(text, ...) write_text(text, (int[]){__VA_ARGS__})
__attribute__((noinline)) static void write_text(const char *text, const int *numbers) {
    for (; *text; text++) {
        if (*text == ']' && pen[-1] == ',') pen--;
        if (*text == '%') write_number(*numbers++);
        else *pen++ = *text;
    }
}

// Python has its own copy of the game, so it is told only of the parts that have changed. For each
// part, this has numbers that change when it does.
typedef int32_t ShipStamp __attribute__((ext_vector_type(8)));
static struct { ShipStamp ships[MOST_SEATS]; int hands[MOST_SEATS], lying, board, courses; } told;

static inline bool is_news(int *told, int now) { return *told != now && (*told = now, true); }

static void write_ships(const Game *game) {
    WRITE("[");
    for (int seat = 0; seat < game->setting->players; seat++) {
        const Player *p = &game->players[seat];
        int loaded_at = p->cargo ? game->loaded_at[last_aboard(game, p->cargo)] : 0;
        ShipStamp stamp = {p->land, p->chips, p->crew, p->wrecks, p->cargo, loaded_at};
        if (!__builtin_reduce_or(stamp != told.ships[seat])) continue;
        told.ships[seat] = stamp;
        WRITE("[%,{\"land\":%,\"chips\":%,\"crew\":%,\"cargo\":[", seat, p->land, p->chips, p->crew);
        EACH_ABOARD(item, game, p->cargo) WRITE("%,", item);
        WRITE("],\"wrecks\":%}],", p->wrecks);
    }
    WRITE("],");
}

static void write_hands(const Game *game) {
    WRITE("[");
    for (int seat = 0; seat < game->setting->players; seat++) {
        if (!is_news(&told.hands[seat], game->players[seat].placed)) continue;
        WRITE("[%,[", seat);
        EACH(item, game->players[seat].hand) WRITE("%,", item);
        WRITE("]],");
    }
    WRITE("],");
}

static void write_lying(const Game *game) {
    if (!is_news(&told.lying, game->events[COLLECT][0] + game->events[PUT_BACK][0])) return WRITE("null,");
    WRITE("[");
    for (int land = 0; land < game->setting->lands; land++)
        WRITE(game->item_at[land] == NOTHING ? "null," : "%,", game->item_at[land]);
    WRITE("],");
}

static void write_board(const Game *game) {
    if (!is_news(&told.board, game->cards + game->events[PERSUADE][0])) return WRITE("null,");
    WRITE("[");
    for (int item = 0; item < game->setting->items; item++) {
        WRITE("[");
        for (int space = 0; space < game->row_length[item]; space++) WRITE("%,", game->rows[item][space]);
        WRITE("],");
    }
    WRITE("],");
}

static void write_courses(const Game *game) {
    int followed = game->events[FOLLOW][0] + game->events[FOLLOW_AS_NAVIGATOR][0];
    if (!is_news(&told.courses, game->course_count + followed)) return WRITE("null,");
    WRITE("[");
    for (const Course *c = game->courses; c < game->courses + game->course_count; c++)
        if (!is_erased(c)) WRITE("{\"ends\":[%,%],\"initials\":[%,%]},", c->start, c->end, c->captain, c->navigator);
    WRITE("],");
}

static void write_changes(const Game *game) {
    WRITE("%,%,%,", game->round, game->captain, game->navigator);
    write_ships(game), write_hands(game), write_lying(game), write_board(game), write_courses(game);
}

// Some numbers that say what a question is about.
enum { NO_MORE = INT32_MIN };
#define ABOUT(...) (int[]){__VA_ARGS__ __VA_OPT__(, ) NO_MORE}

static void write_question(const Game *game, const Player *player, const char *kind, const int *about) {
    WRITE("[\"Question\",");
    write_changes(game);
    WRITE("%,\"", player - game->players), WRITE(kind), WRITE("\",[");
    while (*about != NO_MORE) WRITE("%,", *about++);
    WRITE("]]");
}

static inline void write_finish(const Game *game, int ending) {
    WRITE("[\"Finish\",");
    write_changes(game);
    WRITE("%,[", ending);
    for (int event = 0; event < EVENTS; event++)
        for (int detail = 0; detail < MOST_ITEMS; detail++)
            if (game->events[event][detail]) WRITE("[%,%,%],", event, detail, game->events[event][detail]);
    WRITE("]]");
}
