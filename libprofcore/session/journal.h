/*
 * What one process has measured, in a folder of the session, from which the results are made once
 * the process has ended, in whatever way. The folder holds:
 *
 *   cells     the totals: an array of pc_cell_t; locked until the process ends or execs
 *   facts     records that name the process, its timers, loaded files and tracks; then zeros
 *   queue     a pc_queue_t; the folders of release 1.0 have none
 *   events-N  the records of the timeline, in pieces, of which the oldest may be gone
 *
 * The process and the monitor both map the first three, so a crash loses nothing. The layout is
 * that of this machine's memory. A change to it takes a new PC_SESSION_FORMAT.
 */
#ifndef PC_JOURNAL_H
#define PC_JOURNAL_H

#include "base/proc.h"
#include "base/shared_file.h"

#include <limits.h>
#include <stdatomic.h>
#include <time.h>

#define PC_EVENTS_PREFIX "events-"

enum { PC_MOST_CELLS = 1 << 20, PC_THREAD_NAME_SIZE = 16, PC_EVENTS_BUFFER_SIZE = 1 << 16 };

typedef enum pc_cell_kind {
    PC_CELL_UNUSED,
    PC_CELL_LIFE,   /* cell 0; its weight is the last time at which the process was known to run */
    PC_CELL_TIMER,  /* the root of a timer's tree of calls */
    PC_CELL_FRAME,  /* its parent is the caller, or the timer; its weight is that of its own code */
    PC_CELL_THREAD, /* its parent is the timer */
    PC_CELL_TRACK,  /* its weight is the number of values */
    PC_CELL_WAIT    /* its parent is the thread, whose timer is held off while it waits */
} pc_cell_kind_t;

/* A cell's parent has a lower number than the cell. */
typedef struct pc_cell {
    _Atomic uint64_t weight;
    pc_cell_kind_t kind;
    uint32_t parent;
    union {
        struct {
            _Atomic uint32_t cell_count; /* 0 in release 1.0, whose file ends with the cells */
        } life;
        struct {
            uint64_t period;
            uint64_t end;
            uint32_t in_timeline;
        } timer;
        struct {
            _Atomic uint64_t counted_until; /* 0 between waits */
            _Atomic uint32_t frame;
        } wait;
        struct {
            uint64_t address; /* in the object's file */
            uint32_t object;  /* 0 for code outside any file */
            uint32_t next;    /* for the writer's index */
        } frame;
        struct {
            uint32_t index;
            int32_t tid;
            char name[PC_THREAD_NAME_SIZE];
        } thread;
        struct {
            double least, most, sum;
        } track;
    };
} pc_cell_t;

/* Each comment gives the meanings of id, extra, first and second, and then the texts. */
typedef enum pc_record_kind {
    PC_RECORD_NONE,
    PC_RECORD_PROCESS, /* pid, parent, start, rank + 1; stem, suffix, timeline's path, name, job's
                          size */
    PC_RECORD_TIMER,   /* cell, pc_measure_t, period, delay; name, what it counts */
    PC_RECORD_OBJECT,  /* number, is the profiler's, modification time, size; path. Without a size,
                          the time is that at which the file could not be looked at */
    PC_RECORD_TRACK,   /* cell, is a counter, -, -; category, name, unit */
    PC_RECORD_MENTION, /* -; path */
    PC_RECORD_LOSS,    /* pc_loss_t */
    PC_RECORD_SAMPLE,  /* thread's cell, frame's cell, time, weight */
    PC_RECORD_SPAN,    /* track, -, start, end; name, arguments */
    PC_RECORD_VALUE    /* track, -, time, the bits of a double */
} pc_record_kind_t;

typedef enum pc_measure {
    PC_MEASURE_CPU_TIME,
    PC_MEASURE_WALL_TIME,
    PC_MEASURE_EVENTS
} pc_measure_t;

