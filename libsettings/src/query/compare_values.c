/* Loads one configuration under two schemas, and finds the values that differ. */
#include "query/compare.h"

#include "edit/leaves.h"
#include "registry/registry.h"
#include "types/map.h"

#include <string.h>

typedef struct value_walk {
    stg_comparison_t *comparison;
    stg_map_t new_leaves;         /* by path */
    settings_id_t changed_secret; /* the last that was reported; a map has a leaf for each entry */
} value_walk_t;

/* The old schema's warnings are no news, and either schema's errors are. */
static void print_error(const settings_diagnostic_t *diagnostic, void *data)
{
    if (diagnostic->severity == SETTINGS_SEVERITY_ERROR)
        settings_print_diagnostic(diagnostic, data);
}

static void print_error_without_text(const settings_diagnostic_t *diagnostic, void *data)
{
    settings_diagnostic_t shown = *diagnostic;
    if (diagnostic->code != SETTINGS_CODE_MEMORY)
        shown.text =
            "the text is not shown, since a setting is a secret in only one of the schemas";
    print_error(&shown, data);
}

/* A load withholds only the secrets of its own schema, so it may quote those of the other. */
static bool have_secrets_changed(const stg_comparison_t *comparison)
{
    for (settings_id_t id = 0; stg_is_declared(comparison->old, id); id++) {
        const stg_setting_t old = stg_setting(comparison->old, id);
        const stg_setting_t new = stg_successor(comparison, old);
        if (stg_is_secret(old) != (new.record &&stg_is_secret(new)))
            return true;
    }
    return false;
}

/* A load takes the words that it knows out of the command line, so each gets its own. */
static settings_status_t load(stg_query_t *query, settings_registry_t *registry)
{
    int argc;
    char **const argv = stg_query_arguments(query, &argc);
    return argv ? settings_load(registry, &argc, argv) : SETTINGS_ERROR_MEMORY;
}

static void keep_leaf(const stg_leaf_t *leaf, void *data)
{
    value_walk_t *const walk = data;
    stg_writer_t *const writer = walk->comparison->writer;
    const char *const path = stg_format(writer, "%s", leaf->path);
    const stg_leaf_t *const copy = stg_arena_copy(&writer->arena, leaf, sizeof *leaf);
    if (copy)
        stg_map_put(&walk->new_leaves, &writer->arena, path, strlen(path), copy);
}

static const stg_leaf_t *find_new_leaf(value_walk_t *walk, const stg_leaf_t *old)
{
    stg_writer_t *const writer = walk->comparison->writer;
    const stg_setting_t new = stg_successor(walk->comparison, old->setting);
    if (!new.record)
        return NULL;
    stg_put_path(&writer->scratch, new, stg_instance_of(old->setting), STG_KEY_NAME);
    if (old->entry)
        stg_buffer_printf(&writer->scratch, "[%s]", old->entry);
    const char *const path = stg_take_scratch(writer);
    return stg_map_get(&walk->new_leaves, path, strlen(path));
}

/* A schema that is read from a file has no functions, so what it would compute is not known. */
static bool is_unknown(const stg_leaf_t *leaf)
{
    return leaf->setting.record->computed &&
           (!leaf->origin || leaf->origin->layer == SETTINGS_LAYER_COMPUTED);
}

/* The keys of a secret map are not shown, so the map is named once for all of its entries. */
static void report_secret(value_walk_t *walk, stg_setting_t old, bool has_successor)
{
    stg_writer_t *const writer = walk->comparison->writer;
    if (walk->changed_secret == stg_id(old))
        return;
    walk->changed_secret = stg_id(old);
    stg_put_path(&writer->scratch, old, stg_instance_of(old), STG_KEY_NAME);
    stg_add_finding(walk->comparison, STG_CHANGES_VALUE, stg_take_scratch(writer), "%s",
                    has_successor ? "its value has changed" : "it has no value any more");
}

static void compare_leaf(const stg_leaf_t *old, void *data)
{
    value_walk_t *const walk = data;
    stg_comparison_t *const comparison = walk->comparison;
    stg_writer_t *const writer = comparison->writer;
    const stg_leaf_t *const new = stg_is_group(old->setting) ? NULL : find_new_leaf(walk, old);
    if (stg_is_group(old->setting) || is_unknown(old) || (!new && !old->origin && !old->entry) ||
        (new && (is_unknown(new) ||
                 stg_means_the_same(comparison, old->type, &old->value, new->type, &new->value))))
        return;
    const stg_setting_t successor = stg_successor(comparison, old->setting);
    if (stg_is_secret(old->setting) || (successor.record && stg_is_secret(successor))) {
        report_secret(walk, old->setting, successor.record != NULL);
        return;
    }
    const char *const path = stg_format(writer, "%s", old->path);
    if (!new)
        stg_add_finding(comparison, STG_CHANGES_VALUE, path, "it has no value any more");
    else
        stg_add_finding(comparison, STG_CHANGES_VALUE, path, "it is now %s; it was %s",
                        stg_shown_text(writer, new->type, &new->value),
                        stg_shown_text(writer, old->type, &old->value));
}

bool stg_compare_values(stg_comparison_t *comparison, settings_registry_t *old)
{
    stg_query_t *const query = comparison->query;
    const char *const root = query->request.last[STG_FLAG_ROOT];
    const bool withholds = have_secrets_changed(comparison);
    settings_on_diagnostic(old, withholds ? print_error_without_text : print_error, query->err);
    if (withholds)
        settings_on_diagnostic(query->registry, print_error_without_text, query->err);
    settings_answer_on(old, query->out);
    old->lacks_operands = query->registry->lacks_operands;
    settings_status_t status = root ? settings_use_root(old, root) : SETTINGS_OK;
    status = status == SETTINGS_OK ? load(query, old) : status;
    if (status != SETTINGS_OK)
        return status == SETTINGS_ERROR_MEMORY
                   ? stg_query_check(query, status)
                   : stg_query_report(query, STG_EXIT_FAILED,
                                      "the configuration does not load under the old schema");
    stg_hand_over_pipes(&old->pipes, &query->registry->pipes);
    status = load(query, query->registry);
    if (status == SETTINGS_ERROR_MEMORY)
        return stg_query_check(query, status);
    if (status != SETTINGS_OK) {
        stg_add_finding(comparison, STG_BREAKS, "this configuration", "it no longer loads");
        return true;
    }
    value_walk_t walk = {.comparison = comparison, .changed_secret = SETTINGS_NO_ID};
    return (stg_visit_leaves(settings_current(query->registry), true, keep_leaf, &walk) &&
            stg_visit_leaves(settings_current(old), true, compare_leaf, &walk)) ||
           stg_query_check(query, SETTINGS_ERROR_MEMORY);
}
