/*
 * What each key of a JSON file means, in a form that a JSON Schema can state.
 *
 * The loader joins the keys of nested objects into a section, and any text can be one. Only the
 * sections that lead to a name differ from each other, so a finite number of objects describes them
 * all. Wherever two readings of a section compete, the object is left unchecked.
 */
#ifndef STG_JSON_KEYS_H
#define STG_JSON_KEYS_H

#include "writers/writer.h"

/* An object of a JSON file. The numbers from STG_OBJECT_FIRST on stand for known sections,
 * and after those, for an instance of each group. */
typedef uint32_t stg_object_t;
enum {
    STG_OBJECT_UNCHECKED,
    STG_OBJECT_ROOT,
    STG_OBJECT_UNKNOWN, /* its section leads to no name */
    STG_OBJECT_FIRST
};

typedef struct stg_key_meaning {
    settings_id_t setting; /* takes a value that is not an object; may be SETTINGS_NO_ID */
    bool passes;           /* without a setting, such a value is still no error */
    bool takes_null;       /* the key is a group or an instance, which null leaves out */
    bool refuses_empty;    /* {} is handed to the setting, instead of being skipped */
    bool is_leaf;          /* an object is a value like any other, so `object` is not used */
    bool may_be_record;    /* the key is one of the schema's `json_roots` */
    stg_object_t object;   /* describes a value that is an object */
} stg_key_meaning_t;

typedef struct stg_json_keys {
    stg_writer_t *writer;
    bool *chosen; /* for each declaration, whether it is among those to write; a group is if a
                     member is */
    /* What may stand before a key: first "", then the prefixes, then the schema's name. */
    const char **leads;
    size_t lead_count;
    size_t prefix_count;   /* of the leads, those that are "" or a prefix */
    size_t single_count;   /* of the leads, those that are not the name followed by a prefix */
    bool all_unknown_pass; /* no unknown key is certain to be an error */
    bool lead_matters;     /* one section differs from the same one after a lead */
    bool has_paths;        /* a map or a member is chosen */
    stg_buffer_t nodes;    /* the names and the sections, sorted */
    stg_buffer_t global;   /* const char *: the keys that mean something in every section */
    stg_buffer_t stems;    /* const char *: any key that starts with one may pass */
} stg_json_keys_t;

/* Returns false without memory. Call stg_json_keys_close in either case. */
bool stg_json_keys_open(stg_json_keys_t *keys, stg_writer_t *writer);
void stg_json_keys_close(stg_json_keys_t *keys);

/* Returns a number above that of every object. */
size_t stg_object_limit(const stg_json_keys_t *keys);
/* Returns the object that describes an instance of the group. */
stg_object_t stg_instance_object(const stg_json_keys_t *keys, const stg_group_t *group);
/* Returns the group that the object is an instance of, or NULL. */
const stg_group_t *stg_object_group(const stg_json_keys_t *keys, stg_object_t object);
/* Returns the keys that lead to the object, joined by _. For an instance, it is the group's name.
 */
const char *stg_object_section(const stg_json_keys_t *keys, stg_object_t object);

/* These two add `const char *` to `found`. The first adds the keys that may have a meaning of their
 * own in the object, alone or after a lead. The second adds the starts of keys that may pass. */
void stg_list_object_keys(const stg_json_keys_t *keys, stg_object_t object, stg_buffer_t *found);
void stg_list_object_stems(const stg_json_keys_t *keys, stg_object_t object, stg_buffer_t *found);

/* A key that ends in this stands for every key with the same start that has no meaning. */
#define STG_ANY_ENDING "\1"
stg_key_meaning_t stg_meaning_of_key(const stg_json_keys_t *keys, const char *section,
                                     const char *key);
stg_key_meaning_t stg_meaning_in_instance(const stg_json_keys_t *keys, const stg_group_t *group,
                                          const char *key);

/* Returns whether the slot holds a name that needs no group: a plain setting's, or a retired one.
 */
static inline bool stg_is_plain_record(const stg_name_record_t *name)
{
    return name->text && name->scope == STG_SCOPE_PLAIN;
}

/* Returns whether a folded key is a path to a member of the group once two of its _ are dots. */
bool stg_may_be_path(const stg_table_t *table, const stg_group_t *group, const char *key);

#endif
