#include "results/writers.h"

#include "base/clock.h"
#include "base/escape.h"
#include "base/text.h"
#include "profcore_settings.h"
#include "results/tables.h"

#include <inttypes.h>
#include <string.h>

static void put_word(FILE *stream, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
    if (*word && word[strspn(word, plain)] == '\0') {
        fputs(word, stream);
        return;
    }
    putc('\'', stream);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", stream);
        putc(*word, stream);
    }
    putc('\'', stream);
}

static bool put_command(FILE *stream, const void *command)
{
    for (const char *const *word = command; *word; word++) {
        put_word(stream, *word);
        fputs(word[1] ? " " : "", stream);
    }
    return true;
}

char *pc_command_text(const char *const *words)
{
    return pc_render(put_command, words);
}

const char *pc_tree_heading(const pc_profile_t *profile, const pc_tree_t *tree,
                            char heading[PC_HEADING_SIZE])
{
    const uint64_t samples = pc_profile_samples(profile, tree);
    const char *plural = samples == 1 ? "" : "s";
    const double seconds = pc_seconds(tree->period);
    if (tree->measure == PC_MEASURE_EVENTS)
        snprintf(heading, PC_HEADING_SIZE, "%" PRIu64 " sample%s of %s, one in %" PRIu64, samples,
                 plural, tree->counts, tree->period);
    else
        snprintf(heading, PC_HEADING_SIZE, "%" PRIu64 " sample%s of %s at %.5g Hz: %.2f s", samples,
                 plural, tree->counts, 1 / seconds, (double)samples * seconds);
    return heading;
}

void pc_put_tree_heading(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree)
{
    char heading[PC_HEADING_SIZE];
    putc('\n', stream);
    pc_put_plain(stream, pc_tree_heading(profile, tree, heading));
    if (tree->delay > 0)
        fprintf(stream, " (none in the run's first %g s)", pc_seconds(tree->delay));
    putc('\n', stream);
}

size_t pc_put_doubts(FILE *stream, const pc_profile_t *profile)
{
    size_t count = 0;
    for (; count < profile->doubt_count && count < PC_MOST_DOUBT_ROWS; count++) {
        fputs("Warning: ", stream);
        pc_put_plain(stream, profile->doubts[count]);
        putc('\n', stream);
    }
    if (count == profile->doubt_count)
        return count;
    fprintf(stream, "Warning: and %zu more, which the metadata has\n",
            profile->doubt_count - count);
    return count + 1;
}

const char *pc_thread_name(const pc_cell_t *thread, char name[PC_THREAD_NAME_SIZE])
{
    memcpy(name, thread->thread.name, PC_THREAD_NAME_SIZE);
    name[PC_THREAD_NAME_SIZE - 1] = '\0';
    return name;
}

double pc_shown_unit(const char **unit)
{
    static const struct {
        const char *name;
        double bytes;
    } units[] = {
        [PROFCORE_MEMORY_UNITS_B] = {"B", 1},
        [PROFCORE_MEMORY_UNITS_KB] = {"KB", 1e3},
        [PROFCORE_MEMORY_UNITS_MB] = {"MB", 1e6},
        [PROFCORE_MEMORY_UNITS_GB] = {"GB", 1e9},
        [PROFCORE_MEMORY_UNITS_TB] = {"TB", 1e12},
        [PROFCORE_MEMORY_UNITS_PB] = {"PB", 1e15},
        [PROFCORE_MEMORY_UNITS_KIB] = {"KiB", 0x1p10},
        [PROFCORE_MEMORY_UNITS_MIB] = {"MiB", 0x1p20},
        [PROFCORE_MEMORY_UNITS_GIB] = {"GiB", 0x1p30},
        [PROFCORE_MEMORY_UNITS_TIB] = {"TiB", 0x1p40},
        [PROFCORE_MEMORY_UNITS_PIB] = {"PiB", 0x1p50},
    };
    if (strcmp(*unit, "B") != 0)
        return 1;
    const profcore_memory_units_t chosen = profcore_get_memory_units();
    *unit = units[chosen].name;
    return units[chosen].bytes;
}
