/* The legal moves of legality.py, in the same order. A server lists them for every board. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <string.h>

#define MOST_PILES 12 /* Also the index of the waste, and of a foundation, in NAMES. */
#define KING 13

/* A face-down card, and the top of an empty pile, have rank 0. */
typedef struct {
    int rank;
    char suit;
} Card;

typedef struct {
    int same_suit, king_only, piles;
    Card tops[MOST_PILES];
    PyObject *foundations, *moves;
} Table;

static int is_sequence(PyObject *object, Py_ssize_t shortest) {
    if ((PyTuple_Check(object) || PyList_Check(object)) && Py_SIZE(object) >= shortest) return 1;
    PyErr_SetString(PyExc_TypeError, "This is not a view.");
    return 0;
}

/* `pile` is a sequence that has this index. */
static Card card_at(PyObject *pile, Py_ssize_t index) {
    static const char ranks[] = "A23456789TJQK";
    PyObject *text = PySequence_Fast_GET_ITEM(pile, index);
    if (!PyUnicode_Check(text) || PyUnicode_GET_LENGTH(text) != 2) return (Card){0};
    const char *found = memchr(ranks, (char)PyUnicode_READ_CHAR(text, 0), KING);
    return (Card){found ? (int)(found - ranks) + 1 : 0, (char)PyUnicode_READ_CHAR(text, 1)};
}

static int is_red(Card card) { return card.suit == 'D' || card.suit == 'H'; }

static int goes_on(const Table *table, Card card, Card base) {
    if (base.rank != card.rank + 1) return 0;
    return table->same_suit ? base.suit == card.suit : is_red(base) != is_red(card);
}

/* These return -1 on an error, as Python's own functions do. */
static int add(Table *table, PyObject *names, int target) {
    return PyList_Append(table->moves, PySequence_Fast_GET_ITEM(names, target));
}

static int add_foundation(Table *table, PyObject *names, Card card) {
    PyObject *suit = PyUnicode_FromOrdinal((unsigned char)card.suit);
    PyObject *heights = suit ? PyObject_GetItem(table->foundations, suit) : NULL;
    PyObject *height = heights ? PyLong_FromLong(card.rank - 1) : NULL;
    int fits = height ? PySequence_Contains(heights, height) : -1;
    Py_XDECREF(suit);
    Py_XDECREF(heights);
    Py_XDECREF(height);
    return fits > 0 ? add(table, names, MOST_PILES) : fits;
}

static int add_builds(Table *table, PyObject *names, Card card) {
    for (int target = 0; target < table->piles; target++)
        if (goes_on(table, card, table->tops[target]) && add(table, names, target)) return -1;
    return 0;
}

static int add_spaces(Table *table, PyObject *names) {
    for (int target = 0; target < table->piles; target++)
        if (!table->tops[target].rank && add(table, names, target)) return -1;
    return 0;
}

static int add_pile(Table *table, PyObject *names, PyObject *pile, int moves_runs) {
    if (!is_sequence(names, MOST_PILES + 1)) return -1;
    Py_ssize_t top = Py_SIZE(pile) - 1, first = top;
    if (top < 0) return 0;
    if (add_foundation(table, names, card_at(pile, top))) return -1;
    /* Where runs move, a pile's face-up cards are always one run. */
    while (moves_runs && first > 0 && card_at(pile, first - 1).rank) first--;
    for (Py_ssize_t index = first; index <= top; index++) {
        Card card = card_at(pile, index);
        if (add_builds(table, names, card)) return -1;
        if (table->king_only && card.rank == KING && add_spaces(table, names)) return -1;
    }
    return table->king_only ? 0 : add_spaces(table, names);
}

static PyObject *card_moves(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *names, *tableau, *waste;
    Table table;
    int moves_runs;
    if (!PyArg_ParseTuple(args, "OOOO!ppp", &names, &tableau, &waste, &PyDict_Type,
                          &table.foundations, &table.same_suit, &table.king_only, &moves_runs))
        return NULL;
    if (!is_sequence(names, MOST_PILES + 1) || !is_sequence(tableau, 0) || !is_sequence(waste, 0))
        return NULL;
    table.piles = (int)Py_MIN(Py_SIZE(tableau), MOST_PILES);
    for (int i = 0; i < table.piles; i++) {
        PyObject *pile = PySequence_Fast_GET_ITEM(tableau, i);
        if (!is_sequence(pile, 0)) return NULL;
        table.tops[i] = Py_SIZE(pile) ? card_at(pile, Py_SIZE(pile) - 1) : (Card){0};
    }
    int failed = !(table.moves = PyList_New(0));
    for (int i = 0; i < table.piles && !failed; i++)
        failed = add_pile(&table, PySequence_Fast_GET_ITEM(names, i),
                          PySequence_Fast_GET_ITEM(tableau, i), moves_runs);
    if (failed || add_pile(&table, PySequence_Fast_GET_ITEM(names, MOST_PILES), waste, 0))
        Py_CLEAR(table.moves);
    return table.moves;
}

static PyMethodDef methods[] = {{"card_moves", card_moves, METH_VARARGS, NULL}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_speedups", NULL, 0, methods};

PyMODINIT_FUNC PyInit__speedups(void) { return PyModuleDef_Init(&module); }
