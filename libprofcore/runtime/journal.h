/*
 * What one process has measured, in a folder of the session, from which the results are made once
 * the process has ended, in whatever way. The folder holds:
 *
 *   cells     the totals: an array of pc_cell_t, mapped into the process, so a crash loses nothing;
 *             locked from before there are facts until the process ends or execs
 *   facts     records that name the process, its timers, loaded files and tracks
 *   events-N  the records of the timeline, in pieces, of which the oldest may be gone
 *
 * The layout is that of this machine's memory. A change to it takes a new PC_SESSION_FORMAT.
 */
#ifndef PC_JOURNAL_H
#define PC_JOURNAL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PC_MOST_CELLS = 1 << 20, PC_THREAD_NAME_SIZE = 16 };

typedef enum pc_cell_kind {
    PC_CELL_UNUSED,
    PC_CELL_LIFE,   /* cell 0; its weight is the last time at which the process was known to run */
    PC_CELL_TIMER,  /* the root of a timer's tree of calls */
    PC_CELL_FRAME,  /* its parent is the caller, or the timer; its weight is that of its own code */
    PC_CELL_THREAD, /* its parent is the timer */
    PC_CELL_TRACK   /* its weight is the number of values */
} pc_cell_kind_t;

/* A cell's parent has a lower number than the cell. */
typedef struct pc_cell {
    _Atomic uint64_t weight;
    pc_cell_kind_t kind;
    uint32_t parent;
    union {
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
    PC_RECORD_PROCESS = 1, /* pid, parent, start time, -; stem, suffix, timeline's path, name */
    PC_RECORD_TIMER,       /* cell, pc_measure_t, period, delay; name, what it counts */
    PC_RECORD_OBJECT,      /* number, is the profiler's, modification time, size; path */
    PC_RECORD_TRACK,       /* cell, is a counter, -, -; category, name, unit */
    PC_RECORD_MENTION,     /* -; path */
    PC_RECORD_LOSS,        /* pc_loss_t */
    PC_RECORD_SAMPLE,      /* thread's cell, frame's cell, time, weight */
    PC_RECORD_SPAN,        /* track, -, start, end; name, arguments */
    PC_RECORD_VALUE        /* track, -, time, the bits of a double */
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

/* Opens this process's journal, unless it is open. Says why if it can't. */
bool pc_journal_open(void);
/* NULL while it is not open. */
const char *pc_journal_folder(void);
/* No other thread may be using it. Also for the child of a fork, which leaves it to the parent. */
void pc_journal_close(void);

/* Adds to the facts. `texts` ends with NULL. */
bool pc_journal_note(pc_record_t record, const char *const *texts);

/* ---- Safe in a signal handler, while the journal is open ---- */

/* As pc_journal_note, for a record whose texts stand right behind it. */
bool pc_journal_note_whole(const pc_record_t *record);
void pc_journal_note_loss(pc_loss_t loss);
/* Gives 0 if there is no more room. */
uint32_t pc_journal_new_cell(void);
pc_cell_t *pc_journal_cell(uint32_t number);

#endif
