/*
 * What the parts of the editor share.
 *
 * The editor knows a file only by what the readers have noted of it (sources/mentions.h). It plans
 * a change as splices, loads the text that they give, and keeps that only if the one setting has
 * changed and no other. Otherwise it tries its next plan. So a plan may be simple and yet do no
 * harm in a file that it has not foreseen.
 */
#ifndef STG_EDITOR_H
#define STG_EDITOR_H

#include "edit/edit.h"
#include "edit/trial.h"
#include "writers/writer.h"

/* This stands for the old offset of a byte that an edit has put in. */
#define STG_NEW_BYTE UINT32_MAX

/* One state of the file's text, and what a load of it alone gives. A zeroed one is empty. */
typedef struct stg_revision {
    stg_buffer_t text;
    stg_buffer_t old_offsets; /* a uint32_t for each byte; kept only for a preview */
    stg_mentions_t mentions;
    stg_load_t load;
    const char *folder; /* for `relative = file` */
} stg_revision_t;

typedef struct stg_editor {
    const stg_edit_request_t *request;
    const stg_table_t *table;
    stg_writer_t writer; /* its arena holds the editor's texts */
    stg_lone_loader_t loader;
    const char *root; /* the registry's, or NULL */
    const char *path; /* the one to open; under a root, its links have been followed */
    stg_stand_in_t file;
    mode_t mode;                  /* of a file that exists */
    const stg_buffer_t *original; /* the file's text */
    bool had_errors;              /* that text has errors of its own */
    stg_revision_t now;
    bool is_json;
    bool starts_afresh;   /* a list whose repeats add up gets an empty line before its own */
    const char *obstacle; /* why a plan for the present target was given up, or NULL */
    stg_buffer_t splices;
    stg_report_t report; /* the editor's own messages */
    bool is_reported;    /* that report has been finished */
    stg_load_t refused;  /* the load whose errors have stopped the edit, if any */
} stg_editor_t;

/* What one pair sets or unsets. */
typedef struct stg_target {
    const stg_name_record_t *name; /* NULL for an unknown key, which can only be unset */
    stg_setting_t setting;         /* none for a retired name; for an instance, its group */
    stg_setting_t type;            /* describes the value: the setting, or a map's items */
    const char *instance, *entry;  /* NULL where there is none */
    const settings_map_t *spared;  /* if not NULL, the target is the map's entries but for these */
    const char *key;               /* as the caller has written it */
    const char *text;              /* NULL to unset */
    settings_value_t value;
} stg_target_t;

/* Adds the splices for one way to make the change. Returns false if that way is not open. */
typedef bool stg_plan_fn(stg_editor_t *editor, const stg_target_t *target);

/* ---- revision.c ---- */

static inline const char *stg_bytes(const stg_editor_t *editor)
{
    return stg_buffer_text(&editor->now.text);
}

static inline size_t stg_mentions_now(const stg_editor_t *editor)
{
    return stg_mention_count(&editor->now.mentions);
}

static inline const stg_mention_t *stg_mention_now(const stg_editor_t *editor, size_t index)
{
    return stg_mention_at(&editor->now.mentions, index);
}

static inline const stg_mention_t *stg_scope_of(const stg_editor_t *editor,
                                                const stg_mention_t *mention)
{
    return stg_mention_now(editor, mention->scope);
}

typedef struct stg_splice {
    stg_extent_t old;
    const char *text;
    size_t number; /* keeps splices at one offset in their order */
} stg_splice_t;

/* Returns a copy of some of the present text, which lasts as long as the editor. */
const char *stg_text_at(stg_editor_t *editor, uint32_t start, uint32_t end);
/* Plans to replace some of the present text. Of two splices that overlap, the later is dropped. */
void stg_splice(stg_editor_t *editor, uint32_t start, uint32_t end, const char *text);
/* Makes and loads the revision that the splices give, and forgets them. */
void stg_apply_splices(stg_editor_t *editor, stg_revision_t *next);
void stg_load_revision(stg_editor_t *editor, stg_revision_t *revision);
/* Makes `next` the present revision. */
void stg_keep_revision(stg_editor_t *editor, stg_revision_t *next);
/* Loads the text that the file had before the edit. */
void stg_load_original(stg_editor_t *editor, stg_revision_t *revision);
/* Makes the revision's errors the outcome of the edit, and moves its load to the editor. If the
 * file had errors before, those are the outcome, since their lines are the ones that it has. */
void stg_refuse_revision(stg_editor_t *editor, stg_revision_t *revision);
void stg_free_revision(stg_revision_t *revision);
size_t stg_error_count(const stg_revision_t *revision);
bool stg_editor_has_memory(const stg_editor_t *editor);
void stg_clear_edit_report(stg_editor_t *editor);
void stg_report_edit(stg_editor_t *editor, stg_severity_t severity, settings_code_t code,
                     const char *format, ...) SETTINGS_PRINTF(4, 5);

/* ---- target.c ---- */

/* Looks up the pair's key and parses its text. Returns SETTINGS_OK, or reports why not. */
settings_status_t stg_find_target(stg_editor_t *editor, settings_pair_t pair, stg_target_t *target);
/* Returns SETTINGS_OK if the file has the unknown key that the target unsets, or reports the key.
 */
settings_status_t stg_find_unknown_key(stg_editor_t *editor, const stg_target_t *target);
/* Returns the target for the same setting as the mention's, which has no text. */
stg_target_t stg_target_of(const stg_editor_t *editor, const stg_mention_t *mention);
/* Returns the target with a text that means the same under the key, which may be an old name that
 * gives bare numbers another unit. */
