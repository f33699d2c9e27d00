#include "results/merge/job.h"

#include "base/array.h"
#include "session/log.h"

#include <errno.h>
#include <inttypes.h>

/* Sums of this many samples a rank can't overflow, for any number of ranks that there can be. */
#define MOST_SAMPLES (INT64_C(1) << 36)

/* One timer of one rank. */
typedef struct stacks {
    json_t *about;
    const char *timer, *counts, *unit;
    json_int_t period, samples, delay;
    char *path;
    FILE *stream;
} stacks_t;

/* Cuts the count off "main;work 42", and returns it. Gives 0 for a line of any other form. */
static uint64_t cut_count(char *line, size_t length)
{
    char *space = strlen(line) == length ? strrchr(line, ' ') : NULL;
    const size_t digits = space ? strspn(space + 1, "0123456789") : 0;
    if (digits == 0 || space == line || space[1 + digits + strspn(space + 1 + digits, "\r\n")])
        return 0;
    *space = '\0';
    const uint64_t count = strtoull(space + 1, NULL, 10);
    return count <= MOST_SAMPLES ? count : 0;
}

static bool is_whole(const stacks_t *stacks)
{
    char *line = NULL;
    size_t size = 0;
    size_t number = 0;
    uint64_t sum = 0;
    uint64_t count = 1;
    for (ssize_t length; count > 0 && (length = getline(&line, &size, stacks->stream)) > 0;
         number++)
        sum += count = cut_count(line, (size_t)length);
    free(line);
    if (count == 0)
        pc_error("%s:%zu: this is not a stack and its count of samples", stacks->path, number);
    else if (sum != (uint64_t)stacks->samples)
        pc_error("%s is damaged: it has %" PRIu64 " samples, and its metadata says %lld",
                 stacks->path, sum, stacks->samples);
    rewind(stacks->stream);
    return count > 0 && sum == (uint64_t)stacks->samples;
}

static bool open_stacks(stacks_t *stacks, const pc_rank_t *rank, json_t *about)
{
    stacks->about = about;
    if (json_unpack(about, "{s:s,s:s,s:s,s:I,s:I,s?I}", "name", &stacks->timer, "counts",
                    &stacks->counts, "unit", &stacks->unit, "period", &stacks->period, "samples",
                    &stacks->samples, "delay", &stacks->delay) != 0 ||
        stacks->period <= 0 || stacks->samples > MOST_SAMPLES || stacks->delay < 0 ||
        strchr(stacks->timer, '/')) {
        pc_error("%s is damaged: a timer lacks its name, period or samples", rank->metadata);
        return false;
    }
    stacks->path = pc_rank_stacks_path(rank, stacks->timer);
    stacks->stream = stacks->path ? fopen(stacks->path, "re") : NULL;
    if (stacks->path && !stacks->stream)
        pc_error("can't read %s: %s", stacks->path, strerror(errno));
    return stacks->stream && is_whole(stacks);
}

/* The number of the job's tree for the timer, which it adds if need be; -1, with an error, if the
 * job can't take the timer. */
static int tree_for(pc_job_t *job, const stacks_t *stacks)
{
    pc_profile_t *profile = &job->profile;
    size_t i = 0;
    while (i < profile->tree_count && strcmp(profile->trees[i].timer, stacks->timer) != 0)
        i++;
    const json_int_t shortest = json_integer_value(json_object_get(job->periods, stacks->timer));
    const pc_tree_t tree = {.timer = stacks->timer,
                            .counts = stacks->counts,
                            .measure = strcmp(stacks->unit, "ns") == 0 ? PC_MEASURE_CPU_TIME
                                                                       : PC_MEASURE_EVENTS,
                            .period = (uint64_t)(shortest > 0 ? shortest : stacks->period),
                            .delay = (uint64_t)stacks->delay};
    if (i == profile->tree_count && i < PC_MOST_JOB_TIMERS && pc_profile_add_tree(profile, tree))
        job->timers[i].about = json_incref(stacks->about);
    if (i < profile->tree_count && strcmp(profile->trees[i].counts, stacks->counts) == 0)
        return (int)i;
    pc_error("%s can't be merged: the ranks before it did not sample %s", stacks->path,
             stacks->counts);
    return -1;
}

