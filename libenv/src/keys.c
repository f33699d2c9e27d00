#include "keys.h"

#include "ascii.h"
#include "md5.h"
#include "process.h"

#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const char *value_of(envp_keys_t *keys, const char *key)
{
    return envp_key_value(keys, key, strlen(key));
}

static void add_value(envp_keys_t *keys, const char *key, envp_buffer_t *out)
{
    const char *const value = value_of(keys, key);
    if (value)
        envp_buffer_add_text(out, value);
}

static bool ends_with(const char *text, size_t length, const char *suffix)
{
    return length > strlen(suffix) &&
           memcmp(text + length - strlen(suffix), suffix, strlen(suffix)) == 0;
}

static size_t length_without(const char *text, size_t length, const char *suffix)
{
    return ends_with(text, length, suffix) ? length - strlen(suffix) : length;
}

static void derive_tag(envp_keys_t *keys, envp_buffer_t *out)
{
    const char *program = envp_table_get(&keys->expander->defined, "arg0", strlen("arg0"));
    if (!program)
        program = keys->expander->program ? keys->expander->program : "";
    const char *const base = basename(program);
    const size_t length = strlen(base);
    const char *const extension = ends_with(base, length, ".py") ? ".py" : ".exe";
    envp_buffer_add(out, base, length_without(base, length, extension));
}

static void derive_args(envp_keys_t *keys, envp_buffer_t *out)
{
    const envp_table_t *const words = &keys->expander->words;
    for (size_t i = 1; i < words->count; i++) {
        if (i > 1)
            envp_buffer_add_text(out, "_");
        add_value(keys, words->entries[i].name, out);
    }
}

static void add_with_args(envp_keys_t *keys, const char *first, envp_buffer_t *out)
{
    add_value(keys, first, out);
    const char *const args = value_of(keys, "args");
    if (args && *args) {
        envp_buffer_add_text(out, "_");
        envp_buffer_add_text(out, args);
    }
}

static void derive_argv(envp_keys_t *keys, envp_buffer_t *out)
{
    add_with_args(keys, "arg0", out);
}

static void derive_argt(envp_keys_t *keys, envp_buffer_t *out)
{
    add_with_args(keys, "tag", out);
}

static void derive_nid(envp_keys_t *keys, envp_buffer_t *out)
{
    const bool ranked =
        envp_table_get(&keys->expander->defined, "rank", strlen("rank")) || envp_has_rank();
    add_value(keys, ranked ? "rank" : "pid", out);
}

/* A row with none of the last three fields stands for a pattern, and is only there to be listed. */
static const struct standard_key {
    const char *written;
    const char *help;
    void (*write)(envp_buffer_t *out);
    void (*derive)(envp_keys_t *keys, envp_buffer_t *out);
    const char *short_for;
} standard_keys[] = {
    {"%tag%", .help = "The program's base name, without .py or .exe", .derive = derive_tag},
    {"%argN%", .help = "Word N of the command, from 0, made fit for a file name"},
    {"%argv%", .help = "All words of the command, joined by _", .derive = derive_argv},
    {"%args%", .help = "The words after the first, joined by _", .derive = derive_args},
    {"%argt%", .help = "The tag and the words after the first, joined by _", .derive = derive_argt},
    {"%KEY_hash%", .help = "The MD5 of another key in hex, as in %argv_hash%"},
    {"%pid%", .help = "The process ID", .write = envp_write_pid},
    {"%ppid%", .help = "The parent's process ID", .write = envp_write_parent_pid},
    {"%pgid%", .help = "The process group ID", .write = envp_write_group_id},
    {"%psid%", .help = "The session ID", .write = envp_write_session_id},
    {"%psize%", .help = "How many children the parent has", .write = envp_write_sibling_count},
    {"%job%", .help = "The Slurm job ID, or 0", .write = envp_write_job_id},
    {"%rank%", .help = "The MPI or Slurm rank, or 0", .write = envp_write_rank},
    {"%size%", .help = "The number of MPI or Slurm ranks, or 1", .write = envp_write_job_size},
    {"%nid%", .help = "The rank in a parallel job, else the process ID", .derive = derive_nid},
    {"%launch_time%", .help = "When the process started", .write = envp_write_launch_time},
    {"%hostname%", .help = "The name of this host", .write = envp_write_hostname},
    {"%cwd%", .help = "The working directory", .write = envp_write_working_folder},
    {"%env{NAME}%", .help = "The environment variable NAME; empty if it is unset"},
    {"$env{NAME}", .help = "The same as %env{NAME}%"},
    {"%q{NAME}", .help = "The same as %env{NAME}%"},
    {"%m", .help = "Short for %argt_hash%", .short_for = "argt_hash"},
    {"%p", .help = "Short for %pid%", .short_for = "pid"},
    {"%j", .help = "Short for %job%", .short_for = "job"},
    {"%r", .help = "Short for %rank%", .short_for = "rank"},
    {"%s", .help = "Short for %size%", .short_for = "size"},
    {"%h", .help = "Short for %hostname%", .short_for = "hostname"},
};

