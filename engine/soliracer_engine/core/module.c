/* `soliracer_engine.core._native`. It keeps no state between calls. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "containers.h"
#include "rules.h"
#include "dead_ends.h"
#include "costs.h"
#include "beam.h"
#include "changes.h"

enum { FACE_DOWN = FACES, NO_CARD = -1, END = 255 };
/* The fields of a `View`. */
enum { V_TABLEAU, V_WASTE, V_STOCK, V_REDEALS, V_FOUNDATIONS, V_CELLS, V_FIELDS };

static PyObject *stale(void) {
    return PyErr_Format(PyExc_RuntimeError, "The compiled core is out of date: install again.");
}

static bool is_sequence(PyObject *object, Py_ssize_t shortest, Py_ssize_t longest) {
    return (PyTuple_Check(object) || PyList_Check(object)) && Py_SIZE(object) >= shortest &&
           Py_SIZE(object) <= longest;
}

static int suit_named(Py_UCS4 letter) {
    return letter == 'C' ? 0 : letter == 'D' ? 1 : letter == 'H' ? 2 : letter == 'S' ? 3 : NO_CARD;
}

static int face_named(PyObject *text) {
    static const uint8_t RANK_NAMED[128] = {
        ['A'] = 1, ['2'] = 2, 3, 4, 5, 6, 7, 8, 9, ['T'] = 10, ['J'] = 11, ['Q'] = 12, ['K'] = 13};
    if (!PyUnicode_Check(text) || PyUnicode_GET_LENGTH(text) != 2 || !PyUnicode_IS_ASCII(text))
        return NO_CARD;
    const Py_UCS1 *letters = PyUnicode_1BYTE_DATA(text);
    int rank = RANK_NAMED[letters[0]], suit = suit_named(letters[1]);
    return rank && suit >= 0 ? RANKS * suit + rank - 1 : letters[0] == '?' ? FACE_DOWN : NO_CARD;
}

/* Of a pile's cards, only those that might move are read. */
static bool read_pile(Table *t, PyObject *cards, Py_ssize_t deepest, Pile *pile) {
    if (!is_sequence(cards, 0, MAX_CARDS)) return false;
    uint8_t faces[MAX_CARDS];
    int count = 0;
    for (Py_ssize_t i = Py_SIZE(cards); i-- && count < deepest;) {
        int face = face_named(PySequence_Fast_GET_ITEM(cards, i));
        if (face == NO_CARD) return false;
        if (face == FACE_DOWN) break;
        faces[count++] = face;
    }
    if (t->links.size + count + 1 > t->links.room) return false;
    if (Py_SIZE(cards) && !count) *pile = put(t, 0, 0, false);
    while (count--) *pile = put(t, *pile, faces[count], true);
    return true;
}

static bool read_foundations(PyObject *foundations, uint8_t *home) {
    PyObject *name, *heights;
    if (!PyDict_Check(foundations)) return false;
    for (Py_ssize_t at = 0; PyDict_Next(foundations, &at, &name, &heights);) {
        if (!PyUnicode_Check(name) || PyUnicode_GET_LENGTH(name) != 1) return false;
        int suit = suit_named(PyUnicode_READ_CHAR(name, 0));
        if (suit < 0 || !is_sequence(heights, 0, MAX_CARDS)) return false;
        for (Py_ssize_t i = 0; i < Py_SIZE(heights); i++) {
            long height = PyLong_AsLong(PySequence_Fast_GET_ITEM(heights, i));
            if (height < 0 || height > RANKS) return false;
            while (height--) home[RANKS * suit + height]++;
        }
    }
    return true;
}

static bool read_view(Table *t, PyObject *const *view, Board *board) {
    const Rules *rules = t->rules;
    if (!is_sequence(view[V_TABLEAU], rules->piles, rules->piles)) return false;
    if (!is_sequence(view[V_CELLS], rules->cells, rules->cells)) return false;
    int deepest = rules->moves == CARD ? 1 : rules->moves == GROUP ? MAX_CARDS : RANKS;
    for (int i = 0; i < rules->piles; i++)
        if (!read_pile(t, PySequence_Fast_GET_ITEM(view[V_TABLEAU], i), deepest, board->piles + i))
            return false;
    if (!read_pile(t, view[V_WASTE], 1, board->piles + WASTE)) return false;
    for (int i = 0; i < rules->cells; i++) {
        PyObject *card = PySequence_Fast_GET_ITEM(view[V_CELLS], i);
        if (card == Py_None) continue;
        int face = face_named(card);
        if (face == NO_CARD || face == FACE_DOWN) return false;
        board->piles[CELL + i] = put(t, 0, face, true);
    }
    /* Only whether there is a stock, and a redeal, matters here. */
    board->piles[STOCK] = PyObject_IsTrue(view[V_STOCK]) > 0;
    board->redeals = view[V_REDEALS] == Py_None || PyObject_IsTrue(view[V_REDEALS]) > 0;
    return rules->family != FOUNDATIONS || read_foundations(view[V_FOUNDATIONS], board->home);
}

#define TEN_FROM(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9
static const uint8_t EACH_FACE[] = {TEN_FROM(0),  TEN_FROM(10), TEN_FROM(20),
                                    TEN_FROM(30), TEN_FROM(40), TEN_FROM(50)};

