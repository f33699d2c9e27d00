#include "lists.h"

#include "base/array.h"
#include "base/text.h"
#include "common/text.h"
#include "profcore_settings.h"
#include "registry/words.h"
#include "session/log.h"

#define SEPARATORS ", "

/* A word, and a switch that it stands for. A word may have several rows, and so may a switch. */
typedef struct item {
    const char *word;
    const char *setting;
} item_t;

typedef struct list {
    const item_t *items; /* ends with a zeroed entry */
    bool has_all;        /* whether "all" stands for every word */
    const char *lack;    /* what is said of a word whose switch is passthrough */
} list_t;

/* Bit N stands for items[N]. */
typedef uint32_t picks_t;

static const list_t backends = {
    .items = (const item_t[]){{"amd-smi", "use_amd_smi"},
                              {"amd-smi", "use_rocm_smi"},
                              {"rocm-smi", "use_amd_smi"},
                              {"rocm-smi", "use_rocm_smi"},
                              {"kokkosp", "use_kokkosp"},
                              {"mpip", "use_mpip"},
                              {"ompt", "use_ompt"},
                              {"rcclp", "use_rcclp"},
                              {"rocm", "use_rocm"},
                              {"rocprofiler", "use_rocprofiler"},
                              {"roctracer", "use_roctracer"},
                              {"roctx", "use_roctx"},
                              {"mutex-locks", "trace_thread_locks"},
                              {"rw-locks", "trace_thread_rw_locks"},
                              {"spin-locks", "trace_thread_spin_locks"},
                              {0}},
    .has_all = true,
    .lack = "that backend does not exist here",
};

static const list_t output_formats = {
    .items = (const item_t[]){{"proto", "trace"},
                              {"pftrace", "trace"},
                              {"text", "text_output"},
                              {"json", "json_output"},
                              {"rocpd", "use_rocpd"},
                              {0}},
    .lack = "neither rocpd databases nor timemory's JSON files are written here",
};

static const list_t profile_formats = {
    .items =
        (const item_t[]){
            {"text", "text_output"}, {"console", "cout_output"}, {"json", "json_output"}, {0}},
    .lack = "timemory's JSON files are not written here",
};

static bool is_spelt(profcore_word_t word, const char *name)
{
    return stg_is_spelt(word.start, word.length, name);
}

static bool has_effect(const item_t *item)
{
    const settings_registry_t *registry = profcore_settings();
    return !settings_in_category(registry, settings_find(registry, item->setting), "passthrough");
}

/* The items that a word names. None if any part of it, between commas, is unknown. */
static picks_t picks_of(const list_t *list, const char *text)
{
    picks_t picks = 0;
    profcore_word_t rest = profcore_word(text);
    for (profcore_word_t word; profcore_next_word(&rest, SEPARATORS, &word);) {
        const bool is_all = list->has_all && is_spelt(word, "all");
        picks_t named = 0;
        for (size_t i = 0; list->items[i].word; i++) {
            if (is_all ? has_effect(&list->items[i]) : is_spelt(word, list->items[i].word))
                named |= 1U << i;
        }
        if (!named)
            return 0;
        picks |= named;
    }
    return picks;
}

static bool put_words(FILE *stream, const void *data)
{
    const list_t *list = data;
    fputs(list->has_all ? "all, " : "", stream);
    for (const item_t *item = list->items; item->word; item++) {
        if (item == list->items || strcmp(item->word, item[-1].word) != 0)
            fprintf(stream, "%s%s", item == list->items ? "" : ", ", item->word);
    }
    return true;
}

/* The items that the option's words name. None, with a message, if one is unknown. */
static picks_t read_picks(const launcher_t *launcher, const launcher_use_t *use, const list_t *list)
{
    picks_t picks = 0;
    for (int i = 0; i < use->count; i++) {
        const picks_t named = picks_of(list, use->words[i]);
        if (!named) {
            char *known = pc_render(put_words, list);
            launcher_usage_error(launcher, "%s takes %s, not \"%s\"", use->name, known ? known : "",
                                 use->words[i]);
            free(known);
            return 0;
        }
        picks |= named;
    }
    return picks;
}

