// Whole games between built-in bots, by the rules of engine/. Given the same random numbers, a game
// here is the same game, move for move, and a test holds it to that.
#include "ashore.h"

// Where in an Item's row a seat's card lies.
static inline int space_of(const Game *game, int item, int seat) {
    return __builtin_ctz(__builtin_wasm_bitmask_i8x16(*(Bytes *)game->rows[item] == (char)seat));
}

static inline void value_next_card(Game *game, int item) {
    game->next_space[item] = game->setting->space_values[game->row_length[item]];
}

static void persuade(Game *game, int seat) {
    const int32_t *values = game->setting->space_values;
    int8_t *card = 0;
    int stake = 0;
    EACH(item, game->players[seat].placed) {
        int space = space_of(game, item, seat), gain = values[space - (space > 0)] - values[space];
        card = gain > stake ? &game->rows[item][space] : card;
        stake = gain > stake ? gain : stake;
    }
    if (!card) return;
    Player *player = &game->players[seat], *rival = &game->players[card[-1]];
    int excess = bid(game, player, stake);
    excess -= bid(game, rival, stake);
    player->chips -= excess, rival->chips += excess;
    if (excess > 0) card[0] = card[-1], card[-1] = seat;
    note(game, excess > 0 ? PERSUADE : FAIL_TO_PERSUADE, 0);
}

static void deliver(Game *game, int seat) {
    Player *player = &game->players[seat];
    EACH(item, player->cargo) {
        note(game, has(player->hand, item) ? PLACE_CARD : UNLOAD_UNMATCHED, 0);
        if (has(player->hand, item)) game->rows[item][game->row_length[item]++] = seat, game->cards++;
        value_next_card(game, item);
    }
    player->placed |= player->hand & player->cargo;
    player->hand &= ~player->cargo;
    put_back(game, player);
}

// In the order of `Ending` in engine/turns.py.
typedef enum { ALL_CARDS, FULL_BOARD, LAST_ROUND, NOT_OVER } Ending;

static Ending take_turn(Game *game, int captain, int navigator) {
    const Setting *s = game->setting;
    Player *player = &game->players[captain];
    bool expert = player->bot == EXPERT;
    Errand errand = expert ? *best_errand(game, player, s->villages[player->land] ? 0 : player->crew)
                           : competent_errand(game, player);
    game->events[RECRUIT][player->crew = errand.crew] += s->villages[player->land];
    if (!sail_to(game, captain, navigator, errand.first_stop)) return NOT_OVER;
    Done done = {0};
    while (expert ? expert_acts(game, player, &done) : competent_acts(game, player, &done)) continue;
    if (player->land != s->olympus || !player->cargo) return NOT_OVER;
    deliver(game, captain);
    if (!player->hand) return ALL_CARDS;
    persuade(game, captain);
    return game->cards >= s->cards_to_end ? FULL_BOARD : NOT_OVER;
}

static Ending play(Game *game) {
    int players = game->setting->players;
    while (game->round < game->setting->last_round) {
        int spyglass = game->round++ % players, left = (spyglass + 1) % players, captain = left;
        for (int n = 0; n < players; n++, captain = captain + 1 < players ? captain + 1 : 0) {
            Ending ending = take_turn(game, captain, captain == spyglass ? left : spyglass);
            if (ending != NOT_OVER) return ending;
        }
    }
    return LAST_ROUND;
}

// Leaves the hands to be dealt and the Items to be laid.
static void clear_table(Game *game) {
    const Setting *s = game->setting;
    for (const Course *course = game->courses; course < game->courses + game->course_count; course++)
        game->between[course->low][course->high] = 0;
    game->lying = game->cards = game->course_count = game->loads = game->round = game->cup.left = 0;
    for (int seat = 0; seat < s->players; seat++) {
        Player *player = &game->players[seat];
        player->land = s->olympus, player->chips = s->chips[seat];
        player->crew = player->wrecks = player->cargo = player->placed = 0;
        for (int land = 0; land < s->lands; land++) player->courses[land] = 0;
    }
    for (int land = 0; land < s->lands; land++) game->item_at[land] = NOTHING;
    for (int item = 0; item < s->items; item++) game->row_length[item] = 0, value_next_card(game, item);
}

