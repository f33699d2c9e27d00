/* What the plans for a text file do to its lines. */
#ifndef STG_TEXT_LINES_H
#define STG_TEXT_LINES_H

#include "edit/editor.h"

void stg_remove_line(stg_editor_t *editor, const stg_mention_t *mention);
/* The lines have their ends. The last line of the file may lack its own. */
void stg_insert_lines(stg_editor_t *editor, uint32_t offset, const char *lines);
void stg_replace_value(stg_editor_t *editor, const stg_mention_t *key, const stg_target_t *wanted);
/* Returns the lines that set the target under that key, indented as the example is. */
const char *stg_spell_lines(stg_editor_t *editor, const char *key, const stg_target_t *target,
                            const stg_mention_t *example);
/* Returns the lines that set the target in the scope, or NULL if none can. */
const char *stg_lines_in(stg_editor_t *editor, const stg_mention_t *scope,
                         const stg_target_t *target);
bool stg_insert_in(stg_editor_t *editor, const stg_mention_t *scope, uint32_t offset,
                   const stg_target_t *target);
/* Returns whether the file has `export` lines, and the value a backtick that no quotes of ours
 * would keep a shell from running. */
bool stg_would_run_in_shell(const stg_editor_t *editor, const stg_target_t *target);

#endif
