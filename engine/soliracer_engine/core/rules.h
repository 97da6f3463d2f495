/* Any declared game: its legal moves, in the engine's order, and what they do. */

enum { CELL = 28, WASTE = 36, FOUNDATION = 37, STOCK = 37, SPOTS = 38 }; /* As in moves.py */
enum { MAX_COLUMNS = 16, MAX_CARDS = 208, FACES = 52, RANKS = 13, KING = 12 };
/* Every card to every pile, and every top card to every cell and to a foundation. */
enum { MAX_MOVES = MAX_CARDS * MAX_COLUMNS + SPOTS * 9 };

/* These four follow the order of the choices in rules.py. */
enum { FOUNDATIONS, SPIDER, GOLF, PYRAMID };
enum { SAME_SUIT, ALTERNATE_COLOURS, SAME_COLOUR, ANY_SUIT };
enum { CARD, RUN, SUIT_RUN, GROUP, ROOM };
enum { TAKES_ANY, TAKES_KING, TAKES_NONE };

/* A declaration, as `packed` in __init__.py writes it. */
typedef struct {
    uint8_t family, builds, moves, empty_takes, piles, cells, draw, shifts, wraps, has_rows;
    uint8_t winning_score;
    uint8_t copies[FACES];       /* How many of each face there are */
    uint8_t covered_by[CELL][2]; /* FOUNDATION stands for no pile. */
} Rules;

/* A pile is the index of its top link, and 0 is the empty pile. Piles share their lower links. */
typedef uint32_t Pile;
typedef struct {
    uint64_t hash;
    Pile beneath;
    int32_t cost; /* It holds while `priced_at` is the search's `pricing`. */
    uint8_t card, face, size, priced_at;
    uint8_t up, movable; /* From here down: the cards face up, and those that may leave together */
    uint8_t worst_jam;   /* In the waste. It holds as `cost` does. */
} Link;

/* Whoever makes a move sees to it that `links` has room for every card. */
typedef struct {
    const Rules *rules;
    const uint8_t *face; /* Of each card's number: 13 * suit + rank */
    LIST(Link) links;
} Table;

typedef struct {
    Pile piles[SPOTS];      /* The stock's next card is its top one. */
    uint8_t home[FACES];    /* How many of each face are on foundations */
    int32_t score, redeals; /* `redeals` is -1 for no limit. */
} Board;

typedef struct {
    uint8_t source, target, count;
} Move;

#define TOP(pile) (t->links.at[pile])
#define EACH_BIT(index, bits) \
    for (uint64_t b_ = (bits), index; b_ && (index = __builtin_ctzll(b_), 1); b_ &= b_ - 1)

static inline int rank_of(int face) { return face % RANKS; }
static inline int suit_of(int face) { return face / RANKS; }
static inline bool clears(const Rules *rules) { return rules->family >= GOLF; }

/* A card is built on another if its kind is the one that the other takes. An Ace takes none. */
#define RANKS_FROM(first) \
    first, first + 4, first + 8, first + 12, first + 16, first + 20, first + 24, first + 28, \
        first + 32, first + 36, first + 40, first + 44, first + 48
#define SUITS_FROM(c, d, h, s) {RANKS_FROM(c), RANKS_FROM(d), RANKS_FROM(h), RANKS_FROM(s)}
enum { KINDS = 56 };
static const uint8_t KIND[][FACES] = {
    SUITS_FROM(4, 5, 6, 7), SUITS_FROM(4, 5, 5, 4), SUITS_FROM(4, 5, 5, 4), SUITS_FROM(4, 4, 4, 4)};
static const uint8_t TAKES[][FACES] = {
    SUITS_FROM(0, 1, 2, 3), SUITS_FROM(1, 0, 0, 1), SUITS_FROM(0, 1, 1, 0), SUITS_FROM(0, 0, 0, 0)};

static inline bool is_built(const Rules *rules, int face, int base) {
    return KIND[rules->builds][face] == TAKES[rules->builds][base];
}