static PyObject *legal_moves(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    if (count != 2 + V_FIELDS || !PyBytes_Check(args[0]) || Py_SIZE(args[0]) != sizeof(Rules) ||
        !PyTuple_Check(args[1]) || Py_SIZE(args[1]) != FOUNDATION * SPOTS + 2)
        return stale();
    PyObject **names = &PyTuple_GET_ITEM(args[1], 0);
    Link links[MAX_CARDS + 2 * SPOTS];
    Table table = {(Rules *)PyBytes_AS_STRING(args[0]), EACH_FACE, {links, 1, MAX_CARDS + SPOTS}};
    Board board = {0};
    links[0] = (Link){0};
    if (!read_view(&table, args + 2, &board))
        return PyErr_Format(PyExc_TypeError, "This is not a view of that game.");
    Move moves[MAX_MOVES];
    int found = card_moves(&table, &board, moves);
    bool draws = can_draw(table.rules, &board), redeals = can_redeal(&board);
    PyObject *list = PyList_New(found + (draws || redeals));
    uint64_t listed[SPOTS] = {0}; /* For each source, its targets so far */
    for (int i = 0; list && i < found; i++) {
        Move move = moves[i];
        PyObject *name = names[SPOTS * move.source + move.target];
        name = listed[move.source] >> move.target & 1
                   ? PyUnicode_FromFormat("%U:%d", name, move.count)
                   : Py_NewRef(name);
        listed[move.source] |= 1ull << move.target;
        if (name) PyList_SET_ITEM(list, i, name);
        else Py_CLEAR(list);
    }
    if (list && (draws || redeals))
        PyList_SET_ITEM(list, found, Py_NewRef(names[FOUNDATION * SPOTS + redeals]));
    return list;
}

/* Each spot comes as the number of its face-down cards, its cards from the bottom, and END. */
static Node start_node(Search *s, const uint8_t *cards, Node node) {
    Table *t = &s->table;
    RESERVE(s->out, t->links, LINKS_PER_MOVE);
    t->links.at[t->links.size++] = (Link){0};
    *APPEND(s->out, s->steps) = (Step){0};
    for (Pile *pile = node.board.piles; pile < node.board.piles + SPOTS; pile++, cards++)
        for (int hidden = *cards++; *cards != END; hidden--)
            *pile = put(t, *pile, *cards++, hidden <= 0);
    s->costs.table = t;
    s->costs.stock = TOP(node.board.piles[STOCK]).size;
    return node;
}

static PyObject *best_line(const Search *s) {
    Py_ssize_t length = 0;
    for (uint32_t step = s->best_line; step; step = s->steps.at[step].before) length += 4;
    PyObject *line = PyBytes_FromStringAndSize(NULL, length);
    for (uint32_t step = s->best_line; line && step; step = s->steps.at[step].before)
        memcpy(PyBytes_AS_STRING(line) + (length -= 4), &s->steps.at[step].source, 4);
    return line;
}

static PyObject *run(Search *s, PyObject *args) {
    const uint8_t *cards, *home, *weights;
    Py_ssize_t width, size, rules_size, weights_size;
    Costs *c = &s->costs;
    Node start = {0};
    if (!PyArg_ParseTuple(args, "(y#y#y#iiiy#y#y#y#y#y#)y#piinpLO", &s->table.rules, &rules_size,
                          &cards, &size, &home, &size, &start.board.score, &start.board.redeals,
                          &c->cards, &s->table.face, &size, &c->arrives, &size, &c->due, &size,
                          &c->earlier_copies, &size, &c->relieved, &size, &c->needed, &size,
                          &weights, &weights_size, &c->drifts, &s->effort, &s->last_effort, &width,
                          &s->wins_only, &s->visits, &s->keep_going))
        return NULL;
    if (rules_size != sizeof(Rules) || weights_size != 2 * sizeof(Prices)) return stale();
    memcpy(&c->first, weights, sizeof(Prices));
    memcpy(&c->drift, weights + sizeof(Prices), sizeof(Prices));
    memcpy(start.board.home, home, FACES);
    PyObject *pruned;
    switch (setjmp(s->out)) {
    case FAILED: return NULL;
    case OVER: pruned = Py_None; break;
    default:
        sweep(s, start_node(s, cards, start), width);
        pruned = s->pruned ? Py_True : Py_False;
    }
    return Py_BuildValue("iNLO", s->best_score, best_line(s), s->visits, pruned);
}

static PyObject *sweep_method(PyObject *module, PyObject *args) {
    Search *s = PyMem_Calloc(1, sizeof *s);
    if (!s) return PyErr_NoMemory();
    PyObject *result = run(s, args);
    void *parts[] = {s->table.links.at, s->steps.at,  s->beam.at,  s->nodes.at, s->heap.at,
                     s->met.at,         s->passed.at, s->drawn.at, s};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) PyMem_Free(parts[i]);
    return result;
}

static PyMethodDef methods[] = {
    {"legal_moves", (PyCFunction)(void (*)(void))legal_moves, METH_FASTCALL, NULL},
    {"changes", (PyCFunction)(void (*)(void))changes, METH_FASTCALL, NULL},
    {"sweep", sweep_method, METH_VARARGS, NULL},
    {0},
};
static PyModuleDef_Slot slots[] = {
#ifdef Py_mod_gil
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_methods = methods,
                             .m_slots = slots};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&module); }
