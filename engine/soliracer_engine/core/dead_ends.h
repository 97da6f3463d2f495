/* Boards of the games that clear from which no line wins. solver/dead_ends.py has the reasons. */

enum { MOST_COPIES_TRIED = 4 };

static inline void count_ranks(const Table *t, Pile pile, int *counts) {
    for (; pile; pile = TOP(pile).beneath) counts[rank_of(TOP(pile).face)]++;
}

static bool lacks_neighbours(const Table *t, const Board *board) {
    int needs[RANKS] = {0}, supply[RANKS + 1] = {0};
    for (int i = 0; i < t->rules->piles; i++) count_ranks(t, board->piles[i], needs);
    memcpy(supply, needs, sizeof needs);
    count_ranks(t, board->piles[STOCK], supply);
    if (board->piles[WASTE]) supply[rank_of(TOP(board->piles[WASTE]).face)]++;
    int round_from_king = t->rules->wraps ? supply[KING] : 0;
    supply[RANKS] = t->rules->wraps ? supply[0] : 0;
    for (int rank = 0; rank < RANKS; rank++) {
        supply[rank + 1] -= most(0, needs[rank] - (rank ? supply[rank - 1] : round_from_king));
        if (supply[rank + 1] < 0) return true;
    }
    return false;
}

/* `in_line[place]` has a bit for each place that is over or under it, however far. */
static bool lacks_partners(const Table *t, const Board *board, const uint32_t *in_line) {
    uint32_t places[RANKS] = {0};
    int in_hand[RANKS] = {0};
    for (int i = 0; i < t->rules->piles; i++)
        places[rank_of(TOP(board->piles[i]).face)] |= (uint32_t)!!board->piles[i] << i;
    count_ranks(t, board->piles[STOCK], in_hand);
    count_ranks(t, board->piles[WASTE], in_hand);
    for (int rank = 0; rank < KING; rank++) {
        int other = KING - 1 - rank, copies = count_bits(places[rank]);
        if (copies <= in_hand[other] || copies > MOST_COPIES_TRIED) continue;
        for (uint32_t group = places[rank]; group; group = (group - 1) & places[rank]) {
            uint32_t partners = 0;
            EACH_BIT(place, group) partners |= places[other] & ~in_line[place];
            if (count_bits(partners) + in_hand[other] < count_bits(group)) return true;
        }
    }
    return false;
}

static void find_lines(const Rules *rules, uint32_t *in_line) {
    uint32_t over[SPOTS] = {0};
    for (int place = rules->piles; place--;) {
        for (const uint8_t *cover = rules->covered_by[place]; cover < rules->covered_by[place] + 2;
             cover++)
            if (*cover < CELL) over[place] |= 1u << *cover | over[*cover];
        in_line[place] |= over[place];
        EACH_BIT(other, over[place]) in_line[other] |= 1u << place;
    }
}

static inline bool is_dead_end(const Table *t, const Board *board, const uint32_t *in_line) {
    if (t->rules->family == GOLF) return !board->redeals && lacks_neighbours(t, board);
    return t->rules->family == PYRAMID && t->rules->has_rows && lacks_partners(t, board, in_line);
}