static inline Pile put(Table *t, Pile pile, int card, bool face_up) {
    const Rules *rules = t->rules;
    const Link *base = &TOP(pile);
    int face = t->face[card];
    bool joins = rules->moves == GROUP ||
                 (rules->moves != CARD && is_built(rules, face, base->face) &&
                  (rules->moves != SUIT_RUN || suit_of(face) == suit_of(base->face)));
    int seen_as = clears(rules) ? rank_of(face) : face + FACES * !face_up;
    TOP(t->links.size) = (Link){
        .hash = mixed(base->hash + seen_as + 1),
        .beneath = pile,
        .card = card,
        .face = face,
        .size = base->size + 1,
        .up = face_up ? base->up + 1 : 0,
        .movable = face_up ? 1 + joins * base->movable : 0,
    };
    return t->links.size++;
}

static inline Pile without(const Table *t, Pile pile, int count) {
    while (count--) pile = TOP(pile).beneath;
    return pile;
}

static inline bool can_score(const Board *board, int face) {
    return !rank_of(face) || board->home[face - 1] > board->home[face];
}

static inline uint64_t empty_among(const Board *board, int first, int count) {
    uint64_t empty = 0;
    for (int i = first; i < first + count; i++) empty |= (uint64_t)!board->piles[i] << i;
    return empty;
}

static int building_moves(const Table *t, const Board *board, Move *moves) {
    const Rules *rules = t->rules;
    const uint8_t *kind = KIND[rules->builds], *takes = TAKES[rules->builds];
    uint16_t takers[KINDS] = {0}; /* A bit for each pile that takes the kind */
    uint64_t spaces = 0, cells = empty_among(board, CELL, rules->cells);
    for (int i = 0; i < rules->piles; i++) {
        if (board->piles[i]) takers[takes[TOP(board->piles[i]).face]] |= 1 << i;
        else spaces |= 1 << i;
    }
    uint64_t sources = ((1ull << rules->piles) - 1) | ((1ull << rules->cells) - 1) << CELL;
    sources = (sources & ~spaces & ~cells) | (uint64_t)!!board->piles[WASTE] << WASTE;
    if (rules->empty_takes == TAKES_NONE) spaces = 0;
    bool any = rules->empty_takes == TAKES_ANY;
    int room = MAX_CARDS, room_to_space = MAX_CARDS, found = 0;
    if (rules->moves == ROOM) {
        room = (count_bits(cells) + 1) << (any ? count_bits(spaces) : 0);
        room_to_space = any ? room / 2 : room;
    }
    EACH_BIT(source, sources) {
        Pile pile = board->piles[source];
        if (!TOP(pile).up) continue; /* A bot looks ahead past a card that it cannot see. */
        if (rules->family == FOUNDATIONS && can_score(board, TOP(pile).face))
            moves[found++] = (Move){source, FOUNDATION, 1};
        uint8_t faces[MAX_CARDS];
        int longest = source < CELL ? least(TOP(pile).movable, room) : 1;
        for (int i = 0; i < longest; i++, pile = TOP(pile).beneath) faces[i] = TOP(pile).face;
        for (int count = longest; count; count--) {
            int face = faces[count - 1];
            EACH_BIT(target, takers[kind[face]] & ~(1ull << source))
                moves[found++] = (Move){source, target, count};
            if (spaces && count <= room_to_space && (any || rank_of(face) == KING))
                EACH_BIT(target, spaces) moves[found++] = (Move){source, target, count};
        }
        if (source < CELL || source == WASTE)
            EACH_BIT(target, cells) moves[found++] = (Move){source, target, 1};
    }
    return found;
}

static int clearing_moves(const Table *t, const Board *board, Move *moves) {
    const Rules *rules = t->rules;
    uint64_t filled = ~empty_among(board, 0, rules->piles) & ((1ull << rules->piles) - 1);
    uint64_t free = 0, of_rank[RANKS] = {0};
    EACH_BIT(place, filled) {
        const uint8_t *over = rules->covered_by[place];
        if ((filled >> over[0] | filled >> over[1]) & 1 || !TOP(board->piles[place]).up) continue;
        free |= 1ull << place;
        of_rank[rank_of(TOP(board->piles[place]).face)] |= 1ull << place;
    }
    int found = 0;
    Pile waste = TOP(board->piles[WASTE]).up ? board->piles[WASTE] : 0;
    if (rules->family == GOLF) {
        int rank = rank_of(TOP(waste).face);
        uint64_t below = rank > 0 || rules->wraps ? of_rank[(rank + KING) % RANKS] : 0;
        uint64_t above = rank < KING || rules->wraps ? of_rank[(rank + 1) % RANKS] : 0;
        EACH_BIT(place, waste ? below | above : 0) moves[found++] = (Move){place, FOUNDATION, 1};
        return found;
    }
    EACH_BIT(source, free | (uint64_t)!!waste << WASTE) {
        int rank = rank_of(TOP(board->piles[source]).face);
        uint64_t later = source == WASTE ? ~0ull : ~1ull << source;
        if (rank == KING) moves[found++] = (Move){source, FOUNDATION, 1};
        else EACH_BIT(target, of_rank[KING - 1 - rank] & later)
            moves[found++] = (Move){source, target, 1};
    }
    return found;
}

