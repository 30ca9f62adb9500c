// A playtest's games, each with the deal and the random numbers that the Python engine would use.
// So a game here is the same game as in engine/, move for move, and a test holds it to that.
// simulation/replay.py drives them.
//
// C cannot wait in the middle of a turn for a user's bot to answer, or for more random numbers. So
// it writes what it needs, and the turn is undone. Given that, it plays the turn again.
#define PLAYTEST true
#include "turns.h"

static struct {
    Game game, before;  // the second is as the turn found it
    Course *courses_before;
    const Bot *bots;
    const Setting *competent_setting;
    Words generators[2 + MOST_SEATS];  // the wind, the dice, and each seat's bot
    const int32_t *reply;              // from Python: a deal, an option's number, or words
    char *message;                     // to Python
    int32_t *length;
    enum { A_DEAL, AN_ANSWER, MORE_WORDS } awaited;
} replay;

void EXPORT(open_replay)(const Setting *s, const Errand *errands, const double *fates, Course *courses,
                         Course *courses_before, const Bot *bots, const Setting *competent_setting,
                         const Competent *competent, int32_t *plotted, int32_t *docked,
                         const int32_t *reply, char *message, int32_t *length) {
    replay.game = (Game){s, errands, fates, courses, plotted, docked, competent};
    replay.courses_before = courses_before, replay.bots = bots, replay.competent_setting = competent_setting;
    replay.reply = reply, replay.message = message, replay.length = length;
}

static void copy_game(Game *to, Course *to_courses, const Game *from, const Course *courses) {
    const Setting *s = from->setting;
    __builtin_memcpy(to, from, (char *)&from->players[s->players] - (char *)from);
    __builtin_memcpy(to->between, from->between, s->lands * (s->lands + 1) / 2 * sizeof(Course *));
    __builtin_memcpy(to_courses, courses, from->course_count * sizeof(Course));
}

static Chance new_chance(int generator) {
    replay.generators[generator].filled = 0;
    return (Chance){.words = &replay.generators[generator]};
}

// The deal has each Item's Land, and then each seat's hand.
static void take_deal(Game *game, const int32_t *deal) {
    const Setting *s = game->setting;
    clear_table(game);
    __builtin_memset(game->events, 0, sizeof game->events);
    __builtin_memset(&told, 0, sizeof told);
    __builtin_memset(told.ships, NOTHING, sizeof told.ships);
    game->wind = new_chance(0), game->dice = new_chance(1);
    for (int item = 0; item < s->items; item++) lay(game, item, *deal++);
    for (int seat = 0; seat < s->players; seat++) {
        Player *player = &game->players[seat];
        player->bot = replay.bots[seat];
        player->setting = player->bot == EXPERT ? s : replay.competent_setting;
        player->hand = *deal++;
        player->chance = new_chance(2 + seat);
        __builtin_memset(player->asked_for, 0, sizeof player->asked_for);
    }
    copy_game(&replay.before, replay.courses_before, game, game->courses);
}

static void take_words(Words *words, const int32_t *more) {
    __builtin_memcpy(words->ring + words->filled % RING, more, 4 * REFILL);
    words->filled += REFILL;
}

// Plays on until the game ends or a turn stops.
static Ending play_on(Game *game) {
    for (;;) {
        turn.asked = 0, turn.stopped = false, turn.lacking = 0;
        Ending ending = next_turn(game);
        if (turn.stopped) return copy_game(game, game->courses, &replay.before, replay.courses_before), NOT_OVER;
        turn.answered = 0;
        if (ending != NOT_OVER) return ending;
        copy_game(&replay.before, replay.courses_before, game, game->courses);
    }
}

// Takes Python's reply to the last message, and writes the next.
void EXPORT(resume_replay)(void) {
    Game *game = &replay.game;
    if (replay.awaited == A_DEAL) take_deal(game, replay.reply);
    else if (replay.awaited == MORE_WORDS) take_words(turn.lacking, replay.reply);
    else turn.answers[turn.answered++] = *replay.reply;
    pen = replay.message;
    Ending ending = play_on(game);
    if (ending != NOT_OVER) write_finish(game, ending);
    if (turn.lacking) WRITE("[\"Shortage\",%]", turn.lacking - replay.generators);
    replay.awaited = ending != NOT_OVER ? A_DEAL : turn.lacking ? MORE_WORDS : AN_ANSWER;
    *replay.length = pen - replay.message;
}
