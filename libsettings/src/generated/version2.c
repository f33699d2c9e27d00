/* Reads the table that settings-gen writes today. */
#include "generated/binding.h"

#include <string.h>

typedef struct reader {
    stg_table_t *table;
    const settings_table2_t *generated;
    bool is_too_new;
} reader_t;

/* Returns the part's records, each of `size` bytes. They are used where they lie, unless an earlier
 * release wrote shorter ones: those are copied and filled up with zeros. */
static const void *read_part(reader_t *reader, stg_part_t kind, size_t size, uint32_t *count)
{
    const settings_table2_part_t part = kind < reader->generated->part_count
                                            ? reader->generated->parts[kind]
                                            : (settings_table2_part_t){0};
    const size_t written_size = part.record_words * sizeof *part.words;
    *count = part.record_count;
    reader->is_too_new |= written_size > size;
    if (written_size >= size || !part.record_count)
        return part.words;
    char *const records = stg_arena_zeroed(&reader->table->arena, part.record_count, size);
    for (size_t i = 0; records && i < part.record_count; i++)
        memcpy(records + i * size, part.words + i * part.record_words, written_size);
    return records;
}

static bool read_table(stg_table_t *table, const void *source)
{
    const settings_table2_t *const generated = source;
    if (generated->version != 2 || generated->release > PROJECT_RELEASE ||
        generated->part_count > STG_PART_COUNT)
        return false;
    reader_t reader = {.table = table, .generated = generated};
    uint32_t header_count;
    const void *const header =
        read_part(&reader, STG_PART_HEADER, sizeof table->header, &header_count);
    if (header)
        memcpy(&table->header, header, sizeof table->header);
    table->words = read_part(&reader, STG_PART_WORDS, sizeof *table->words, &table->word_count);
    table->settings =
        read_part(&reader, STG_PART_SETTINGS, sizeof *table->settings, &table->record_count);
    table->declaration_count = table->record_count - table->header.item_records;
    table->setting_count = table->declaration_count - table->header.member_records;
    table->groups = read_part(&reader, STG_PART_GROUPS, sizeof *table->groups, &table->group_count);
    table->flags = read_part(&reader, STG_PART_FLAGS, sizeof *table->flags, &table->flag_count);
    table->names = read_part(&reader, STG_PART_NAMES, sizeof *table->names, &table->name_slots);
    table->rules = read_part(&reader, STG_PART_RULES, sizeof *table->rules, &table->rule_count);
    table->clauses =
        read_part(&reader, STG_PART_CLAUSES, sizeof *table->clauses, &table->clause_count);
    table->functions =
        read_part(&reader, STG_PART_FUNCTIONS, sizeof *table->functions, &table->function_count);
    table->text = generated->text;
    table->constants = generated->constants;
    table->function_code = generated->functions;
    table->defaults = generated->defaults;
    table->values_size = generated->values_size;
    return !reader.is_too_new;
}

settings_status_t settings_table2_bind(settings_binding_t *binding, const settings_table2_t *table,
                                       settings_registry_t **registry)
{
    return stg_bind(binding, table, read_table, registry);
}

const void *settings_table2_values(const settings_table2_t *table,
                                   const settings_snapshot_t *snapshot)
{
    return stg_bound_values(table, snapshot);
}