static inline int card_moves(const Table *t, const Board *board, Move *moves) {
    return (clears(t->rules) ? clearing_moves : building_moves)(t, board, moves);
}

static inline bool can_draw(const Rules *rules, const Board *board) {
    return board->piles[STOCK] && !(rules->family == SPIDER && empty_among(board, 0, rules->piles));
}

static inline bool can_redeal(const Board *board) {
    return !board->piles[STOCK] && board->piles[WASTE] && board->redeals;
}

static inline Pile turned_up(Table *t, Pile pile) {
    return pile && !TOP(pile).up ? put(t, TOP(pile).beneath, TOP(pile).card, true) : pile;
}

/* `onto` with the top `count` cards of `pile` on it. */
static Pile carried(Table *t, Pile pile, int count, Pile onto) {
    if (count > 1) onto = carried(t, TOP(pile).beneath, count - 1, onto);
    return put(t, onto, TOP(pile).card, true);
}

static void shift(Table *t, Pile *piles, int index) {
    for (; !piles[index] && index + 1 < t->rules->piles && piles[index + 1]; index++) {
        int count = TOP(piles[index + 1]).up;
        piles[index] = carried(t, piles[index + 1], count, 0);
        piles[index + 1] = turned_up(t, without(t, piles[index + 1], count));
    }
}

static void remove_whole_suit(Table *t, Board *board, int index) {
    Pile pile = board->piles[index];
    int ace = TOP(pile).face;
    if (rank_of(ace) || TOP(pile).up < RANKS) return;
    for (int rank = 0; rank < RANKS; rank++, pile = TOP(pile).beneath)
        if (TOP(pile).face != ace + rank) return;
    board->piles[index] = turned_up(t, pile);
    board->score += RANKS;
}

static inline void play(Table *t, Board *board, Move move) {
    const Rules *rules = t->rules;
    Pile *piles = board->piles, pile = piles[move.source];
    piles[move.source] = turned_up(t, without(t, pile, move.count));
    if (rules->family == GOLF) {
        piles[WASTE] = carried(t, pile, 1, piles[WASTE]);
        board->score++;
    } else if (rules->family == PYRAMID) {
        if (move.target != FOUNDATION)
            piles[move.target] = turned_up(t, without(t, piles[move.target], 1));
        board->score += (move.source != WASTE) + (move.target != FOUNDATION);
    } else if (move.target == FOUNDATION) {
        board->home[TOP(pile).face]++;
        board->score++;
    } else {
        piles[move.target] = carried(t, pile, move.count, piles[move.target]);
    }
    if (rules->family == SPIDER) remove_whole_suit(t, board, move.target);
    if (rules->shifts && move.source < CELL) shift(t, piles, move.source);
}

static inline void turn_over(Table *t, Board *board, int from, int to) {
    board->piles[to] = carried(t, board->piles[from], 1, board->piles[to]);
    board->piles[from] = TOP(board->piles[from]).beneath;
}

static void draw(Table *t, Board *board) {
    if (t->rules->family == SPIDER)
        for (int i = 0; i < t->rules->piles && board->piles[STOCK]; i++) {
            turn_over(t, board, STOCK, i);
            remove_whole_suit(t, board, i);
        }
    else
        for (int i = 0; i < t->rules->draw && board->piles[STOCK]; i++)
            turn_over(t, board, STOCK, WASTE);
}

static void redeal(Table *t, Board *board) {
    while (board->piles[WASTE]) turn_over(t, board, WASTE, STOCK);
    board->redeals -= board->redeals > 0;
}