static bool is_first_in_stack(pc_job_t *job, uint32_t function)
{
    while (job->last_stack_count <= function &&
           PC_MAKE_ROOM(job->last_stacks, job->last_stack_count))
        job->last_stack_count++;
    if (function >= job->last_stack_count || job->last_stacks[function] == job->stack_count)
        return false;
    job->last_stacks[function] = job->stack_count;
    return true;
}

static uint32_t function_of(pc_job_t *job, char *frame)
{
    const size_t mark = strlen(PC_INLINED_MARK);
    char *end = frame + strlen(frame);
    const bool inlined = strlen(frame) > mark && strcmp(end - mark, PC_INLINED_MARK) == 0;
    if (inlined)
        *(end - mark) = '\0';
    return pc_names_stored(job->profile.names, frame, inlined);
}

static bool add_stack(pc_job_t *job, int tree, char *stack, uint64_t samples)
{
    pc_job_timer_t *timer = &job->timers[tree];
    /* The ranks that wait in MPI for a slow one are not those that stand out. */
    const bool is_work = !strstr(stack, ";MPI_") && !strstr(stack, ";PMPI_");
    uint32_t node = job->profile.trees[tree].root;
    uint32_t function = 0;
    job->stack_count++;
    for (char *frame; (frame = strsep(&stack, ";"));) {
        function = function_of(job, frame);
        node = function ? pc_profile_child(&job->profile, node, function) : 0;
        if (!node || !pc_spreads_add(&job->totals, node, samples) ||
            (is_work && is_first_in_stack(job, function) &&
             !pc_spreads_add(&timer->work, function, samples)))
            return false;
    }
    job->profile.nodes[node].self += samples;
    return pc_spreads_add(&timer->self, function, samples);
}

static bool add_stacks(pc_job_t *job, int tree, const stacks_t *stacks, long rank)
{
    /* A rank with a longer period counts by its time. Rounding the running sum loses none of it. */
    const double scale = (double)stacks->period / (double)job->profile.trees[tree].period;
    uint64_t read = 0;
    uint64_t counted = 0;
    bool added = true;
    char *line = NULL;
    size_t size = 0;
    for (ssize_t length; added && (length = getline(&line, &size, stacks->stream)) > 0;) {
        read += cut_count(line, (size_t)length);
        const double exact = (double)read * scale + 0.5;
        const uint64_t due = exact < (double)MOST_SAMPLES ? (uint64_t)exact : MOST_SAMPLES;
        added = due == counted || add_stack(job, tree, line, due - counted);
        counted = due;
    }
    free(line);
    job->timers[tree].rank_count++;
    pc_spreads_end_rank(&job->timers[tree].self, rank, scale);
    pc_spreads_end_rank(&job->timers[tree].work, rank, scale);
    pc_spreads_end_rank(&job->totals, rank, scale);
    if (!added)
        pc_error("out of memory for the stacks in %s", stacks->path);
    return added;
}

bool pc_job_add_stacks(pc_job_t *job, const pc_rank_t *rank, const json_t *info)
{
    const json_t *timers = json_object_get(info, "timers");
    const size_t count = json_array_size(timers);
    stacks_t stacks[PC_MOST_JOB_TIMERS] = {0};
    int trees[PC_MOST_JOB_TIMERS];
    bool added = count > 0 && count <= PC_MOST_JOB_TIMERS;
    if (!added)
        pc_error("%s lists %s timers", rank->metadata, count ? "too many" : "no");
    for (size_t i = 0; added && i < count; i++)
        added = open_stacks(&stacks[i], rank, json_array_get(timers, i));
    for (size_t i = 0; added && i < count; i++)
        added = (trees[i] = tree_for(job, &stacks[i])) >= 0;
    for (size_t i = 0; added && i < count; i++)
        added = add_stacks(job, trees[i], &stacks[i], rank->number);
    for (size_t i = 0; i < PC_MOST_JOB_TIMERS; i++) {
        if (stacks[i].stream)
            fclose(stacks[i].stream);
        free(stacks[i].path);
    }
    job->rank_count += added;
    return added;
}

void pc_job_free(pc_job_t *job)
{
    for (size_t i = 0; i < PC_MOST_JOB_TIMERS; i++) {
        json_decref(job->timers[i].about);
        pc_spreads_free(&job->timers[i].self);
        pc_spreads_free(&job->timers[i].work);
    }
    pc_spreads_free(&job->totals);
    pc_names_free(job->profile.names);
    pc_profile_free(&job->profile);
    free(job->settings);
    free(job->last_stacks);
}
