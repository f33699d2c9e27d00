/* Describes a schema's declarations in words, for any markup. Nothing here depends on a load. */
#ifndef STG_DESCRIBE_H
#define STG_DESCRIBE_H

#include "writers/writer.h"

/* Adds the words as code, with commas between them. */
void stg_put_codes(stg_writer_t *writer, stg_span_t words);
/* Adds the value as code, or "(empty)". */
void stg_put_value(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *value);
/* Returns false for a setting that is required or that inherits, whose default is never used. */
bool stg_has_default(stg_setting_t setting);
/* Adds the schema's default, and says so if the program computes one. */
void stg_put_default(stg_writer_t *writer, stg_setting_t setting);
/* Adds `lead` and text such as "from 1 to 8" if the setting has limits, and returns whether it has.
 */
bool stg_put_limits(stg_writer_t *writer, stg_setting_t setting, const char *lead);
/* Adds what the setting accepts, such as "an integer, from 1 to 8". */
void stg_put_accepted(stg_writer_t *writer, stg_setting_t setting);
/* Adds the setting's fallback, such as "rate, if this is <= 0". */
void stg_put_fallback(stg_writer_t *writer, stg_setting_t setting);
/* Adds the rule's condition, such as "mode == fast and checks is off". */
void stg_put_condition(stg_writer_t *writer, const stg_rule_t *rule);

/* Adds what a rule or a flag sets, such as "mode = fast, checks = false". */
void stg_put_assignments(stg_writer_t *writer, stg_span_t assignments);

/* Adds a space and a sentence on how many instances there must and may be, if that is limited. */
void stg_put_instance_count(stg_writer_t *writer, const stg_group_t *group);
/* Adds a paragraph with no final newline: the group's help, how a config file opens an instance,
 * and how many there may be. */
void stg_put_group(stg_writer_t *writer, const stg_group_t *group);

/* These add a list of facts, each started by the markup's label. Without `in_full`, the facts that
 * a man page's heading already gives are left out. */
void stg_put_facts(stg_writer_t *writer, stg_setting_t setting, bool in_full);
void stg_put_rule_facts(stg_writer_t *writer, const stg_rule_t *rule);

/* Returns the first rule that concerns a chosen setting. If there is one, it adds the heading and a
 * paragraph about rules. */
const stg_rule_t *stg_start_rules(stg_writer_t *writer, const char *heading);

/* Each of these adds a paragraph with no final newline: the first on which source beats which, the
 * second on which files are read. The first adds nothing, and returns false, if options are the
 * only source. The second is for a schema that reads files. */
bool stg_put_precedence(stg_writer_t *writer);
void stg_put_files(stg_writer_t *writer);
/* Returns whether the setting is a secret that VARIABLE_FILE may give. */
bool stg_has_file_variable(stg_writer_t *writer, stg_setting_t setting);

#endif