typedef enum pc_loss {
    PC_LOSS_CALLS,          /* no room for more cells */
    PC_LOSS_TIMELINE_START, /* the ring buffer went round */
    PC_LOSS_TIMELINE_END,   /* the buffer was full */
    PC_LOSS_TIMELINE_WRITE,
    PC_LOSS_UNSAMPLED, /* a thread of the process, or a child that it forked */
    PC_LOSS_COUNT
} pc_loss_t;

/* Its texts follow, each ended by a zero byte. */
typedef struct pc_record {
    uint32_t texts_size;
    pc_record_kind_t kind;
    uint32_t id;
    uint32_t extra;
    uint64_t first;
    uint64_t second;
} pc_record_t;

typedef struct pc_sample {
    uint64_t time;
    uint32_t thread;
    uint32_t frame;
    _Atomic uint64_t weight; /* written last, and 0 while the slot is free */
} pc_sample_t;

/* What the process hands to the monitor, and the counts that the two share. */
typedef struct pc_queue {
    uint64_t process_start; /* as pc_process_stat_t has it */
    uint64_t cpu_time_at_start;
    /* When every thread is sampled, and how often. The period is 0 if no timer takes in all. */
    uint64_t sampling_start, sampling_end;
    _Atomic uint64_t sampling_period;
    pc_memory_use_t last_memory_use; /* noted as profiling stops */
    _Atomic uint64_t facts_size;
    _Atomic uint64_t events_size;
    atomic_bool lost[PC_LOSS_COUNT];
    _Atomic uint64_t added;
    _Atomic uint64_t taken;
    pc_sample_t samples[]; /* a ring, which fills the file */
} pc_queue_t;

/* An entry of the session's list of journals. */
typedef struct pc_journal_id {
    uint64_t start;
    int64_t pid; /* 0 once the monitor has removed the journal */
} pc_journal_id_t;

/* A journal that is open for writing. It starts zeroed. */
typedef struct pc_journal {
    pc_queue_t *queue; /* NULL while it is not open */
    pc_shared_file_t cells_file, facts_file, queue_file;
    clockid_t cpu_clock; /* of its process */
    char folder[PATH_MAX];
    /* The timeline's records on their way to one of its pieces. */
    uint64_t piece;
    size_t buffered;
    char buffer[PC_EVENTS_BUFFER_SIZE];
} pc_journal_t;

/* The journal of this process. */
extern pc_journal_t pc_own_journal;

/* Creates and lists pc_own_journal, unless it is open. Says why if it can't. In the child of a fork
 * whose parent had one, it allocates nothing. */
bool pc_journal_open(void);
/* Opens the journal of any process. False if it is gone, or is one of release 1.0. */
bool pc_journal_attach(pc_journal_t *journal, pc_journal_id_t id);
/* No other thread may be using it. It drops the events that were not flushed. */
void pc_journal_close(pc_journal_t *journal);

/* The child of a fork may have lost the right to write in tmpdir, so it keeps its parent's journal
 * mapped between these two calls, while it opens its own. */
void pc_journal_begin_child(void);
void pc_journal_close_parent(void);
/* Notes PC_LOSS_UNSAMPLED in this process's journal, or else its parent's. False if it has neither.
 */
bool pc_journal_note_unsampled(void);

const char *pc_journal_folder(pc_journal_id_t id, char folder[PATH_MAX]);
/* Whether the journal's process still writes it. */
bool pc_journal_is_live(const char *folder);

/* ---- Safe in a signal handler, while the journal is open ---- */

/* Adds to the facts. `texts` ends with NULL. */
bool pc_journal_note(pc_journal_t *journal, pc_record_t record, const char *const *texts);
void pc_journal_note_loss(pc_journal_t *journal, pc_loss_t loss);
/* Gives 0 if there is no more room. */
uint32_t pc_journal_new_cell(pc_journal_t *journal, pc_cell_kind_t kind, uint32_t parent);
/* Gives cell 0 for a number past the end: the program could have written over the number. */
pc_cell_t *pc_journal_cell(pc_journal_t *journal, uint32_t number);

#endif
