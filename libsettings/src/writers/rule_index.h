/* Which rules concern which settings. A rule concerns those that it tests, assigns or makes
 * inactive. The index is built at its first use, so the writer's settings must be chosen by then.
 */
#ifndef STG_RULE_INDEX_H
#define STG_RULE_INDEX_H

#include "writers/writer.h"

typedef struct stg_rule_list {
    const uint32_t *numbers; /* indexes into the table's rules, rising */
    size_t count;
    bool is_cut; /* further rules make the setting inactive */
} stg_rule_list_t;

/* Returns the rules that concern the setting. Of the rules that turn off one of its categories,
 * only the first few are listed, or a listing would grow with rules times settings. */
stg_rule_list_t stg_rules_of(stg_writer_t *writer, stg_setting_t setting);
/* Returns the first rule after `rule` that concerns a chosen setting, or NULL. With a NULL `rule`,
 * the search starts at the first rule. */
const stg_rule_t *stg_next_rule(stg_writer_t *writer, const stg_rule_t *rule);
/* Returns the rule of that name, or NULL. */
const stg_rule_t *stg_rule_named(stg_writer_t *writer, const char *name);

#endif
