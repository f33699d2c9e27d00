/* A schema's declarations in words, for any markup. Nothing here depends on a load. */
#ifndef STG_DESCRIBE_H
#define STG_DESCRIBE_H

#include "writers/writer.h"

/* The value as code, or "(empty)". */
void stg_put_value(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *value);
/* The schema's default, and whether the program computes one. */
void stg_put_default(stg_writer_t *writer, stg_setting_t setting);
/* `lead` and "from 1 to 8", if it has a limit to tell of; returns whether it had. */
bool stg_put_limits(stg_writer_t *writer, stg_setting_t setting, const char *lead);
/* "an integer, from 1 to 8" */
void stg_put_accepted(stg_writer_t *writer, stg_setting_t setting);
/* "rate, if this is <= 0" */
void stg_put_fallback(stg_writer_t *writer, stg_setting_t setting);
/* "mode == fast and checks is off" */
void stg_put_condition(stg_writer_t *writer, const stg_rule_t *rule);

/* These add items, each started by the markup's label, and end the last one's line. Unless
 * `in_full`, a setting's leave out what its heading in a man page says. */
void stg_put_facts(stg_writer_t *writer, stg_setting_t setting, bool in_full);
void stg_put_rule_facts(stg_writer_t *writer, const stg_rule_t *rule);

/* The first rule after this one, which may be NULL, that concerns a chosen setting; or NULL. */
const stg_rule_t *stg_next_rule(const stg_writer_t *writer, const stg_rule_t *rule);
/* Returns the first such rule; if there is one, adds the heading and a paragraph about rules. */
const stg_rule_t *stg_start_rules(stg_writer_t *writer, const char *heading);
bool stg_rule_deactivates(const stg_rule_t *rule, stg_setting_t setting);

/* Paragraphs without their line's end: which source beats which; which files are read. */
void stg_put_precedence(stg_writer_t *writer);
void stg_put_files(stg_writer_t *writer);

#endif
