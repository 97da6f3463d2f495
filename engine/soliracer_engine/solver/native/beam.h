/* One sweep of the beam. A layer is the boards between one draw and the next. */

enum { BOARDS_PER_CALL = 32, ENDGAME_EFFORT = 60 };

static inline uint64_t order_of(int32_t cost, uint32_t tie) {
    return (uint64_t)((uint32_t)cost ^ 0x80000000u) << 32 | tie;
}

static void count_work(Search *s) {
    if (++s->visits % BOARDS_PER_CALL) return;
    PyObject *answer = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(s->keep_going);
    int go_on = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    if (go_on <= 0) longjmp(s->out, go_on ? FAILED : OVER);
}

static void visit(Search *s, const Board *board) {
    if (board->score > s->best_score) s->best_score = board->score, s->best_line = board->line;
    if (board->score == 52 * s->decks) longjmp(s->out, OVER);
    count_work(s);
}

/* Fills `met` with the boards that may draw. */
static void explore(Search *s, long budget) {
    Move moves[MAX_MOVES];
    size_t started = 0;
    uint32_t pushes = UINT32_MAX;
    int32_t cheapest = s->beam.at[0].cost;
    s->boards.size = s->heap.size = s->met.size = 0;
    clear(&s->passed);
    while (started < s->beam.size || (s->heap.size && budget)) {
        Board board;
        Entry last = {0};
        size_t cells = s->cells.size, steps = s->steps.size;
        if (started < s->beam.size) {
            board = s->beam.at[started++];
        } else {
            last = pop(s);
            board = s->boards.at[last.board];
            board.cost = (int32_t)(last.order >> 32 ^ 0x80000000u);
            play(s, &board, last.source, last.target, last.count);
            if (s->shifts || last.target == FOUNDATION) last.count = 0;
        }
        uint64_t key = key_of(s, &board);
        if (!add(s, &s->passed, key)) {
            s->cells.size = cells, s->steps.size = steps;
            continue;
        }
        visit(s, &board);
        uint32_t index = s->boards.size;
        *APPEND(s, s->boards) = board;
        bool forced;
        int found = find_moves(s, &board, moves, &forced);
        if (!forced) {
            if (!has(&s->drawn, key))
                *APPEND(s, s->met) = (Entry){.order = order_of(board.cost, index), .board = index};
            if (board.cost < cheapest) cheapest = board.cost;
            else if (started == s->beam.size) budget--;
        }
        for (Move *move = moves; move < moves + found; move++)
            if (forced || move->source != last.target || move->count != last.count)
                push(s, (Entry){order_of(board.cost + move->change, pushes--), index, move->source,
                                move->target, move->count});
    }
    s->pruned |= s->heap.size > 0;
}

/* The cheapest of the boards met draw, and form the next layer. */
static void next_layer(Search *s, size_t width) {
    s->pruned |= s->met.size > width;
    s->heap.size = s->beam.size = 0;
    for (size_t i = 0; i < s->met.size; i++) push(s, s->met.at[i]);
    for (size_t kept = 0; kept < width && s->heap.size; kept++) {
        Board board = s->boards.at[pop(s).board];
        if (s->redeals) add(s, &s->drawn, key_of(s, &board));
        if (draw(s, &board)) *APPEND(s, s->beam) = board;
    }
}

static void sweep(Search *s, Board start, size_t width) {
    int patience = 2 * ((CELL(start.piles[WASTE]).size + s->stock) / s->draw + 2);
    int fewest = to_do(s, &start), idle = 0, stage = -1;
    *APPEND(s, s->beam) = start;
    while (s->beam.size && idle < patience) {
        Board *first = s->beam.at, *end = first + s->beam.size;
        int stock = CELL(first->stock).size;
        if (stage != stage_of(s, stock)) stage = stage_of(s, stock), set_prices(s, stock);
        for (Board *board = first; board < end; board++) board->cost = board_cost(s, board);
        bool last = !stock && (!first->redeals || !first->piles[WASTE]);
        explore(s, width * (last ? ENDGAME_EFFORT : s->effort));
        next_layer(s, width);
        if (s->beam.size && s->redeals) {
            int left = INT32_MAX;
            for (size_t i = 0; i < s->beam.size; i++) left = least(left, to_do(s, s->beam.at + i));
            idle = left < fewest ? 0 : idle + 1;
            fewest = least(left, fewest);
        }
    }
    s->pruned |= s->beam.size > 0;
}
