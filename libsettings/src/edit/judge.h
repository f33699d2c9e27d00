/* Judges an edited text among all the layers, as the program's next load would meet it. */
#ifndef STG_JUDGE_H
#define STG_JUDGE_H

#include "edit/editor.h"
#include "registry/registry.h"

/* Returns whether the present text would load, and warns of each target whose change would have no
 * effect. The caller holds the registry's lock. */
bool stg_judge(stg_editor_t *editor, settings_registry_t *registry, const stg_target_t *targets,
               size_t count);

#endif
