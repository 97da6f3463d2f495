/* What cards, piles and boards cost. solver/costs.py and solver/weights.py have the reasons. */

enum { DEPTH = 8, STAGE_DRAWS = 6, STAGES = 18, HORIZON = 24, CROWDED = 4, MEMO_BITS = 12 };
enum { SPARE_PILES = 4 };
enum { ON_TABLEAU, IN_WASTE, IN_CELL, IN_STOCK };

typedef struct {
    int32_t card, low, very_low, king, hidden;
    int32_t wait, copy, early, ready, spare, unneeded, no_builder, no_base;
    int32_t first, first_low, first_due;
    int32_t loose, on_next_lower, on_lower, on_sooner, buries_lower, buries_suit, buries_sooner;
    int32_t delays, off_suit, built_over_lower, built_delays;
    int32_t height, over_hidden, over_lower, over_lowest, over_suit, over_copies, over_twin;
    int32_t jam, worst_jam;
} Weights;

enum { WEIGHT_COUNT = 3 * sizeof(Weights) / sizeof(int32_t) + CROWDED };
typedef union {
    int32_t all[WEIGHT_COUNT];
    struct {
        Weights of[3]; /* The tableau, the waste and the cells */
        int32_t crowding[CROWDED];
    };
} Prices;

typedef struct {
    uint64_t key;
    int32_t cost;
} Memo;

typedef struct {
    Table *table;
    int cards, stock, drifts; /* The first two are counts, at the start. */
    const uint8_t *arrives, *due, *earlier_copies, *relieved, *needed;
    Prices first, drift, prices;
    int32_t alone[3][MAX_CARDS];
    uint8_t pricing, due_now[MAX_CARDS];
    Memo memos[1 << MEMO_BITS];
} Costs;

static int stage_of(const Costs *c, int stock) {
    return c->drifts ? STAGES - (stock + STAGE_DRAWS - 1) / STAGE_DRAWS : 0;
}

/* Price everything for a board with so many cards in its stock. */
static void set_prices(Costs *c, int stock) {
    const uint8_t *faces = c->table->face;
    int now = c->drifts ? c->stock - stock : 0, stage = stage_of(c, stock), until[FACES];
    c->pricing++;
    for (int i = 0; i < WEIGHT_COUNT; i++)
        c->prices.all[i] = c->first.all[i] + stage * c->drift.all[i];
    for (int face = 0; face < FACES; face++) until[face] = HORIZON;
    for (int card = c->cards; card--;)
        if (c->arrives[card] > now) until[faces[card]] = least(c->arrives[card] - now, HORIZON);
    for (int card = 0; card < c->cards; card++) {
        int face = faces[card], rank = rank_of(face), due = c->due[card];
        c->due_now[card] = most(due, now);
        for (int place = 0; place < IN_STOCK; place++) {
            const Weights *w = &c->prices.of[place];
            c->alone[place][card] =
                w->card + w->low * (KING - rank) + w->very_low * most(0, 3 - rank) +
                w->king * (rank == KING) + w->wait * (due - c->arrives[card]) +
                w->copy * c->earlier_copies[card] + w->early * most(0, due - now) +
                w->ready * (due <= now) + w->spare * (c->relieved[card] <= most(due, now)) +
                w->unneeded * most(0, c->needed[card] - now) +
                w->no_builder * (rank ? until[face - 1] : HORIZON) +
                w->no_base * (rank < KING ? until[face + 1] : HORIZON);
        }
    }
}

static int32_t burying(const Costs *c, const Weights *w, int card, Pile beneath) {
    const Table *t = c->table;
    const Link *base = &TOP(beneath);
    int face = t->face[card], rank = rank_of(face), due = c->due_now[card];
    int lower = 0, sooner = 0, in_suit = 0, soonest = due, lowest = rank;
    for (int depth = 0; beneath && depth < DEPTH; depth++, beneath = TOP(beneath).beneath) {
        int other = TOP(beneath).face, other_due = c->due_now[TOP(beneath).card];
        lower += rank_of(other) < rank;
        lowest = least(lowest, rank_of(other));
        sooner += other_due < due;
        in_suit |= (unsigned)(face - 1 - other) < (unsigned)rank;
        soonest = least(soonest, other_due);
    }
    int32_t cost = w->height * base->size + w->over_hidden * (base->size - base->up) +
                   w->over_lower * (lower > 0) + w->over_lowest * (rank - lowest);
    if (base->up && is_built(t->rules, face, base->face))
        return cost + w->off_suit * (suit_of(face) != suit_of(base->face)) +
               w->built_over_lower * lower + w->built_delays * (due - soonest);
    return cost + w->loose + w->on_next_lower * is_built(t->rules, base->face, face) +
           w->on_lower * (rank_of(base->face) < rank) +
           w->on_sooner * (c->due_now[base->card] < due) + w->buries_lower * lower +
           w->buries_suit * in_suit + w->buries_sooner * sooner + w->delays * (due - soonest);
}