/* Sets the switches that have an effect, and returns the picks that have none. */
static picks_t set_picked(launcher_t *launcher, const list_t *list, picks_t picks,
                          const char *value)
{
    for (size_t i = 0; list->items[i].word; i++) {
        if (picks & 1U << i && has_effect(&list->items[i])) {
            launcher_set(launcher, list->items[i].setting, value);
            picks &= ~(1U << i);
        }
    }
    return picks;
}

/* A word that can't be honoured is a warning, unless none of the words can. */
static bool turn_on(launcher_t *launcher, const launcher_use_t *use, const list_t *list)
{
    const picks_t picks = read_picks(launcher, use, list);
    const picks_t idle = set_picked(launcher, list, picks, "true");
    for (size_t i = 0; list->items[i].word; i++) {
        if (!(idle & 1U << i))
            continue;
        if (idle == picks)
            return launcher_usage_error(launcher, "%s %s is not supported: %s", use->name,
                                        list->items[i].word, list->lack);
        pc_warning("%s %s has no effect: %s", use->name, list->items[i].word, list->lack);
    }
    return picks != 0;
}

static bool turn_on_alone(launcher_t *launcher, const launcher_use_t *use, const list_t *list)
{
    set_picked(launcher, list, UINT32_MAX, "false");
    return turn_on(launcher, use, list);
}

bool is_backend(const char *word, int index)
{
    (void)index;
    return picks_of(&backends, word) != 0;
}

bool include_backends(launcher_t *launcher, const launcher_use_t *use)
{
    return turn_on(launcher, use, &backends);
}

bool exclude_backends(launcher_t *launcher, const launcher_use_t *use)
{
    const picks_t picks = read_picks(launcher, use, &backends);
    set_picked(launcher, &backends, picks, "false");
    return picks != 0;
}

bool is_output_format(const char *word, int index)
{
    (void)index;
    return picks_of(&output_formats, word) != 0;
}

bool choose_output_formats(launcher_t *launcher, const launcher_use_t *use)
{
    return turn_on_alone(launcher, use, &output_formats);
}

bool is_profile_format(const char *word, int index)
{
    (void)index;
    return picks_of(&profile_formats, word) != 0;
}

bool choose_profile_formats(launcher_t *launcher, const launcher_use_t *use)
{
    launcher_set(launcher, "profile", "true");
    return turn_on_alone(launcher, use, &profile_formats);
}

/* The setting judges the names; only the option has these other spellings. */
static bool put_gpu_metrics(FILE *stream, const void *text)
{
    static const settings_pair_t synonyms[] = {{"temperature", "temp"},
                                               {"usage", "busy"},
                                               {"utilization", "busy"},
                                               {"memory", "mem_usage"}};
    profcore_word_t rest = profcore_word(text);
    const char *separator = "";
    for (profcore_word_t word; profcore_next_word(&rest, SEPARATORS, &word); separator = ",") {
        for (size_t i = 0; i < PC_COUNT(synonyms); i++) {
            if (is_spelt(word, synonyms[i].key))
                word = profcore_word(synonyms[i].text);
        }
        fprintf(stream, "%s%.*s", separator, (int)word.length, word.start);
    }
    return true;
}

bool choose_gpu_metrics(launcher_t *launcher, const launcher_use_t *use)
{
    if (use->count == 0 || !*use->words[0])
        return true;
    char *metrics = pc_render(put_gpu_metrics, use->words[0]);
    if (!metrics)
        return launcher_usage_error(launcher, "%s: out of memory", use->name);
    launcher_set(launcher, "amd_smi_metrics", metrics);
    free(metrics);
    return true;
}
