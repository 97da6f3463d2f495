/* Finding and making moves. */

/* Every card to every pile, and to a foundation. */
enum { MAX_MOVES = HIDDEN * (MAX_PILES + 1) };

static inline bool can_score(const uint8_t *home, int face) {
    bool is_ace = face % 13 == 0;
    return is_ace | (home[face - !is_ace] > home[face]);
}

static bool is_spare(Search *s, int face, int source, const uint8_t *home) {
    if (source == WASTE && s->draw > 1) return false;
    for (uint64_t builders = s->builders[face]; builders; builders &= builders - 1)
        if (home[__builtin_ctzll(builders)] != s->decks) return false;
    return true;
}

/* What a pile costs more than it would without its top `count` cards. */
static int32_t saved_by(Search *s, Pile pile, int count, bool in_waste) {
    Pile rest = without(s, pile, count);
    Cell *top = &CELL(rest);
    int32_t left = top->card < HIDDEN ? pile_cost(s, rest, in_waste)
                                      : pile_cost(s, top->beneath, false) +
                                            card_cost(s, top->card - HIDDEN, top->beneath, false);
    return pile_cost(s, pile, in_waste) - left;
}

/* What the top `count` cards of `pile` would add to `onto`. Only the lowest has a new neighbour. */
static int32_t added_by(Search *s, Pile pile, int count, Pile onto) {
    Pile lowest = without(s, pile, count - 1);
    int32_t run = count > 1 ? pile_cost(s, pile, false) - pile_cost(s, lowest, false) : 0;
    return run + card_cost(s, CELL(lowest).card, onto, false);
}

static int find_moves(Search *s, const Board *board, Move *moves, bool *forced) {
    const uint8_t *home = board->home;
    int found = 0, empty = empty_piles(s, board);
    uint16_t piles_with[EMPTY + 1] = {0}; /* A bit for each pile that has the face on top. */
    uint64_t on_top = 0;
    uint8_t tops[WASTE + 1];
    for (int i = 0; i < s->piles; i++) {
        on_top |= 1ull << (tops[i] = top_face(s, board->piles[i]));
        piles_with[tops[i]] |= 1 << i;
    }
    /* Few piles have a move, and picking them out first saves mispredicted branches. */
    unsigned sources = board->piles[WASTE] ? 1 << WASTE : 0;
    for (int i = 0; i < s->piles; i++) {
        int top = tops[i] % EMPTY;
        bool may_move = s->moves_runs | can_score(home, top) | !!(s->goes_on[top] & on_top);
        sources |= (may_move & (tops[i] != EMPTY)) << i;
    }
    for (; sources; sources &= sources - 1) {
        int source = __builtin_ctz(sources);
        Pile pile = board->piles[source];
        bool in_waste = source == WASTE;
        int top = top_face(s, pile), size = CELL(pile).size;
        if (can_score(home, top)) {
            int32_t change = crowding(s, empty + (size == 1 && !in_waste)) - crowding(s, empty) -
                             saved_by(s, pile, 1, in_waste);
            Move move = {change, source, FOUNDATION, 1};
            if ((*forced = is_spare(s, top, source, home))) return moves[0] = move, 1;
            moves[found++] = move;
        }
        for (int count = s->moves_runs && !in_waste ? face_up(s, pile) : 1; count; count--) {
            int lowest = top_face(s, without(s, pile, count - 1));
            uint64_t bases = s->goes_on[lowest] & on_top;
            bool whole = count == size && !in_waste;
            if (whole && !s->shifts) bases &= ~(1ull << EMPTY);
            if (!bases) continue;
            int32_t saved = saved_by(s, pile, count, in_waste) + crowding(s, empty);
            for (int i = 0, base; (base = s->bases[lowest][i]) != END; i++) {
                if (!(bases >> base & 1)) continue;
                for (unsigned targets = piles_with[base]; targets; targets &= targets - 1) {
                    int target = __builtin_ctz(targets);
                    int32_t change = added_by(s, pile, count, board->piles[target]) - saved +
                                     crowding(s, empty + whole - (base == EMPTY));
                    moves[found++] = (Move){change, source, target, count};
                    if (base == EMPTY && !s->shifts) break;
                }
            }
        }
    }
    *forced = false;
    return found;
}

static void record(Search *s, Board *board, int move) {
    *APPEND(s, s->steps) = (Step){board->line, move};
    board->line = s->steps.size - 1;
}

static void play(Search *s, Board *board, int source, int target, int count) {
    Pile *piles = board->piles, pile = piles[source];
    piles[source] = turned_up(s, without(s, pile, count));
    if (target == FOUNDATION) {
        board->home[top_face(s, pile)]++;
        board->score++;
    } else {
        piles[target] = carried(s, pile, count, piles[target]);
    }
    if (s->shifts && source != WASTE) shift(s, piles, source);
    record(s, board, 13 * source + target);
}

/* Draw, after a redeal if need be, or return false. */
static bool draw(Search *s, Board *board) {
    Pile *waste = &board->piles[WASTE];
    if (!board->stock) {
        if (!*waste || !board->redeals) return false;
        for (; *waste; *waste = CELL(*waste).beneath)
            board->stock = put_in_stock(s, board->stock, CELL(*waste).card);
        board->redeals -= board->redeals > 0;
        record(s, board, REDEAL);
    }
    for (int i = 0; i < s->draw && board->stock; i++) {
        *waste = put(s, *waste, CELL(board->stock).card);
        board->stock = CELL(board->stock).beneath;
    }
    record(s, board, DRAW);
    return true;
}