stg_target_t stg_target_under(stg_editor_t *editor, const stg_mention_t *key,
                              const stg_target_t *target);
/* Returns the number and the unit, with a space between them unless the number is plain digits. */
const char *stg_with_unit(stg_editor_t *editor, const char *number, const char *unit);
bool stg_is_same_text(const char *a, const char *b);
/* Returns whether the mention is of the target's setting and instance, whatever its entry. */
bool stg_is_of_setting(const stg_mention_t *mention, const stg_target_t *target);
/* Returns whether the target takes in that entry of its setting. NULL stands for the whole value.
 */
bool stg_covers_entry(const stg_target_t *target, const char *entry);
/* Returns whether the mention is a key of the target, or of a part of it. */
bool stg_is_key_of(const stg_editor_t *editor, const stg_mention_t *mention,
                   const stg_target_t *target);
/* Returns whether the mention opens the instance that the target is, or is in. */
bool stg_opens_instance_of(const stg_mention_t *mention, const stg_target_t *target);
/* Returns whether the mention is of an instance's or a map's scope. */
bool stg_is_named_scope(const stg_mention_t *mention);
/* Returns the key of the target whose value counts, or NULL if it has none. */
const stg_mention_t *stg_winning_key(const stg_editor_t *editor, const stg_target_t *target);
/* Returns whether of two keys of one setting the first prevails, though it is the earlier. */
bool stg_prevails(const stg_mention_t *earlier, const stg_mention_t *later);

/* ---- verify.c ---- */

/* Returns the target's highest origin up to that rank, or NULL. */
const settings_origin_t *stg_origin_of_target(const settings_snapshot_t *snapshot,
                                              const stg_target_t *target, stg_rank_t rank);
/* Returns whether `next` parts an unknown key from the secret whose rest it may be. Every message
 * about that key would quote it from then on. */
bool stg_exposes_secret(const stg_editor_t *editor, const stg_revision_t *next);
/* Returns whether `next` lacks a comment that stands among the lines of a value. Such a comment may
 * go only with a setting that is unset. */
bool stg_loses_comment(const stg_editor_t *editor, const stg_revision_t *next,
                       const stg_target_t *target);
/* Returns whether `next` has the target's value, and every other as it is now. With NULL for the
 * target, all values must be the same. */
bool stg_is_faithful(stg_editor_t *editor, const stg_revision_t *next, const stg_target_t *target);

/* ---- spelling.c: keys and values in the manner of the file ---- */

/* Returns the key by which a plain setting or a member is written in the scope, without any entry.
 * That is NULL where it can't be. `example` is a key of the file, and may be NULL. */
const char *stg_spell_key(stg_editor_t *editor, const stg_mention_t *scope,
                          const stg_target_t *target, const stg_mention_t *example);
/* Returns the name with the capitals and the gaps that the example has. */
const char *stg_spell_like(stg_editor_t *editor, const char *name, const char *example);
/* Returns a key as it is written, without the quotes of JSON. */
const char *stg_written_key(stg_editor_t *editor, const stg_mention_t *mention);
/* Returns the scope where a person would add the target, or NULL if it has none. */
const stg_mention_t *stg_best_scope(stg_editor_t *editor, const stg_target_t *target);
/* Returns the last key in the scope, or NULL. */
const stg_mention_t *stg_last_key_in(const stg_editor_t *editor, const stg_mention_t *scope);
/* Returns a key whose style a new one in the scope should have, or NULL. */
const stg_mention_t *stg_example_for(const stg_editor_t *editor, const stg_mention_t *scope);
const char *stg_json_string(stg_editor_t *editor, const char *text);
const char *stg_json_text_of(stg_editor_t *editor, const stg_target_t *target);

/* ---- text_plans.c, text_lines.c, json_plans.c. Each list has the best plan first, and ends with
 * NULL. ---- */

extern stg_plan_fn *const stg_text_set_plans[], *const stg_text_unset_plans[];
extern stg_plan_fn *const stg_json_set_plans[], *const stg_json_unset_plans[];

/* Returns the line end that the text uses. */
const char *stg_line_end(const stg_editor_t *editor);
/* Returns where a line of text starts, after any byte order mark. */
uint32_t stg_line_start(const stg_editor_t *editor, const stg_mention_t *mention);
/* The members of one object must be removed in their order. */
void stg_remove_member(stg_editor_t *editor, const stg_mention_t *member);
/* Adds "KEY": VALUE at the end of the object. `value` is JSON. */
void stg_add_member(stg_editor_t *editor, const stg_mention_t *object, const char *key,
                    const char *value);

/* ---- change.c, upgrade.c: these change the present revision, or report why they can't ---- */

bool stg_change(stg_editor_t *editor, const stg_target_t *target);
bool stg_upgrade(stg_editor_t *editor);

/* ---- preview.c ---- */

/* Adds the lines in which the present revision differs from the original, without their secrets. */
void stg_write_preview(stg_editor_t *editor, const stg_revision_t *original, stg_buffer_t *out);

/* ---- locked_file.c ---- */

/* Opens the file, waits for other editors unless the edit is a preview, and reads it. `*descriptor`
 * holds the lock, and is -1 if the file is missing. Returns 0, or an errno. */
int stg_lock_and_read(stg_editor_t *editor, int *descriptor, stg_buffer_t *contents);
/* Saves the present text. Returns 0, or an errno; EEXIST if a missing file has appeared since. */
int stg_save_edited(stg_editor_t *editor, bool has_secret);

#endif
