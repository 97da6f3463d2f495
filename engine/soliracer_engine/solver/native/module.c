/* `soliracer_engine.solver._native`: the sweep of beam.py, compiled. compiled.py calls it. */

#define PY_SSIZE_T_CLEAN
#include "search.h"

#include "board.h"
#include "costs.h"
#include "moves.h"
#include "beam.h"

/* The piles come as cards, bottom first, each followed by END: tableau, waste, stock. */
static Board start_board(Search *s, const uint8_t *cards, const uint8_t *home) {
    Board board = {.redeals = s->redeals};
    *APPEND(s, s->cells) = (Cell){0};
    *APPEND(s, s->steps) = (Step){0};
    for (int i = 0; i <= s->piles; i++, cards++) {
        Pile *pile = &board.piles[i < s->piles ? i : WASTE];
        for (; *cards != END; cards++) *pile = put(s, *pile, *cards);
    }
    while (cards[s->stock] != END) s->stock++;
    for (int i = s->stock; i--;) board.stock = put_in_stock(s, board.stock, cards[i]);
    for (int face = 0; face < 52; face++) board.score += board.home[face] = home[face];
    s->cards = 52 * s->decks - board.score;
    return board;
}

static PyObject *best_line(Search *s) {
    Py_ssize_t length = 0;
    for (uint32_t step = s->best_line; step; step = s->steps.at[step].before) length++;
    PyObject *line = PyBytes_FromStringAndSize(NULL, length);
    for (uint32_t step = s->best_line; line && step; step = s->steps.at[step].before)
        PyBytes_AS_STRING(line)[--length] = s->steps.at[step].move;
    return line;
}

static void release(Search *s) {
    void *parts[] = {s->cells.at, s->steps.at,     s->beam.at,     s->boards.at, s->heap.at,
                     s->met.at,   s->passed.slots, s->drawn.slots, s};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) PyMem_Free(parts[i]);
}

static PyObject *run(Search *s, PyObject *args) {
    const uint8_t *cards, *home, *bases, *weights;
    Py_ssize_t width, size, weights_size;
    if (!PyArg_ParseTuple(args, "(iiiippy#y#y#y#y#y#y#y#y#)y#pinLO", &s->piles, &s->decks, &s->draw,
                          &s->redeals, &s->moves_runs, &s->shifts, &cards, &size, &home, &size,
                          &bases, &size, &s->face, &size, &s->arrives, &size, &s->due, &size,
                          &s->earlier_copies, &size, &s->relieved, &size, &s->needed, &size,
                          &weights, &weights_size, &s->drifts, &s->effort, &width, &s->visits,
                          &s->keep_going))
        return NULL;
    if (weights_size != sizeof s->weights)
        return PyErr_Format(PyExc_RuntimeError, "The compiled solver is stale: install again.");
    memcpy(s->weights, weights, sizeof s->weights);
    memcpy(s->bases, bases, sizeof s->bases);
    for (int card = 0; card < 256; card++) s->rank[card] = s->face[card] % 13;
    for (int face = 0; face < 52; face++)
        for (const uint8_t *base = s->bases[face]; *base != END; base++) {
            s->goes_on[face] |= 1ull << *base;
            if (*base != EMPTY) s->builders[*base] |= 1ull << face;
        }
    switch (setjmp(s->out)) {
    case FAILED: return NULL;
    case OVER: s->pruned = false; break;
    default: sweep(s, start_board(s, cards, home), width);
    }
    PyObject *pruned = s->pruned ? Py_True : Py_False;
    return Py_BuildValue("iNLO", s->best_score, best_line(s), s->visits, pruned);
}

static PyObject *sweep_method(PyObject *module, PyObject *args) {
    Search *s = PyMem_Calloc(1, sizeof *s);
    if (!s) return PyErr_NoMemory();
    PyObject *result = run(s, args);
    release(s);
    return result;
}

static PyMethodDef methods[] = {{"sweep", sweep_method, METH_VARARGS, NULL}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_methods = methods};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&module); }
