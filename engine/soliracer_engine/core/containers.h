/* Lists, a heap and a hash table. When memory runs out they set the exception and jump to `out`. */

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

enum { OVER = 1, FAILED }; /* Why a search jumps out. FAILED has set an exception. */

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a > b ? a : b; }

static inline int count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

static inline uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

static void *allocated(jmp_buf out, void *memory) {
    if (memory) return memory;
    PyErr_NoMemory();
    longjmp(out, FAILED);
}

#define LIST(type) struct { type *at; size_t size, room; }

/* Make room for so many more items. It may move the list. */
#define RESERVE(out, list, more)                                                          \
    ((list).size + (more) > (list).room                                                   \
         ? (list).room += (list).room / 2 + 2 * (more) + 256,                             \
     (list).at = allocated(out, PyMem_Realloc((list).at, (list).room * sizeof *(list).at)) \
         : 0)
#define APPEND(out, list) (RESERVE(out, list, 1), &(list).at[(list).size++])

/* A board, or a move from one. The lowest `order` comes first. */
typedef struct {
    uint64_t order;
    uint32_t node;
    uint8_t source, target, count;
} Entry;
typedef LIST(Entry) Heap;

static inline void rise(Entry *heap, size_t index, Entry entry) {
    for (; index && entry.order < heap[(index - 1) / 2].order; index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = entry;
}

static inline void push(jmp_buf out, Heap *heap, Entry entry) {
    RESERVE(out, *heap, 1);
    rise(heap->at, heap->size++, entry);
}

static Entry pop(Heap *heap) {
    Entry *at = heap->at, first = at[0], last = at[--heap->size];
    size_t index = 0, child;
    /* The last entry belongs near the bottom, so go all the way down, and then back up. */
    for (; (child = 2 * index + 1) < heap->size; index = child) {
        child += (at[child + 1].order < at[child].order) & (child + 1 < heap->size);
        at[index] = at[child];
    }
    rise(at, index, last);
    return first;
}

/* The highest value given for each key. Values are above 0. */
typedef struct __attribute__((packed)) {
    uint64_t key;
    uint8_t value;
} Slot;
typedef LIST(Slot) Highest;

static inline Slot *slot_for(const Highest *map, uint64_t key) {
    size_t index = key & (map->room - 1);
    while (map->at[index].value && map->at[index].key != key) index = (index + 1) & (map->room - 1);
    return &map->at[index];
}

static inline int highest(const Highest *map, uint64_t key) {
    return map->size ? slot_for(map, key)->value : 0;
}

/* Note the value, and say whether it is the highest yet. */
static inline bool raises(jmp_buf out, Highest *map, uint64_t key, int value) {
    if (2 * map->size >= map->room) {
        Highest larger = {NULL, map->size, map->room ? 2 * map->room : 256};
        larger.at = allocated(out, PyMem_Calloc(larger.room, sizeof(Slot)));
        for (size_t i = 0; i < map->room; i++)
            if (map->at[i].value) *slot_for(&larger, map->at[i].key) = map->at[i];
        PyMem_Free(map->at);
        *map = larger;
    }
    Slot *slot = slot_for(map, key);
    if (slot->value >= value) return false;
    map->size += !slot->value;
    *slot = (Slot){key, value};
    return true;
}

static void clear(Highest *map) {
    if (map->size) memset(map->at, 0, map->room * sizeof(Slot));
    map->size = 0;
}
