#include "session/samples.h"

#include "session/timeline.h"

#include <sys/param.h>

static size_t capacity(const pc_journal_t *journal)
{
    return (journal->queue_file.size - sizeof(pc_queue_t)) / sizeof(pc_sample_t);
}

/* NULL if the disk has no room for it. */
static pc_sample_t *slot_at(pc_journal_t *journal, uint64_t position)
{
    const size_t index = position % capacity(journal);
    const size_t end = sizeof(pc_queue_t) + (index + 1) * sizeof(pc_sample_t);
    return pc_shared_file_reserve(&journal->queue_file, end) ? &journal->queue->samples[index]
                                                             : NULL;
}

static pc_sample_t *claim_slot(pc_journal_t *journal)
{
    pc_queue_t *queue = journal->queue;
    for (uint64_t position = queue->added; position < queue->taken + capacity(journal);) {
        pc_sample_t *slot = slot_at(journal, position);
        if (!slot || atomic_compare_exchange_weak(&queue->added, &position, position + 1))
            return slot;
    }
    return NULL;
}

void pc_samples_add(pc_journal_t *journal, uint32_t thread, uint32_t frame, uint64_t time,
                    uint64_t weight)
{
    pc_cell_t *life = pc_journal_cell(journal, 0);
    pc_cell_t *thread_cell = pc_journal_cell(journal, thread);
    if (frame)
        pc_journal_cell(journal, frame)->weight += weight;
    if (time > life->weight)
        life->weight = time;
    if (thread_cell == life)
        return;
    thread_cell->weight += weight;
    if (!pc_journal_cell(journal, thread_cell->parent)->timer.in_timeline ||
        !pc_timeline_covers(journal, time))
        return;
    pc_sample_t *slot = claim_slot(journal);
    if (!slot) {
        pc_journal_note_loss(journal, PC_LOSS_TIMELINE_WRITE);
        return;
    }
    slot->time = time;
    slot->thread = thread;
    slot->frame = frame;
    slot->weight = weight;
}

void pc_samples_count_wait(pc_journal_t *journal, uint32_t wait, uint64_t now)
{
    pc_cell_t *cell = pc_journal_cell(journal, wait);
    const pc_cell_t *timer =
        pc_journal_cell(journal, pc_journal_cell(journal, cell->parent)->parent);
    uint64_t since = cell->wait.counted_until;
    const uint32_t frame = cell->wait.frame;
    const uint64_t period = timer->timer.period;
    const uint64_t until = MIN(now, timer->timer.end);
    const uint64_t due = since && period && until > since ? (until - since) / period : 0;
    if (due > 0 &&
        atomic_compare_exchange_strong(&cell->wait.counted_until, &since, since + due * period))
        pc_samples_add(journal, cell->parent, frame, since + due * period, due);
}

void pc_samples_drain(pc_journal_t *journal, bool process_ended)
{
    pc_queue_t *queue = journal->queue;
    for (size_t left = MIN(queue->added - queue->taken, capacity(journal)); left > 0; left--) {
        pc_sample_t *slot = slot_at(journal, queue->taken);
        /* A slot that is claimed and empty is being filled, unless its thread died in the act. */
        if (!slot || (slot->weight == 0 && !process_ended))
            break;
        if (slot->weight > 0)
            pc_timeline_sample(journal, slot);
        slot->weight = 0;
        queue->taken++;
    }
}
