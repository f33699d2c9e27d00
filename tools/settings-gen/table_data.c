/* The table as constant C data. */
#include "generate.h"

#include <inttypes.h>
#include <string.h>

enum { WORDS_A_LINE = 12 };

/* All records of one kind. The generator does not know their members, so a new one needs no change
 * here. */
typedef struct part {
    const char *name;
    const void *records;
    size_t count;
    size_t size;
} part_t;

/* Writes the texts as the members of one struct. They then lie in a row, as their offsets require,
 * and no literal grows past the length that C allows. */
static void write_text(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    emit(generator, "static const struct {\n");
    for (size_t at = 0; at < table->text_size; at += strlen(table->text + at) + 1)
        emit(generator, "    char at_%zu[%zu];\n", at, strlen(table->text + at) + 1);
    emit(generator, "} @_table_text = {\n");
    for (size_t at = 0; at < table->text_size; at += strlen(table->text + at) + 1) {
        emit(generator, "    ");
        emit_characters(generator, table->text + at);
        emit(generator, ",\n");
    }
    emit(generator,
         "};\n_Static_assert(sizeof @_table_text >= %zu && sizeof @_table_text < %zu, "
         "\"the texts lie in a row\");\n\n",
         (size_t)table->text_size, table->text_size + sizeof(uint32_t));
}

static void write_offset(const generator_t *generator, stg_setting_t setting)
{
    const stg_group_t *const group = stg_group_of(setting);
    emit(generator, "offsetof(@_values_t, ");
    if (group)
        emit(generator, "%s_defaults_%s", stg_name(stg_group_setting(setting.table, group)),
             stg_is_group(setting) ? "" : ".");
    if (!stg_is_group(setting))
        emit_field(generator, setting);
    emit(generator, "),");
}

/* The C compiler lays out the values, so it is the one to fill in offsets and sizes. Returns false
 * for any other word. */
static bool write_layout_word(const generator_t *generator, const part_t *part, size_t record,
                              size_t offset)
{
    const stg_table_t *const table = generator->table;
    if (part->records == table->settings && offset == offsetof(stg_setting_record_t, offset) &&
        record < table->declaration_count) {
        write_offset(generator, stg_setting(table, (settings_id_t)record));
        return true;
    }
    if (part->records != table->groups)
        return false;
    const char *const group = stg_name(stg_group_setting(table, &table->groups[record]));
    if (offset == offsetof(stg_group_t, size))
        emit(generator, "sizeof(@_%s_t),", group);
    else if (offset == offsetof(stg_group_t, instances_offset))
        emit(generator, "offsetof(@_values_t, %s_instances_),", group);
    else
        return false;
    return true;
}

static void write_records(const generator_t *generator, const part_t *part)
{
    const size_t record_words = part->size / sizeof(uint32_t);
    const size_t line_words = record_words > WORDS_A_LINE / 2 ? record_words : WORDS_A_LINE;
    const uint32_t *const words = part->records;
    emit(generator, "static const uint32_t @_table_%s[] = {", part->name);
    for (size_t i = 0; i < part->count * record_words; i++) {
        emit(generator, i % line_words ? " " : "\n    ");
        if (!write_layout_word(generator, part, i / record_words, i % record_words * sizeof *words))
            emit(generator, "%" PRIu32 ",", words[i]);
    }
    emit(generator, "\n};\n\n");
}

static void write_parts(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    const part_t parts[STG_PART_COUNT] = {
        [STG_PART_HEADER] = {"header", &table->header, 1, sizeof table->header},
        [STG_PART_WORDS] = {"words", table->words, table->word_count, sizeof *table->words},
        [STG_PART_SETTINGS] = {"settings", table->settings, table->record_count,
                               sizeof *table->settings},
        [STG_PART_NAMES] = {"names", table->names, table->name_slots, sizeof *table->names},
        [STG_PART_RULES] = {"rules", table->rules, table->rule_count, sizeof *table->rules},
        [STG_PART_CLAUSES] = {"clauses", table->clauses, table->clause_count,
                              sizeof *table->clauses},
        [STG_PART_FUNCTIONS] = {"functions", table->functions, table->function_count,
                                sizeof *table->functions},
        [STG_PART_GROUPS] = {"groups", table->groups, table->group_count, sizeof *table->groups},
        [STG_PART_FLAGS] = {"flags", table->flags, table->flag_count, sizeof *table->flags},
    };
    for (const part_t *part = parts; part < parts + STG_PART_COUNT; part++)
        if (part->count)
            write_records(generator, part);
    emit(generator, "static const settings_table2_part_t @_table_parts[] = {\n");
    for (const part_t *part = parts; part < parts + STG_PART_COUNT; part++) {
        if (part->count)
            emit(generator, "    {@_table_%s, %zu, %zu},\n", part->name, part->count,
                 part->size / sizeof(uint32_t));
        else
            emit(generator, "    {NULL, 0, 0},\n");
    }
    emit(generator, "};\n\n");
}

static void write_function_code(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    emit(generator, "static settings_table2_fn *const @_table_code[] = {\n    NULL,\n");
    for (size_t i = 1; i < table->function_count; i++)
        emit(generator, "    (settings_table2_fn *)%s,\n",
             stg_text(table, table->functions[i].name));
    emit(generator, "};\n\n");
}

static void write_root(const generator_t *generator)
{
    emit(generator,
         "static const settings_table2_t @_table = {\n"
         "    .version = 2,\n"
         "    .release = %d,\n"
         "    .values_size = sizeof(@_values_t),\n"
         "    .part_count = %d,\n"
         "    .parts = @_table_parts,\n"
         "    .text = (const char *)&@_table_text,\n"
         "    .constants = @_table_constants,\n"
         "    .functions = @_table_code,\n"
         "    .defaults = &@_table_defaults,\n"
         "};\n\n",
         PROJECT_RELEASE, STG_PART_COUNT);
}

void write_table(const generator_t *generator)
{
    write_text(generator);
    write_parts(generator);
    write_function_code(generator);
    write_defaults(generator);
    write_constants(generator);
    write_root(generator);
}