static int32_t blocking(const Table *t, const Weights *w, int face, Pile beneath) {
    if (!(w->over_suit | w->over_copies | w->over_twin)) return 0;
    int in_suit = 0, blockers = 0;
    uint8_t copies[FACES] = {0};
    for (; beneath; beneath = TOP(beneath).beneath) copies[TOP(beneath).face]++;
    for (int lower = face - rank_of(face); lower < face; lower++) {
        in_suit += copies[lower];
        blockers = most(blockers, copies[lower]);
    }
    return w->over_suit * in_suit + w->over_copies * most(0, blockers - 1) +
           w->over_twin * copies[face];
}

/* What a face-up card adds to a pile. */
static inline int32_t card_cost(Costs *c, int card, Pile beneath, int place) {
    const Table *t = c->table;
    if (place == IN_STOCK) return c->alone[IN_WASTE][card];
    const Weights *w = &c->prices.of[place];
    int32_t cost = c->alone[place][card];
    if (!beneath)
        return cost + w->first + w->first_low * (KING - rank_of(t->face[card])) +
               w->first_due * c->due_now[card];
    if (!w->loose) return cost;
    /* Boards share most of their piles, so the same card is offered to the same pile many times. */
    uint64_t key = (uint64_t)beneath << 32 | c->pricing << 8 | card;
    Memo *memo = &c->memos[key * 0x9E3779B97F4A7C15u >> (64 - MEMO_BITS)];
    if (memo->key != key)
        *memo = (Memo){key, burying(c, w, card, beneath) + blocking(t, w, t->face[card], beneath)};
    return cost + memo->cost;
}

/* As in solver/jams.py */
static int jam_under(const Table *t, const Link *top) {
    uint8_t outside[FACES];
    memcpy(outside, t->rules->copies, FACES);
    for (; top->size; top = &TOP(top->beneath)) outside[top->face]--;
    int runs = 0;
    for (int ace = 0; ace < FACES; ace += RANKS)
        for (int face = ace, scoring = MAX_CARDS, lower = 0; face < ace + RANKS; face++) {
            scoring = least(scoring, outside[face]);
            runs += most(0, outside[face] - scoring - lower);
            lower = outside[face] - scoring;
        }
    int excess = most(0, runs + SPARE_PILES - t->rules->piles);
    return least(excess * excess, UINT8_MAX);
}

static int32_t jamming(const Table *t, const Weights *w, Link *top) {
    if (!(w->jam | w->worst_jam)) return 0;
    int jam = jam_under(t, top), before = TOP(top->beneath).worst_jam;
    top->worst_jam = most(jam, before);
    return w->jam * jam + w->worst_jam * (top->worst_jam - before);
}

static void price_pile(Costs *c, Link *top, int place);

static inline int32_t pile_cost(Costs *c, Pile pile, int place) {
    Link *top = &c->table->links.at[pile];
    if (pile && top->priced_at != c->pricing) price_pile(c, top, place);
    return top->cost;
}

static void price_pile(Costs *c, Link *top, int place) {
    top->cost = pile_cost(c, top->beneath, place) + card_cost(c, top->card, top->beneath, place) +
                (top->up ? 0 : c->prices.of[ON_TABLEAU].hidden);
    if (place == IN_WASTE) top->cost += jamming(c->table, &c->prices.of[place], top);
    top->priced_at = c->pricing;
}

static inline int place_of(int spot) {
    return spot < CELL ? ON_TABLEAU : spot < WASTE ? IN_CELL : IN_WASTE;
}

static inline int32_t crowding(const Costs *c, int free) {
    return free < CROWDED ? c->prices.crowding[free] : 0;
}

/* `free` gets the number of empty piles and cells. */
static inline int32_t board_cost(Costs *c, const Board *board, int *free) {
    const Pile *piles = board->piles;
    int32_t cost = pile_cost(c, piles[WASTE], IN_WASTE) + pile_cost(c, piles[STOCK], IN_STOCK);
    int empty = 0;
    for (int i = 0; i < c->table->rules->piles; i++)
        cost += pile_cost(c, piles[i], ON_TABLEAU), empty += !piles[i];
    for (int i = CELL; i < CELL + c->table->rules->cells; i++)
        cost += pile_cost(c, piles[i], IN_CELL), empty += !piles[i];
    return cost + crowding(c, *free = empty);
}

/* About what a move does to the cost of a board that is priced. */
static inline int32_t change_by(Costs *c, const Board *board, Move move, int free) {
    const Table *t = c->table;
    const Link *lowest = &TOP(without(t, board->piles[move.source], move.count - 1));
    const Link *rest = &TOP(lowest->beneath);
    int32_t change = rest->cost - TOP(board->piles[move.source]).cost - crowding(c, free);
    if (rest->size && !rest->up) change -= c->prices.of[ON_TABLEAU].hidden;
    free += !rest->size && move.source != WASTE;
    if (move.target != FOUNDATION && !clears(t->rules)) {
        Pile onto = board->piles[move.target];
        change += card_cost(c, lowest->card, onto, place_of(move.target)) +
                  TOP(board->piles[move.source]).cost - lowest->cost;
        free -= !onto;
        const Link *next = &TOP(board->piles[move.source + 1]);
        bool is_whole = move.source < CELL && !rest->size;
        if (t->rules->shifts && is_whole && !onto && next->up == next->size)
            change += c->prices.of[ON_TABLEAU].hidden;
    }
    return change + crowding(c, free);
}
