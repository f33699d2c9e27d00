#include "program/sampling/calls.h"

#include "base/clock.h"
#include "base/hash.h"
#include "program/unwind/stack.h"
#include "session/journal.h"

#include <errno.h>
#include <limits.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { BUCKETS = 1 << 16, MOST_OBJECTS = 1 << 12 };

/* A signal handler fills these tables, so unlike common/map.h they neither allocate nor grow. */
typedef struct index {
    _Atomic uint32_t buckets[BUCKETS];      /* each starts a chain of cells */
    _Atomic uint64_t objects[MOST_OBJECTS]; /* hashes; an object's number is its place, plus 1 */
} index_t;

static index_t *known;

bool pc_calls_open(void)
{
    pc_calls_close();
    void *memory =
        mmap(NULL, sizeof *known, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    known = memory == MAP_FAILED ? NULL : memory;
    return known != NULL;
}

void pc_calls_close(void)
{
    if (known)
        munmap(known, sizeof *known);
    known = NULL;
}

static bool holds(const pc_object_t *object, uintptr_t address)
{
    return address >= object->start && address < object->end;
}

/* It is noted now, since the file may be unloaded, or the process dead, a moment later. */
static void note_object(const pc_object_t *object, uint32_t number)
{
    /* The thread's stack may be too small for a path. */
    char *buffer = mmap(NULL, PATH_MAX, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer == MAP_FAILED)
        return;
    const char *path = buffer;
    struct stat status = {0};
    bool is_barred = false; /* the process has given up the right to look at the file */
    if (holds(object, getauxval(AT_SYSINFO_EHDR)))
        path = "[vdso]";
    else if (pc_object_path(object, buffer, PATH_MAX))
        is_barred = stat(path, &status) != 0 && errno == EACCES;
    else
        path = "[unknown]";
    const pc_record_t record = {
        .kind = PC_RECORD_OBJECT,
        .id = number,
        .extra = object->name[0] && holds(object, (uintptr_t)note_object),
        .first = is_barred ? pc_read_clock(CLOCK_REALTIME) : pc_time_of(status.st_mtim),
        .second = (uint64_t)status.st_size,
    };
    if (!pc_journal_note(&pc_own_journal, record, (const char *[]){path, NULL}))
        pc_journal_note_loss(&pc_own_journal, PC_LOSS_CALLS);
    munmap(buffer, PATH_MAX);
}

/* An object is known by its name and size, so it stays the same wherever it is loaded again. */
static uint32_t number_of(const pc_object_t *object)
{
    const uint64_t hash = pc_hash_text(object->end - object->start, object->name) | 1;
    for (uint32_t step = 0; step < MOST_OBJECTS; step++) {
        const uint32_t place = (uint32_t)(hash / 2 + step) % MOST_OBJECTS;
        uint64_t found = known->objects[place];
        if (found == 0 && atomic_compare_exchange_strong(&known->objects[place], &found, hash))
            note_object(object, place + 1);
        if (found == 0 || found == hash)
            return place + 1;
    }
    return 0;
}

/* Two threads may add the same frame at once; the reader merges them. */
static uint32_t child_of(uint32_t parent, uint32_t object, uint64_t address)
{
    _Atomic uint32_t *bucket =
        &known->buckets[pc_hash_number(pc_hash_number(parent, object), address) % BUCKETS];
    pc_cell_t *cells = pc_own_journal.cells_file.bytes;
    for (uint32_t number = *bucket; number; number = cells[number].frame.next) {
        const pc_cell_t *cell = &cells[number];
        if (cell->parent == parent && cell->frame.address == address &&
            cell->frame.object == object)
            return number;
    }
    const uint32_t number = pc_journal_new_cell(&pc_own_journal, PC_CELL_FRAME, parent);
    if (!number)
        return 0;
    pc_cell_t *cell = &cells[number];
    cell->frame.address = address;
    cell->frame.object = object;
    uint32_t next = *bucket;
    do
        cell->frame.next = next;
    while (!atomic_compare_exchange_weak(bucket, &next, number));
    return number;
}

uint32_t pc_calls_find(uint32_t root, const uintptr_t *frames, size_t depth)
{
    pc_object_t object = {0};
    uint32_t object_number = 0;
    uint32_t cell = root;
    while (depth-- > 0) {
        if (!holds(&object, frames[depth])) {
            object = (pc_object_t){0};
            object_number = pc_object_at(frames[depth], &object) ? number_of(&object) : 0;
        }
        /* Code outside any file has no name, so its addresses need not be told apart. */
        const uint32_t child =
            child_of(cell, object_number, object_number ? frames[depth] - object.bias : 0);
        if (!child)
            break;
        cell = child;
    }
    return cell;
}
