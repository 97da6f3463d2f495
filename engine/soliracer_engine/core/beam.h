/* One sweep of solver/beam.py, which has the reasons. The two visit the same boards in order. */

enum { BOARDS_PER_CALL = 32, DRAW = SPOTS, REDEAL, PLENTY_OF_PASSES = 255 };
/* A shift may carry every card, and a Spider deal may turn a card up in each pile. */
enum { LINKS_PER_MOVE = 3 * MAX_CARDS };

typedef struct {
    uint32_t before;
    uint8_t source, target, count, card;
} Step;

typedef struct {
    Board board;
    uint32_t line; /* The index of its last step, or 0 */
} Node;

typedef struct {
    Table table;
    Costs costs;
    LIST(Step) steps;
    LIST(Node) beam, nodes;
    Heap heap, met;
    Highest passed, drawn;
    uint64_t salts[CELL], builders[FACES];
    uint32_t in_line[CELL];
    PyObject *keep_going;
    long long visits;
    int effort, last_effort, wins_only, best_score;
    uint32_t best_line;
    bool pruned;
    jmp_buf out;
} Search;

static inline uint64_t order_of(int32_t cost, uint32_t tie) {
    return (uint64_t)((uint32_t)cost ^ 0x80000000u) << 32 | tie;
}

/* A 64-bit hash stands in for the whole key. */
static inline uint64_t key_of(const Search *s, const Board *board) {
    const Table *t = &s->table;
    const Link *waste = &TOP(board->piles[WASTE]);
    uint64_t piles = 0, cells = 0, under = waste->hash;
    for (int i = 0; i < t->rules->piles; i++) piles += TOP(board->piles[i]).hash * s->salts[i];
    for (int i = CELL; i < CELL + t->rules->cells; i++) cells += TOP(board->piles[i]).hash;
    if (t->rules->family == GOLF && !board->redeals && waste->size)
        under = mixed(rank_of(waste->face) + 1);
    return mixed(mixed(mixed(piles + 1) + cells) + under) + TOP(board->piles[STOCK]).hash;
}

static inline int passes_left(const Board *board) {
    return board->redeals < 0 ? PLENTY_OF_PASSES : least(board->redeals + 1, PLENTY_OF_PASSES);
}

static bool is_spare(const Search *s, const Board *board, int face) {
    const Rules *rules = s->table.rules;
    if (rank_of(face) && board->home[face - 1] != rules->copies[face]) return false;
    EACH_BIT(builder, s->builders[face])
        if (board->home[builder] != rules->copies[builder] &&
            (rules->moves == GROUP || !is_spare(s, board, builder)))
            return false;
    return true;
}

/* The moves worth trying, and whether one is so plainly good that it is the only one. */
static int choices(const Search *s, const Board *board, Move *moves, bool *forced) {
    const Table *t = &s->table;
    const Rules *rules = t->rules;
    const Pile *piles = board->piles;
    int legal = card_moves(t, board, moves), kept = 0;
    *forced = false;
    if (rules->shifts || rules->family == GOLF) return legal;
    uint8_t first_empty[2] = {0}; /* Among the piles and among the cells, plus 1 */
    for (Move *move = moves; move < moves + legal; move++) {
        const Link *top = &TOP(piles[move->source]);
        if (move->target == FOUNDATION) {
            *forced = (move->source != WASTE || rules->draw == 1 || !board->redeals) &&
                      (rules->family == PYRAMID || is_spare(s, board, top->face));
            if (*forced) return moves[0] = *move, 1;
        } else if (!piles[move->target]) {
            uint8_t *first = &first_empty[move->target >= CELL];
            if (!*first) *first = move->target + 1;
            if (*first != move->target + 1) continue;
            if (move->source < CELL && move->target < CELL && move->count == top->size) continue;
        }
        moves[kept++] = *move;
    }
    return kept;
}

static inline void record(Search *s, Node *node, Step step) {
    RESERVE(s->out, s->table.links, LINKS_PER_MOVE);
    step.before = node->line;
    node->line = s->steps.size;
    *APPEND(s->out, s->steps) = step;
}

static inline void advance(Search *s, Node *node, Move move) {
    Table *t = &s->table;
    int card = TOP(node->board.piles[move.source]).card;
    record(s, node, (Step){0, move.source, move.target, move.count, card});
    play(t, &node->board, move);
}

static inline void visit(Search *s, const Node *node) {
    if (node->board.score > s->best_score)
        s->best_score = node->board.score, s->best_line = node->line;
    if (node->board.score == s->table.rules->winning_score) longjmp(s->out, OVER);
    if (++s->visits % BOARDS_PER_CALL) return;
    PyObject *answer = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(s->keep_going);
    int go_on = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    if (go_on <= 0) longjmp(s->out, go_on ? FAILED : OVER);
}

static inline bool has_next_layer(const Board *board) {
    return board->piles[STOCK] || can_redeal(board);
}

