/* What cards, piles and boards cost. */

enum { DEPTH = 8, STAGE_DRAWS = 6, STAGES = 18, HORIZON = 24 };

static inline bool is_built(Search *s, int face, int on) { return s->goes_on[face] >> on & 1; }

static int stage_of(Search *s, int stock) {
    return s->drifts ? STAGES - (stock + STAGE_DRAWS - 1) / STAGE_DRAWS : 0;
}

/* Price everything for a board with so many cards in its stock. */
static void set_prices(Search *s, int stock) {
    int now = s->drifts ? s->stock - stock : 0, stage = stage_of(s, stock), next[52];
    s->pricing++;
    for (int i = 0; i < WEIGHT_COUNT; i++)
        s->prices.all[i] = s->weights[i] + stage * s->weights[WEIGHT_COUNT + i];
    for (int face = 0; face < 52; face++) next[face] = HORIZON;
    for (int card = s->cards; card--;)
        if (s->arrives[card] > now) next[s->face[card]] = least(s->arrives[card] - now, HORIZON);
    for (int card = 0; card < s->cards; card++) {
        int face = s->face[card], rank = s->rank[card], due = s->due[card];
        s->due_now[card] = most(due, now);
        for (int in_waste = 0; in_waste < 2; in_waste++) {
            const Weights *w = &s->prices.of[in_waste];
            s->alone[in_waste][card] =
                w->card + w->low * (12 - rank) + w->very_low * most(0, 3 - rank) +
                w->king * (rank == 12) + w->wait * (due - s->arrives[card]) +
                w->copy * s->earlier_copies[card] + w->early * most(0, due - now) +
                w->ready * (due <= now) + w->spare * (s->relieved[card] <= most(due, now)) +
                w->unneeded * most(0, s->needed[card] - now) +
                w->no_builder * (rank ? next[face - 1] : HORIZON) +
                w->no_base * (rank < 12 ? next[face + 1] : HORIZON);
        }
    }
}

static int32_t burying(Search *s, const Weights *w, int card, Pile beneath) {
    int face = s->face[card], rank = s->rank[card], due = s->due_now[card % HIDDEN];
    int under = CELL(beneath).card, lower = 0, sooner = 0, in_suit = 0, soonest = due;
    bool built = under < HIDDEN && is_built(s, face, s->face[under]);
    if (!w->loose || (built && !s->drifts)) return 0;
    for (int depth = 0; beneath && depth < DEPTH; depth++, beneath = CELL(beneath).beneath) {
        int other = CELL(beneath).card, other_due = s->due_now[other % HIDDEN];
        lower += s->rank[other] < rank;
        sooner += other_due < due;
        in_suit |= (unsigned)(face - 1 - s->face[other]) < (unsigned)rank;
        soonest = least(soonest, other_due);
    }
    if (built) return w->built_over_lower * lower + w->built_delays * (due - soonest);
    return w->loose + w->on_next_lower * is_built(s, s->face[under], face) +
           w->on_sooner * (s->due_now[under % HIDDEN] < due) + w->buries_lower * lower +
           w->buries_suit * in_suit + w->buries_sooner * sooner + w->delays * (due - soonest);
}

static int32_t blocking(Search *s, const Weights *w, int card, Pile beneath) {
    int rank = s->rank[card], ace = s->face[card] - rank, in_suit = 0, blockers = 0;
    int32_t cost = w->height * CELL(beneath).size;
    uint8_t copies[52] = {0};
    for (; beneath; beneath = CELL(beneath).beneath) copies[s->face[CELL(beneath).card]]++;
    for (int face = ace; face < ace + rank; face++) {
        in_suit += copies[face];
        blockers = most(blockers, copies[face]);
    }
    return cost + w->over_suit * in_suit + w->over_copies * most(0, blockers - 1) +
           w->over_twin * copies[ace + rank];
}

static int32_t new_card_cost(Search *s, int card, Pile beneath, bool in_waste) {
    const Weights *w = &s->prices.of[in_waste];
    int32_t cost = s->alone[in_waste][card % HIDDEN] + w->hidden * (card >= HIDDEN);
    if (!beneath)
        return cost + w->first + w->first_low * (12 - s->rank[card]) +
               w->first_due * s->due_now[card % HIDDEN];
    return cost + burying(s, w, card, beneath) + (s->drifts ? blocking(s, w, card, beneath) : 0);
}

/* Boards share most of their piles, so the same card is offered to the same pile many times. */
static inline int32_t card_cost(Search *s, int card, Pile beneath, bool in_waste) {
    uint64_t key = (uint64_t)beneath << 32 | s->pricing << 16 | in_waste << 8 | card;
    Memo *memo = &s->memos[key * 0x9E3779B97F4A7C15u >> (64 - MEMO_BITS)];
    if (memo->key != key) *memo = (Memo){key, new_card_cost(s, card, beneath, in_waste)};
    return memo->cost;
}

static int32_t pile_cost(Search *s, Pile pile, bool in_waste) {
    Cell *cell = &CELL(pile);
    if (pile && cell->priced_at != s->pricing) {
        cell->cost = pile_cost(s, cell->beneath, in_waste) +
                     card_cost(s, cell->card, cell->beneath, in_waste);
        cell->priced_at = s->pricing;
    }
    return cell->cost;
}

static int empty_piles(Search *s, const Board *board) {
    int count = 0;
    for (int i = 0; i < s->piles; i++) count += !board->piles[i];
    return count;
}

static inline int32_t crowding(Search *s, int empty) {
    return empty >= 0 && empty < CROWDED ? s->prices.crowding[empty] : 0;
}

static int32_t board_cost(Search *s, const Board *board) {
    int32_t cost = pile_cost(s, board->piles[WASTE], true) + crowding(s, empty_piles(s, board));
    for (int i = 0; i < s->piles; i++) cost += pile_cost(s, board->piles[i], false);
    if (s->redeals)
        for (Pile stock = board->stock; stock; stock = CELL(stock).beneath)
            cost += s->alone[true][CELL(stock).card];
    return cost;
}
