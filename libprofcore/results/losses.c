/* The function of set.h that says what a profile lacks. */
#include "results/set.h"

#include "session/log.h"
#include "session/session.h"

#include <inttypes.h>

/* With this many, a share of a half is within 10 points of the truth 19 times in 20. */
enum { FEW_SAMPLES = 100 };

/* The texts are kept by this set alone, so they bypass the run's own doubts. */
static void report(pc_profile_t *profile, pc_log_level_t level, const char *text)
{
    pc_profile_add_doubt(profile, "%s", text);
    pc_log(level, text);
}

bool pc_set_check(pc_profile_t *profile)
{
    static const char *const losses[PC_LOSS_COUNT] = {
        [PC_LOSS_CALLS] = "there was no room for more call stacks, so some samples count for a "
                          "caller; lower max_depth, or see that tmpdir has space",
        [PC_LOSS_TIMELINE_START] =
            "the timeline lacks the start of the run, since it reached perfetto_buffer_size_kb",
        [PC_LOSS_TIMELINE_END] =
            "the timeline lacks the end of the run, since it reached perfetto_buffer_size_kb",
        [PC_LOSS_TIMELINE_WRITE] = "the timeline has gaps, since its events came faster than they "
                                   "could be saved, or tmpdir had no space",
        [PC_LOSS_UNSAMPLED] = PC_UNSAMPLED_TEXT,
    };
    bool lacks[PC_LOSS_COUNT] = {false};
    for (size_t i = 0; i < profile->part_count; i++) {
        const pc_part_t *part = profile->parts[i];
        for (uint32_t loss = 0; loss < PC_LOSS_COUNT; loss++)
            lacks[loss] |= pc_part_find(part, PC_RECORD_LOSS, loss) != NULL;
        pc_process_stat_t stat;
        if (pc_part_pid(part) != pc_session()->owner && pc_journal_is_live(part->folder) &&
            pc_read_process_stat(pc_part_pid(part), &stat) && !stat.is_zombie) {
            char text[128];
            snprintf(text, sizeof text, "process %d is still running; its results end here",
                     pc_part_pid(part));
            report(profile, PC_LOG_WARNING, text);
        }
    }
    for (size_t i = 0; i < profile->tree_count; i++) {
        const uint64_t samples = pc_profile_samples(profile, &profile->trees[i]);
        if (samples > 0 && samples < FEW_SAMPLES)
            pc_profile_add_doubt(profile,
                                 "%s has too few samples, %" PRIu64 ", to tell a share to within "
                                 "10 points; run for longer, or raise sampling_freq",
                                 profile->trees[i].counts, samples);
    }
    bool is_whole = true;
    for (uint32_t loss = 0; loss < PC_LOSS_COUNT; loss++) {
        const bool was_chosen = loss == PC_LOSS_TIMELINE_START || loss == PC_LOSS_TIMELINE_END;
        if (lacks[loss])
            report(profile, was_chosen ? PC_LOG_WARNING : PC_LOG_ERROR, losses[loss]);
        is_whole &= !lacks[loss] || was_chosen;
    }
    return is_whole;
}