const char *env_key_name(size_t index)
{
    return index < COUNT(standard_keys) ? standard_keys[index].written : NULL;
}

const char *env_key_help(size_t index)
{
    return index < COUNT(standard_keys) ? standard_keys[index].help : NULL;
}

static const char *remember(envp_keys_t *keys, const char *key, size_t length, envp_buffer_t *text)
{
    char *const value = envp_buffer_finish(text);
    if (value && envp_table_put(&keys->cache, key, length, value))
        return value;
    keys->out_of_memory = true;
    return NULL;
}

static const char *standard_value(envp_keys_t *keys, const char *key, size_t length)
{
    for (size_t i = 0; i < COUNT(standard_keys); i++) {
        const struct standard_key *const standard = &standard_keys[i];
        const char *const name = standard->written + 1;
        if (strncmp(name, key, length) != 0 || name[length] != '%')
            continue;
        envp_buffer_t text = {0};
        if (standard->write)
            standard->write(&text);
        else if (standard->derive)
            standard->derive(keys, &text);
        else
            return NULL;
        return remember(keys, key, length, &text);
    }
    return NULL;
}

static const char *unhashed_value(envp_keys_t *keys, const char *key, size_t length)
{
    const char *value = envp_table_get(&keys->expander->defined, key, length);
    if (!value)
        value = envp_table_get(&keys->expander->words, key, length);
    if (!value)
        value = envp_table_get(&keys->cache, key, length);
    return value ? value : standard_value(keys, key, length);
}

const char *envp_key_value(envp_keys_t *keys, const char *key, size_t length)
{
    const char *const value = unhashed_value(keys, key, length);
    const size_t stem = length_without(key, length, "_hash");
    if (value || stem == length || ends_with(key, stem, "_hash"))
        return value;
    const char *const hashed = unhashed_value(keys, key, stem);
    if (!hashed)
        return NULL;
    char hex[ENVP_MD5_HEX_SIZE];
    envp_md5_hex(hashed, hex);
    envp_buffer_t text = {0};
    envp_buffer_add_text(&text, hex);
    return remember(keys, key, length, &text);
}

const char *envp_short_key_value(envp_keys_t *keys, char letter)
{
    for (size_t i = 0; i < COUNT(standard_keys); i++) {
        if (standard_keys[i].short_for && standard_keys[i].written[1] == letter) {
            const char *const defined = envp_table_get(&keys->expander->defined, &letter, 1);
            return defined ? defined : value_of(keys, standard_keys[i].short_for);
        }
    }
    return NULL;
}

bool envp_key_names_word(const char *key, size_t length)
{
    const size_t prefix = strlen("arg");
    if (strncmp(key, "arg", prefix) != 0)
        return false;
    const size_t digits = strspn(key + prefix, "0123456789");
    const bool padded = digits > 1 && key[prefix] == '0';
    return digits > 0 && !padded && prefix + digits == length_without(key, length, "_hash");
}

static bool names_family(const char *word, size_t length, const char *family)
{
    for (size_t i = 0; i < length; i++) {
        if (envp_lower(word[i]) != envp_lower(family[i]))
            return false;
    }
    return family[length] == '\0';
}

static const char *look_up(const env_expander_t *expander, const char *family, size_t length,
                           const char *name)
{
    for (const envp_family_t *own = expander ? expander->families : NULL; own; own = own->next) {
        if (names_family(family, length, own->name))
            return own->lookup ? own->lookup(name, own->data) : NULL;
    }
    if (!names_family(family, length, "env") || !envp_is_variable_name(name))
        return NULL;
    const char *const value = secure_getenv(name);
    return value ? value : "";
}

const char *envp_family_value(envp_keys_t *keys, const char *family, size_t family_length,
                              const char *name, size_t name_length)
{
    free(keys->last_name);
    keys->last_name = strndup(name, name_length);
    if (keys->last_name)
        return look_up(keys->expander, family, family_length, keys->last_name);
    keys->out_of_memory = true;
    return NULL;
}

void envp_keys_release(envp_keys_t *keys)
{
    envp_table_clear(&keys->cache);
    free(keys->last_name);
}
