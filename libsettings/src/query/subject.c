/* The setting that --get or --explain names, or the group that --list-instances does. */
#include "query/query.h"

#include "common/text.h"
#include "sources/unknown.h"

#include <string.h>

static const char *subject_name(const stg_query_t *query)
{
    return query->request.last[query->request.action];
}

/* Finds the member that a variable names. The instance is as the variable spells it. */
static stg_path_t find_variable(const stg_table_t *table, const char *name)
{
    const size_t prefix = stg_prefix_length(table, name, strlen(name));
    stg_variable_parts_t parts;
    if (!stg_split_variable(name + prefix, strlen(name + prefix), &parts))
        return (stg_path_t){0};
    const stg_name_record_t *const member = stg_find_variable_member(table, &parts);
    return member ? (stg_path_t){.match.name = member, .instance = parts.instance}
                  : (stg_path_t){0};
}

/* Returns the one instance that a variable spells so, or NULL. */
static const stg_node_t *find_spelt(stg_writer_t *writer, const stg_group_t *group,
                                    stg_slice_t spelling)
{
    const stg_nodes_t instances = stg_instances(writer->snapshot, group);
    const stg_node_t *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < instances.count; i++) {
        stg_put_in_variable(&writer->scratch,
                            stg_instance_of((stg_setting_t){.node = instances.items[i]}));
        if (stg_is_spelt(spelling.text, spelling.length, stg_take_scratch(writer))) {
            found = instances.items[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static bool check_group(stg_query_t *query, const char *name)
{
    const stg_table_t *const table = query->writer.table;
    const stg_group_t *const near = stg_nearest_group(table, name, strlen(name));
    return stg_find_group(table, name, strlen(name)) ||
           stg_query_report_unknown(query, "group", name,
                                    near ? stg_name(stg_group_setting(table, near)) : NULL,
                                    "--list-settings");
}

static bool report_unknown_setting(stg_query_t *query, const char *name)
{
    stg_writer_t *const writer = &query->writer;
    const stg_near_key_t near = stg_find_near_key(writer->table, NULL, "", name, strlen(name));
    if (near.id >= 0)
        stg_put_path(&writer->scratch, stg_setting(writer->table, near.id), near.instance,
                     STG_KEY_NAME);
    return stg_query_report_unknown(
        query, "setting", name, near.id >= 0 ? stg_take_scratch(writer) : NULL, "--list-settings");
}

bool stg_check_subject(stg_query_t *query)
{
    const stg_table_t *const table = query->writer.table;
    const char *const name = subject_name(query);
    if (query->request.action == STG_FLAG_LIST_INSTANCES)
        return check_group(query, name);
    const stg_path_t path = stg_find_path(table, name, strlen(name));
    const settings_id_t id = stg_name_id(path.match.name);
    if (path.match.name && id < 0)
        return stg_query_report(query, STG_EXIT_USAGE, "\"%s\" is retired: %s", name,
                                stg_retirement(table, path.match.name));
    if (stg_find_group(table, name, strlen(name)) ||
        (id >= 0 && stg_is_group(stg_setting(table, id))))
        return stg_query_report(
            query, STG_EXIT_USAGE,
            "\"%s\" is no setting; name a member, as GROUP.NAME.MEMBER, or use --list-instances",
            name);
    return id >= 0 || find_variable(table, name).match.name || report_unknown_setting(query, name);
}

bool stg_find_subject(stg_query_t *query, settings_id_t *id)
{
    const settings_snapshot_t *const snapshot = query->writer.snapshot;
    const char *const name = subject_name(query);
    const stg_path_t named = stg_find_path(snapshot->table, name, strlen(name));
    const stg_path_t path = named.match.name ? named : find_variable(snapshot->table, name);
    *id = path.match.name ? stg_name_id(path.match.name) : settings_find(query->registry, name);
    query->entry = path.entry;
    if (!path.instance.text)
        return true;
    const stg_group_t *const group = stg_group_of(stg_setting(snapshot->table, *id));
    const stg_node_t *const instance = named.match.name
                                           ? stg_find_instance(snapshot, group, path.instance)
                                           : find_spelt(&query->writer, group, path.instance);
    const char *const group_name = stg_name(stg_group_setting(snapshot->table, group));
    *id = stg_id_in(instance, *id);
    return instance ||
           stg_query_report(query, STG_EXIT_FAILED,
                            "there is no %s \"%s\"; --list-instances %s lists them", group_name,
                            stg_excerpt(path.instance.text, path.instance.length).text, group_name);
}
