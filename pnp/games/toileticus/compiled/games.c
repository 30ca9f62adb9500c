// The map solver's games, by the same rules as a playtest's in replay.c.
#define PLAYTEST false
#include "turns.h"

static void deal(Game *game, Random random) {
    const Setting *s = game->setting;
    for (Player *player = game->players; player < game->players + s->players; player++) {
        player->hand = (1 << s->items) - 1;
        while (__builtin_popcount(player->hand) > s->hand) player->hand &= ~(1 << random_below(&random, s->items));
        player->chance.own = random_bits(&random);
    }
    for (int item = 0; item < s->items; item++) {
        int land = s->placement[item];
        while (land == NOTHING || land == s->olympus || game->item_at[land] != NOTHING)
            land = random_below(&random, s->lands);
        lay(game, item, land);
    }
}

typedef struct { int32_t dealt, score, cards, wrecks; BadLuck bad_luck; } SeatResult;

void EXPORT(play_games)(const Setting *s, const Errand *errands, const double *fates, Course *courses,
                        const Battles *battles, int games, uint32_t seed, SeatResult *seats, int32_t *rounds,
                        int32_t *plotted, int32_t *docked) {
    Game game = {s, errands, fates, courses, plotted, docked, .battles = battles};
    for (int seat = 0; seat < s->players; seat++) game.players[seat].setting = s;
    for (int number = 0; number < games; number++, seats += s->players) {
        game.wind.own = random_stream(seed, 3 * number);
        game.dice.own = random_stream(seed, 3 * number + 1);
        clear_table(&game);
        deal(&game, random_stream(seed, 3 * number + 2));
        for (int seat = 0; seat < s->players; seat++) seats[seat].dealt = game.players[seat].hand;
        while (next_turn(&game) == NOT_OVER) continue;
        rounds[number] = game.round;
        for (int seat = 0; seat < s->players; seat++) {
            const Player *player = &game.players[seat];
            seats[seat].score = s->chip_points * player->chips - s->shipwreck_penalty * player->wrecks;
            seats[seat].cards = s->hand - __builtin_popcount(player->hand);
            seats[seat].wrecks = player->wrecks;
            seats[seat].bad_luck = player->bad_luck;
        }
        for (int item = 0; item < s->items; item++)
            for (int space = 0; space < game.row_length[item]; space++)
                seats[game.rows[item][space]].score += s->space_values[space];
    }
}
