#include "results/merge/doubts.h"

#include "base/escape.h"
#include "common/text.h"
#include "profcore_settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

enum {
    MOST_WARNINGS = 64,
    MOST_GAPS = 8,
    MOST_SETTING_LINES = 12,
    CLOCK_SLACK_SECONDS = 60,
    QUERY_DIFFERS = 3
};

static void add_warning(pc_job_doubts_t *doubts, const char *text, long rank)
{
    char key[256];
    size_t length = 0;
    for (const char *letter = text; *letter && length < sizeof key; letter++) {
        if (!stg_is_digit(*letter))
            key[length++] = *letter;
    }
    json_t *count = json_array_get(json_object_getn(doubts->warnings, key, length), 2);
    if (count)
        json_integer_set(count, json_integer_value(count) + 1);
    else if (json_object_size(doubts->warnings) < MOST_WARNINGS)
        json_object_setn_new_nocheck(doubts->warnings, key, length,
                                     json_pack("[s,I,i]", text, (json_int_t)rank, 1));
}

static void add_times(pc_job_doubts_t *doubts, const json_t *info)
{
    const char *launched = json_string_value(json_object_get(info, "launch_time"));
    struct tm time = {0};
    if (!launched || !strptime(launched, "%FT%TZ", &time))
        return;
    const double start = (double)timegm(&time);
    const double end = start + json_number_value(json_object_get(info, "elapsed_seconds"));
    if (start > doubts->last_start)
        doubts->last_start = start;
    if (doubts->first_end <= 0 || end < doubts->first_end)
        doubts->first_end = end;
}

static void add_command(pc_job_doubts_t *doubts, json_t *command, long rank)
{
    if (!doubts->first_command) {
        doubts->first_command = json_incref(command);
        doubts->first_rank = rank;
    } else if (!json_equal(command, doubts->first_command) && doubts->other_commands++ == 0) {
        doubts->first_other_rank = rank;
    }
}

void pc_job_doubts_add(pc_job_doubts_t *doubts, const pc_rank_t *rank, const json_t *info)
{
    if (!doubts->warnings)
        doubts->warnings = json_object();
    if (json_integer_value(json_object_get(info, "signal")) ||
        json_integer_value(json_object_get(info, "exit_status")))
        add_warning(doubts, "the program failed or was killed", rank->number);
    size_t index;
    json_t *warning;
    json_array_foreach (json_object_get(info, "warnings"), index, warning) {
        if (json_is_string(warning))
            add_warning(doubts, json_string_value(warning), rank->number);
    }
    add_times(doubts, info);
    add_command(doubts, json_object_get(info, "command"), rank->number);
}

void pc_job_doubts_finish(pc_job_doubts_t *doubts, pc_job_t *job)
{
    if (doubts->last_start > doubts->first_end + CLOCK_SLACK_SECONDS)
        pc_profile_add_doubt(&job->profile, "%s",
                             "these may not be of one job, since some ended before others began");
    /* One job may run several programs, so this is no error. */
    if (doubts->other_commands > 0)
        pc_profile_add_doubt(&job->profile,
                             "these may not be of one job, since %zu ran another command than %s "
                             "%ld did; the first of them is %ld",
                             doubts->other_commands, job->unit, doubts->first_rank,
                             doubts->first_other_rank);
    json_decref(doubts->first_command);
    const char *key;
    json_t *warning;
    json_object_foreach (doubts->warnings, key, warning) {
        const char *text = json_string_value(json_array_get(warning, 0));
        const json_int_t first = json_integer_value(json_array_get(warning, 1));
        const json_int_t more = json_integer_value(json_array_get(warning, 2)) - 1;
        if (more > 0)
            pc_profile_add_doubt(&job->profile, "%s %lld and %lld more: %s", job->unit, first, more,
                                 text);
        else
            pc_profile_add_doubt(&job->profile, "%s %lld: %s", job->unit, first, text);
    }
    json_decref(doubts->warnings);
}

static bool put_missing_ranks(FILE *stream, const void *data)
{
    const pc_ranks_t *ranks = data;
    long last = -1;
    int gaps = 0;
    for (size_t i = 0; i <= ranks->count && gaps <= MOST_GAPS; i++) {
        const long next = i < ranks->count ? ranks->items[i].number : ranks->job_size;
        if (next > last && next - 1 > last) {
            fputs(gaps++ ? ", " : "", stream);
            if (gaps > MOST_GAPS)
                fputs("...", stream);
            else if (next - 2 == last)
                fprintf(stream, "%ld", last + 1);
            else
                fprintf(stream, "%ld-%ld", last + 1, next - 1);
        }
        last = MAX(last, next);
    }
    return true;
}

void pc_job_name_missing_ranks(pc_job_t *job, const pc_ranks_t *ranks)
{
    char *missing = ranks->items[0].is_rank ? pc_render(put_missing_ranks, ranks) : NULL;
    if (missing && *missing)
        pc_profile_add_doubt(&job->profile, "ranks that have no results here: %s", missing);
    free(missing);
}

static bool put_differences(FILE *stream, const void *report)
{
    char *rest = *(char *const *)report;
    fputs("\nThe settings differ:\n", stream);
    for (int lines = 0; rest && *rest && lines < MOST_SETTING_LINES; lines++) {
        fputs("  ", stream);
        pc_put_plain(stream, strsep(&rest, "\n"));
        putc('\n', stream);
    }
    if (rest && *rest)
        fputs("  ...; settings-avail --diff on the metadata files shows the rest\n", stream);
    return true;
}

void pc_job_compare_settings(pc_job_t *job, char *const *files, size_t count)
{
    static char tool[] = "profcore-run";
    static char option[] = "--diff";
    if (count < 2)
        return;
    char **words = calloc(count + 3, sizeof *words);
    char *report = NULL;
    char *messages = NULL;
    size_t sizes[2];
    FILE *out = open_memstream(&report, &sizes[0]);
    FILE *err = open_memstream(&messages, &sizes[1]);
    int status = -1;
    if (words && out && err) {
        words[0] = tool;
        words[1] = option;
        memcpy(words + 2, files, count * sizeof *words);
        status = settings_query(profcore_settings(), (int)count + 2, words, out, err);
    }
    if (out)
        fclose(out);
    if (err)
        fclose(err);
    if (status == QUERY_DIFFERS)
        job->settings = pc_render(put_differences, &report);
    else if (status != 0)
        pc_profile_add_doubt(&job->profile, "the settings could not be compared: %.*s",
                             messages ? (int)strcspn(messages, "\n") : 0, messages ? messages : "");
    free(words);
    free(report);
    free(messages);
}