static void deal(Game *game, Random random) {
    const Setting *s = game->setting;
    for (Player *player = game->players; player < game->players + s->players; player++) {
        player->hand = (1 << s->items) - 1;
        while (__builtin_popcount(player->hand) > s->hand) player->hand &= ~(1 << random_below(&random, s->items));
        player->bids.own = random_bits(&random);
    }
    for (int item = 0; item < s->items; item++) {
        int land = s->placement[item];
        while (land == NOTHING || land == s->olympus || game->item_at[land] != NOTHING)
            land = random_below(&random, s->lands);
        lay(game, item, land);
    }
}

typedef struct { int32_t dealt, score, cards, wrecks; } SeatResult;

// For the map solver, which needs only the scores, and whose games have their own random numbers.
void EXPORT(play_games)(const Setting *s, const Errand *errands, const double *fates, Course *courses,
                        int games, uint32_t seed, SeatResult *seats, int32_t *rounds,
                        int32_t *plotted, int32_t *docked) {
    int32_t events[EVENTS][MOST_ITEMS] = {0};
    Game game = {s, errands, fates, courses, events, plotted, docked};
    for (int seat = 0; seat < s->players; seat++) game.players[seat].setting = s;
    for (int number = 0; number < games; number++, seats += s->players) {
        game.wind.own = random_stream(seed, 3 * number);
        game.dice.own = random_stream(seed, 3 * number + 1);
        clear_table(&game);
        deal(&game, random_stream(seed, 3 * number + 2));
        for (int seat = 0; seat < s->players; seat++) seats[seat].dealt = game.players[seat].hand;
        play(&game);
        rounds[number] = game.round;
        for (int seat = 0; seat < s->players; seat++) {
            const Player *player = &game.players[seat];
            seats[seat].score = s->chip_points * player->chips - s->shipwreck_penalty * player->wrecks;
            seats[seat].cards = s->hand - __builtin_popcount(player->hand);
            seats[seat].wrecks = player->wrecks;
        }
        for (int item = 0; item < s->items; item++)
            for (int space = 0; space < game.row_length[item]; space++)
                seats[game.rows[item][space]].score += s->space_values[space];
    }
}

// simulation/replay.py lays out these two.
typedef struct {
    uint32_t hands[MOST_SEATS], land_of[MOST_ITEMS], wind[512], dice[8192], bids[MOST_SEATS][64];
} Start;

typedef struct {
    int32_t out_of_numbers, ending, round, chips[MOST_SEATS], wrecks[MOST_SEATS];
    int32_t row_length[MOST_ITEMS], events[EVENTS][MOST_ITEMS];
    int8_t rows[MOST_ITEMS][MOST_SEATS];
} Finish;

#define CHANCE_FROM(array) (Chance){.words = array, .end = array + sizeof array / sizeof *array}

// For playtests: each game has the deal and the random numbers that the Python engine would use.
void EXPORT(replay_games)(const Setting *s, const Errand *errands, const double *fates, Course *courses,
                          int games, const Start *start, const Bot *bots,
                          const Setting *competent_setting, const Competent *competent,
                          int32_t *plotted, int32_t *docked, Finish *finish) {
    for (; games--; start++, finish++) {
        Game game = {s, errands, fates, courses, finish->events, plotted, docked,
                     CHANCE_FROM(start->wind), CHANCE_FROM(start->dice), competent};
        clear_table(&game);
        for (int item = 0; item < s->items; item++) lay(&game, item, start->land_of[item]);
        for (int seat = 0; seat < s->players; seat++) {
            Player *player = &game.players[seat];
            player->bot = bots[seat];
            player->setting = player->bot == EXPERT ? s : competent_setting;
            player->hand = start->hands[seat];
            player->bids = CHANCE_FROM(start->bids[seat]);
        }
        finish->ending = play(&game);
        finish->round = game.round;
        finish->out_of_numbers = game.wind.words > game.wind.end || game.dice.words > game.dice.end;
        for (int seat = 0; seat < s->players; seat++) {
            const Player *player = &game.players[seat];
            finish->chips[seat] = player->chips, finish->wrecks[seat] = player->wrecks;
            finish->out_of_numbers |= player->bids.words > player->bids.end;
        }
        for (int item = 0; item < s->items; item++) finish->row_length[item] = game.row_length[item];
        __builtin_memcpy(finish->rows, game.rows, sizeof game.rows);
    }
}