/* Fills `met` with the boards that may draw. */
static void explore(Search *s, long budget) {
    const Rules *rules = s->table.rules;
    Move moves[MAX_MOVES];
    size_t started = 0;
    uint32_t tie = 1u << 31;
    int32_t cheapest = INT32_MAX;
    s->nodes.size = s->heap.size = s->met.size = 0;
    clear(&s->passed);
    while (started < s->beam.size || (s->heap.size && budget)) {
        RESERVE(s->out, s->nodes, 1);
        uint32_t index = s->nodes.size;
        Node *node = &s->nodes.at[index];
        Board *board = &node->board;
        Move last = {0};
        size_t links = s->table.links.size, steps = s->steps.size;
        bool may_be_dead = s->wins_only;
        if (started < s->beam.size) {
            *node = s->beam.at[started++];
            /* A draw takes no partner away. */
            may_be_dead &= rules->family != PYRAMID || !node->line;
        } else {
            Entry entry = pop(&s->heap);
            *node = s->nodes.at[entry.node];
            int score = board->score;
            advance(s, node, last = (Move){entry.source, entry.target, entry.count});
            if (rules->shifts || board->score != score || (rules->moves == ROOM && last.count > 1))
                last.count = 0;
        }
        uint64_t key = key_of(s, board);
        int passes = passes_left(board), free;
        if (!raises(s->out, &s->passed, key, passes)) {
            s->table.links.size = links, s->steps.size = steps;
            continue;
        }
        visit(s, node);
        if (may_be_dead && is_dead_end(&s->table, board, s->in_line)) continue;
        s->nodes.size++;
        int32_t cost = board_cost(&s->costs, board, &free);
        bool forced;
        int found = choices(s, board, moves, &forced);
        if (!forced) {
            if (has_next_layer(board) && highest(&s->drawn, key) < passes)
                *APPEND(s->out, s->met) = (Entry){.order = order_of(cost, index), .node = index};
            if (cost < cheapest) cheapest = cost;
            else if (started == s->beam.size) budget--;
        }
        for (Move *move = moves; move < moves + found; move++) {
            if (!forced && move->source == last.target && move->count == last.count &&
                move->target != last.source)
                continue;
            tie += rules->shifts ? 1 : -1;
            uint64_t order = order_of(cost + change_by(&s->costs, board, *move, free), tie);
            push(s->out, &s->heap, (Entry){order, index, move->source, move->target, move->count});
        }
    }
    s->pruned |= s->heap.size > 0;
}

/* Make the cheapest move to an empty pile, if there is one. */
static bool fill_a_pile(Search *s, Node *node) {
    Move moves[MAX_MOVES], *best = NULL;
    bool forced;
    int free, found = choices(s, &node->board, moves, &forced);
    int32_t cheapest = INT32_MAX;
    board_cost(&s->costs, &node->board, &free);
    for (Move *move = moves; move < moves + found; move++) {
        if (node->board.piles[move->target]) continue;
        int32_t change = change_by(&s->costs, &node->board, *move, free);
        if (change < cheapest) cheapest = change, best = move;
    }
    if (best) advance(s, node, *best);
    return best;
}

static bool draw_next(Search *s, Node *node) {
    if (can_redeal(&node->board)) {
        record(s, node, (Step){.source = REDEAL});
        redeal(&s->table, &node->board);
    }
    while (!can_draw(s->table.rules, &node->board))
        if (!fill_a_pile(s, node)) return false;
    record(s, node, (Step){.source = DRAW});
    draw(&s->table, &node->board);
    return true;
}

/* The cheapest of the boards met draw, and form the next layer. */
static void next_layer(Search *s, size_t width) {
    size_t met = s->met.size;
    s->pruned |= met > width;
    s->beam.size = 0;
    if (met > width)
        for (size_t i = 1; i < met; i++) rise(s->met.at, i, s->met.at[i]);
    for (size_t kept = 0; kept < width && kept < met; kept++) {
        Node *node = &s->nodes.at[(met > width ? pop(&s->met) : s->met.at[kept]).node];
        if (node->board.redeals)
            raises(s->out, &s->drawn, key_of(s, &node->board), passes_left(&node->board));
        if (draw_next(s, node)) *APPEND(s->out, s->beam) = *node;
    }
}

static int to_do(const Table *t, const Board *board) {
    int left = 0;
    for (int spot = 0; spot < SPOTS; spot++) {
        const Link *top = &TOP(board->piles[spot]);
        left += 2 * top->size - (spot < WASTE ? top->up : 0);
    }
    return left;
}

static void sweep(Search *s, Node start, size_t width) {
    const Table *t = &s->table;
    const Rules *rules = t->rules;
    for (int i = 0; i < rules->piles; i++)
        s->salts[i] = rules->shifts || rules->has_rows ? mixed(i + 1) | 1 : 1;
    for (int face = 0; face < FACES; face++)
        for (int below = rank_of(face) - 1; below >= 0 && below < FACES; below += RANKS)
            s->builders[face] |= (uint64_t)is_built(rules, below, face) << below;
    find_lines(rules, s->in_line);
    int patience = 2 * ((TOP(start.board.piles[WASTE]).size + s->costs.stock) / rules->draw + 2);
    int fewest = to_do(t, &start.board), idle = 0, stage = INT32_MAX;
    *APPEND(s->out, s->beam) = start;
    while (s->beam.size && (idle < patience || !s->pruned)) {
        const Board *first = &s->beam.at->board;
        int stock = TOP(first->piles[STOCK]).size;
        if (stage != stage_of(&s->costs, stock)) {
            stage = stage_of(&s->costs, stock);
            set_prices(&s->costs, stock);
        }
        explore(s, width * (has_next_layer(first) ? s->effort : s->last_effort));
        next_layer(s, width);
        if (s->beam.size && start.board.redeals) {
            int left = INT32_MAX;
            for (size_t i = 0; i < s->beam.size; i++)
                left = least(left, to_do(t, &s->beam.at[i].board));
            idle = left < fewest ? 0 : idle + 1;
            fewest = least(left, fewest);
        }
    }
}
