/* Piles, and the keys that tell boards apart. */

#define CELL(pile) (s->cells.at[pile])

static Pile put(Search *s, Pile pile, int card) {
    int twin = card < HIDDEN ? s->face[card] : card;
    Cell cell = {mixed(CELL(pile).hash + twin + 1), pile, 0, card, CELL(pile).size + 1, 0};
    *APPEND(s, s->cells) = cell;
    return s->cells.size - 1;
}

/* The next card of a stock is its top one, and copies of a face in it are not alike. */
static Pile put_in_stock(Search *s, Pile stock, int card) {
    Pile more = put(s, stock, card);
    CELL(more).hash = mixed(CELL(stock).hash + card + 1);
    return more;
}

static inline int top_face(Search *s, Pile pile) { return pile ? s->face[CELL(pile).card] : EMPTY; }

static Pile turned_up(Search *s, Pile pile) {
    return CELL(pile).card >= HIDDEN ? put(s, CELL(pile).beneath, CELL(pile).card - HIDDEN) : pile;
}

static int face_up(Search *s, Pile pile) {
    int count = 0;
    for (; pile && CELL(pile).card < HIDDEN; pile = CELL(pile).beneath) count++;
    return count;
}

static Pile without(Search *s, Pile pile, int count) {
    while (count--) pile = CELL(pile).beneath;
    return pile;
}

/* `onto` with the top `count` cards of `pile` on it. */
static Pile carried(Search *s, Pile pile, int count, Pile onto) {
    if (!count) return onto;
    Pile lower = carried(s, CELL(pile).beneath, count - 1, onto);
    return put(s, lower, CELL(pile).card);
}

static void shift(Search *s, Pile *piles, int index) {
    for (; !piles[index] && index + 1 < s->piles && piles[index + 1]; index++) {
        int count = face_up(s, piles[index + 1]);
        piles[index] = carried(s, piles[index + 1], count, 0);
        piles[index + 1] = turned_up(s, without(s, piles[index + 1], count));
    }
}

/* A hash stands in for the whole key. A collision could only hide a board from the search. */
static uint64_t key_of(Search *s, const Board *board) {
    uint64_t key = 0;
    for (int i = 0; i < s->piles; i++) {
        key += CELL(board->piles[i]).hash;
        if (s->shifts) key = mixed(key + 1);
    }
    return mixed(mixed(mixed(key) + CELL(board->piles[WASTE]).hash) + CELL(board->stock).hash);
}

static int to_do(Search *s, const Board *board) {
    int left = 2 * (CELL(board->piles[WASTE]).size + CELL(board->stock).size);
    for (int i = 0; i < s->piles; i++)
        left += 2 * CELL(board->piles[i]).size - face_up(s, board->piles[i]);
    return left;
}
