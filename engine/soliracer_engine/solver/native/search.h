/* The state of one search. Each other header follows the Python module of its name, which has the
   reasons. The two must visit the same boards in the same order. */

#include <Python.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

enum { HIDDEN = 156, EMPTY = 52, MAX_PILES = 12, WASTE = 12, FOUNDATION = 12, END = 255 };
enum { DRAW = 13 * 13, REDEAL }; /* Any other move is 13 * source + target. */
enum { OVER = 1, FAILED };       /* Why a search jumps out. FAILED has set an exception. */

/* A pile is the index of its top cell, and 0 is the empty pile. Piles share their lower cells. */
typedef uint32_t Pile;
typedef struct {
    uint64_t hash;
    Pile beneath;
    int32_t cost;
    uint8_t card, size, priced_at; /* `cost` holds while `priced_at` is the search's `pricing`. */
} Cell;

typedef struct {
    uint32_t before;
    uint8_t move;
} Step;

typedef struct {
    Pile piles[MAX_PILES + 1], stock; /* The waste follows the tableau. */
    uint8_t home[52];
    int32_t score, redeals, cost; /* `redeals` is -1 for no limit. */
    uint32_t line;                /* The index of its last step, or 0. */
} Board;

typedef struct {
    int32_t change;
    uint8_t source, target, count;
} Move;

/* A move or a board in a queue. The lowest `order` comes first. */
typedef struct {
    uint64_t order;
    uint32_t board;
    uint8_t source, target, count;
} Entry;

typedef struct {
    int32_t card, low, wait, copy, hidden, first, first_low, first_due;
    int32_t loose, on_next_lower, on_sooner, buries_lower, buries_suit, buries_sooner, delays;
    int32_t very_low, king, early, ready, spare, unneeded, no_builder, no_base;
    int32_t built_over_lower, built_delays, height, over_suit, over_copies, over_twin;
} Weights;

enum { CROWDED = 3, WEIGHT_COUNT = 2 * sizeof(Weights) / sizeof(int32_t) + CROWDED };

enum { MEMO_BITS = 12 };
typedef struct {
    uint64_t key;
    int32_t cost;
} Memo;

#define LIST(type) struct { type *at; size_t size, room; }

typedef struct {
    uint64_t *slots;
    size_t size, room;
} Set;

typedef struct {
    /* Rules, and the layout of board.py */
    int piles, decks, draw, redeals, moves_runs, shifts, cards, stock;
    const uint8_t *face, *arrives, *due, *earlier_copies, *relieved, *needed;
    uint8_t rank[256], bases[52][4];    /* Each list of bases ends with END. */
    uint64_t goes_on[52], builders[52]; /* A bit for each face, and for EMPTY. */
    /* Costs */
    int drifts, effort;
    int32_t weights[2 * WEIGHT_COUNT]; /* Each weight, then each one's drift. */
    union {
        int32_t all[WEIGHT_COUNT];
        struct {
            Weights of[2]; /* The tableau and the waste */
            int32_t crowding[CROWDED];
        };
    } prices;
    int32_t alone[2][HIDDEN];
    Memo memos[1 << MEMO_BITS];
    uint8_t pricing, due_now[HIDDEN];
    /* The sweep */
    LIST(Cell) cells;
    LIST(Step) steps;
    LIST(Board) beam, boards;
    LIST(Entry) heap, met;
    Set passed, drawn;
    PyObject *keep_going;
    long long visits;
    int best_score;
    uint32_t best_line;
    bool pruned;
    jmp_buf out;
} Search;

static void *resized(Search *s, void *memory, size_t bytes) {
    if (!(memory = PyMem_Realloc(memory, bytes))) {
        PyErr_NoMemory();
        longjmp(s->out, FAILED);
    }
    return memory;
}

/* The place for one more item. It may move the list. */
#define APPEND(s, list)                                                                  \
    ((list).size == (list).room                                                          \
         ? (list).at = resized(s, (list).at, ((list).room += (list).room / 2 + 256) *    \
                                                 sizeof *(list).at)                      \
         : 0,                                                                            \
     &(list).at[(list).size++])

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a > b ? a : b; }

static inline uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

static inline uint64_t *slot_for(const Set *set, uint64_t key) {
    size_t index = key >> 8 & (set->room - 1);
    while (set->slots[index] && set->slots[index] != key) index = (index + 1) & (set->room - 1);
    return &set->slots[index];
}

static bool has(const Set *set, uint64_t key) { return set->room && *slot_for(set, key | 1); }

/* Whether the key is new. */
static bool add(Search *s, Set *set, uint64_t key) {
    if (2 * set->size >= set->room) {
        Set larger = {NULL, set->size, set->room ? 2 * set->room : 64};
        larger.slots = memset(resized(s, NULL, larger.room * 8), 0, larger.room * 8);
        for (size_t i = 0; i < set->room; i++)
            if (set->slots[i]) *slot_for(&larger, set->slots[i]) = set->slots[i];
        PyMem_Free(set->slots);
        *set = larger;
    }
    uint64_t *slot = slot_for(set, key | 1);
    if (*slot) return false;
    *slot = key | 1;
    set->size++;
    return true;
}

static void clear(Set *set) {
    if (set->size) memset(set->slots, 0, set->room * 8);
    set->size = 0;
}

static inline void push(Search *s, Entry entry) {
    (void)APPEND(s, s->heap);
    Entry *heap = s->heap.at;
    size_t index = s->heap.size - 1;
    for (; index && entry.order < heap[(index - 1) / 2].order; index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = entry;
}

static Entry pop(Search *s) {
    Entry *heap = s->heap.at, first = heap[0], last = heap[--s->heap.size];
    size_t index = 0, child;
    /* The last entry belongs near the bottom, so go all the way down, and then back up. */
    for (; (child = 2 * index + 1) < s->heap.size; index = child) {
        child += (heap[child + 1].order < heap[child].order) & (child + 1 < s->heap.size);
        heap[index] = heap[child];
    }
    for (; index && last.order < heap[(index - 1) / 2].order; index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = last;
    return first;
}
