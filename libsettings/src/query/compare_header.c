/* Compares the [schema] and [retired] sections. */
#include "query/compare.h"

#include "common/text.h"
#include "sources/dialect.h"
#include "types/command_line.h"

#include <string.h>

#define SUBJECT "[schema]"

static void find_lost_words(stg_comparison_t *comparison, const char *key, stg_span_t old,
                            stg_span_t new)
{
    for (size_t i = 0; i < old.count; i++)
        if (!stg_has_word(comparison->new, new, stg_word(comparison->old, old, i)))
            stg_add_finding(comparison, STG_BREAKS, SUBJECT, "%s no longer has \"%s\"", key,
                            stg_word(comparison->old, old, i));
}

static void compare_paths(stg_comparison_t *comparison, const char *key, stg_span_t old,
                          stg_span_t new)
{
    find_lost_words(comparison, key, old, new);
    for (size_t i = 0; i < new.count; i++)
        if (!stg_has_word(comparison->old, old, stg_word(comparison->new, new, i)))
            stg_add_finding(comparison, STG_CHANGES, SUBJECT, "%s now has \"%s\"", key,
                            stg_word(comparison->new, new, i));
}

static void compare_text(stg_comparison_t *comparison, stg_effect_t effect, const char *key,
                         stg_text_offset_t old, stg_text_offset_t new)
{
    const char *const was = stg_text(comparison->old, old);
    const char *const is = stg_text(comparison->new, new);
    if (strcmp(was, is) != 0)
        stg_add_finding(comparison, effect, SUBJECT, "%s is now \"%s\"; it was \"%s\"", key, is,
                        was);
}

static void compare_prefix(stg_comparison_t *comparison, const char *prefix)
{
    const stg_table_t *const new = comparison->new;
    if (strcmp(prefix, stg_text(new, new->header.env_prefix)) == 0)
        return;
    if (!stg_has_word(new, new->header.old_env_prefixes, prefix))
        stg_add_finding(comparison, STG_BREAKS, SUBJECT, "the prefix \"%s\" is gone", prefix);
    else if (!stg_has_word(comparison->old, comparison->old->header.old_env_prefixes, prefix))
        stg_add_finding(comparison, STG_CHANGES, SUBJECT, "the prefix \"%s\" is now deprecated",
                        prefix);
}

/* A pattern such as X_* is covered by any pattern that it matches as a key. */
static void find_names_now_refused(stg_comparison_t *comparison)
{
    const stg_table_t *const old = comparison->old;
    const stg_table_t *const new = comparison->new;
    for (size_t i = 0; i < old->header.ignored.count; i++) {
        const char *const key = stg_word(old, old->header.ignored, i);
        if (stg_match_key(new, key, strlen(key)).name && !stg_match_key(old, key, strlen(key)).name)
            stg_add_finding(comparison, STG_CHANGES, key,
                            "it was ignored, and is now a known name");
        else if (!stg_is_ignored(new, key, strlen(key)))
            stg_add_finding(comparison, STG_BREAKS, key, "it is no longer ignored");
    }
    for (size_t i = 0; i < old->header.retired.count; i += 2) {
        const char *const key = stg_word(old, old->header.retired, i);
        const stg_name_record_t *const name = stg_find_name(new, key, strlen(key));
        if (stg_name_id(name) >= 0)
            stg_add_finding(comparison, STG_BREAKS, key, "it was retired, and now sets %s",
                            stg_name(stg_setting(new, stg_name_id(name))));
        else if (!name && !stg_is_ignored(new, key, strlen(key)))
            stg_add_finding(comparison, STG_BREAKS, key, "it was retired, and is now unknown");
    }
}

static void break_if(stg_comparison_t *comparison, bool is_so, const char *text)
{
    if (is_so)
        stg_add_finding(comparison, STG_BREAKS, SUBJECT, "%s", text);
}

static void compare_files(stg_comparison_t *comparison)
{
    const stg_header_t *const old = &comparison->old->header;
    const stg_header_t *const new = &comparison->new->header;
    break_if(comparison, new->unknown_keys < old->unknown_keys, "unknown_keys is stricter");
    /* To drop needs_main_section only lets more files load. */
    const stg_syntax_t harmless = old->syntax & STG_SYNTAX_NEEDS_MAIN_SECTION;
    break_if(comparison, (new->syntax | harmless) != old->syntax,
             "the syntax of files has changed");
    const char *const name = stg_text(comparison->old, old->name);
    if (!stg_is_same_name(name, stg_text(comparison->new, new->name)) &&
        !stg_is_main_section(comparison->new, name))
        stg_add_finding(comparison, STG_BREAKS, SUBJECT,
                        "the section [%s] no longer holds every setting, since name has changed",
                        name);
    break_if(comparison, old->translate_json && !new->translate_json, "translate_json is gone");
    find_lost_words(comparison, "json_roots", old->json_roots, new->json_roots);
    find_lost_words(comparison, "include_keys", old->include_keys, new->include_keys);
    find_lost_words(comparison, "main_sections", old->main_sections, new->main_sections);
    compare_paths(comparison, "system_files", old->system_files, new->system_files);
    compare_paths(comparison, "config_files", old->config_files, new->config_files);
    compare_paths(comparison, "value_folders", old->value_folders, new->value_folders);
    compare_paths(comparison, "policy_files", old->policy_files, new->policy_files);
    compare_text(comparison, old->standard_files ? STG_BREAKS : STG_CHANGES, "standard_files",
                 old->standard_files, new->standard_files);
}

static void compare_options(stg_comparison_t *comparison)
{
    const stg_header_t *const old = &comparison->old->header;
    const stg_header_t *const new = &comparison->new->header;
    compare_text(comparison, STG_BREAKS, "option_prefix", old->option_prefix, new->option_prefix);
    break_if(comparison, old->keeps_unknown_options && !new->keeps_unknown_options,
             "an unknown option is now an error");
    break_if(comparison, old->is_like_getopt != new->is_like_getopt, "like_getopt has changed");
    break_if(comparison, old->options_first != new->options_first, "options_first has changed");
    break_if(comparison, old->program_version && !new->program_version, "--version is gone");
}

static bool is_read_by_both(stg_comparison_t *comparison, settings_layer_t layer, const char *loss)
{
    const bool was_read = stg_reads_layer(comparison->old, layer);
    const bool is_read = stg_reads_layer(comparison->new, layer);
    break_if(comparison, was_read && !is_read, loss);
    return was_read && is_read;
}

void stg_compare_header(stg_comparison_t *comparison)
{
    const stg_table_t *const old = comparison->old;
    const bool has_files =
        is_read_by_both(comparison, SETTINGS_LAYER_FILE, "files are no longer read");
    if (is_read_by_both(comparison, SETTINGS_LAYER_ENV, "variables are no longer read") ||
        has_files) {
        compare_prefix(comparison, stg_text(old, old->header.env_prefix));
        for (size_t i = 0; i < old->header.old_env_prefixes.count; i++)
            compare_prefix(comparison, stg_word(old, old->header.old_env_prefixes, i));
    }
    if (has_files)
        compare_files(comparison);
    if (is_read_by_both(comparison, SETTINGS_LAYER_ARGV, "options are no longer read"))
        compare_options(comparison);
    find_names_now_refused(comparison);
    const char *const validate =
        stg_function_name(comparison->new, comparison->new->header.validate);
    if (*validate && strcmp(validate, stg_function_name(old, old->header.validate)) != 0)
        stg_add_finding(comparison, STG_BREAKS, SUBJECT,
                        "each configuration is now validated by %s", validate);
}
