#include "keys.h"

#include "common/text.h"
#include "md5.h"
#include "process.h"
#include "syntax.h"

#include <stdlib.h>

static const char *value_of(envp_expansion_t *expansion, const char *key)
{
    return envp_key_value(expansion, key, strlen(key));
}

static void add_value(envp_expansion_t *expansion, const char *key, stg_buffer_t *out)
{
    const char *const value = value_of(expansion, key);
    if (value)
        stg_buffer_puts(out, value);
}

static bool ends_with(const char *text, size_t length, const char *suffix)
{
    return length > strlen(suffix) &&
           memcmp(text + length - strlen(suffix), suffix, strlen(suffix)) == 0;
}

static size_t length_without_suffix(const char *text, size_t length, const char *suffix)
{
    return ends_with(text, length, suffix) ? length - strlen(suffix) : length;
}

static void derive_tag(envp_expansion_t *expansion, stg_buffer_t *out)
{
    const char *program = envp_map_get(&expansion->expander->defined, "arg0", strlen("arg0"));
    if (!program)
        program = expansion->expander->program ? expansion->expander->program : "";
    const char *const base = stg_base_name(program);
    const size_t length = strlen(base);
    const char *const extension = ends_with(base, length, ".py") ? ".py" : ".exe";
    stg_buffer_add(out, base, length_without_suffix(base, length, extension));
}

static void derive_args(envp_expansion_t *expansion, stg_buffer_t *out)
{
    const envp_entry_t *const program = expansion->expander->arguments.first;
    for (const envp_entry_t *entry = program ? program->next : NULL; entry; entry = entry->next) {
        add_value(expansion, entry->name, out);
        if (entry->next)
            stg_buffer_putc(out, '_');
    }
}

static void add_with_args(envp_expansion_t *expansion, const char *first, stg_buffer_t *out)
{
    add_value(expansion, first, out);
    const char *const args = value_of(expansion, "args");
    if (args && *args) {
        stg_buffer_putc(out, '_');
        stg_buffer_puts(out, args);
    }
}

static void derive_argv(envp_expansion_t *expansion, stg_buffer_t *out)
{
    add_with_args(expansion, "arg0", out);
}

static void derive_argt(envp_expansion_t *expansion, stg_buffer_t *out)
{
    add_with_args(expansion, "tag", out);
}

static void derive_nid(envp_expansion_t *expansion, stg_buffer_t *out)
{
    const bool has_rank =
        envp_map_get(&expansion->expander->defined, "rank", strlen("rank")) || envp_has_rank();
    add_value(expansion, has_rank ? "rank" : "pid", out);
}

/* `write` gives a fact about the process, `derive` builds a value from other keys, and `short_for`
 * names the key that a one-letter form stands for. A row with none of them is only help. */
static const struct standard_key {
    const char *placeholder;
    const char *help;
    void (*write)(stg_buffer_t *out);
    void (*derive)(envp_expansion_t *expansion, stg_buffer_t *out);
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
    {"%cwd%", .help = "The working directory", .write = envp_write_working_directory},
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
    return index < ENVP_COUNT(standard_keys) ? standard_keys[index].placeholder : NULL;
}

const char *env_key_help(size_t index)
{
    return index < ENVP_COUNT(standard_keys) ? standard_keys[index].help : NULL;
}

static const char *cache_value(envp_expansion_t *expansion, const char *key, size_t length,
                               stg_buffer_t *text)
{
    char *const value = stg_buffer_detach(text);
    if (value && envp_map_put(&expansion->cache, key, length, value))
        return value;
    expansion->out_of_memory = true;
    return NULL;
}

static const char *compute_standard_value(envp_expansion_t *expansion, const char *key,
                                          size_t length)
{
    for (size_t i = 0; i < ENVP_COUNT(standard_keys); i++) {
        const struct standard_key *const standard = &standard_keys[i];
        const char *const name = standard->placeholder + 1;
        if (strncmp(name, key, length) != 0 || name[length] != '%')
            continue;
        stg_buffer_t text = {0};
        if (standard->write)
            standard->write(&text);
        else if (standard->derive)
            standard->derive(expansion, &text);
        else
            return NULL;
        return cache_value(expansion, key, length, &text);
    }
    return NULL;
}

/* Looks the key up as it is written, without taking a final "_hash" as a request for an MD5. */
static const char *find_value(envp_expansion_t *expansion, const char *key, size_t length)
{
    const char *value = envp_map_get(&expansion->expander->defined, key, length);
    if (!value)
        value = envp_map_get(&expansion->expander->arguments, key, length);
    if (!value)
        value = envp_map_get(&expansion->cache, key, length);
    return value ? value : compute_standard_value(expansion, key, length);
}

const char *envp_key_value(envp_expansion_t *expansion, const char *key, size_t length)
{
    const char *const value = find_value(expansion, key, length);
    const size_t stem_length = length_without_suffix(key, length, "_hash");
    if (value || stem_length == length || ends_with(key, stem_length, "_hash"))
        return value;
    const char *const stem_value = find_value(expansion, key, stem_length);
    if (!stem_value)
        return NULL;
    char hex[ENVP_MD5_HEX_SIZE];
    envp_md5_hex(stem_value, hex);
    stg_buffer_t text = {0};
    stg_buffer_puts(&text, hex);
    return cache_value(expansion, key, length, &text);
}

const char *envp_short_key_value(envp_expansion_t *expansion, char letter)
{
    for (size_t i = 0; i < ENVP_COUNT(standard_keys); i++) {
        if (standard_keys[i].short_for && standard_keys[i].placeholder[1] == letter) {
            const char *const defined = envp_map_get(&expansion->expander->defined, &letter, 1);
            return defined ? defined : value_of(expansion, standard_keys[i].short_for);
        }
    }
    return NULL;
}

bool envp_is_argument_key(const char *key, size_t length)
{
    const size_t prefix = strlen("arg");
    if (strncmp(key, "arg", prefix) != 0)
        return false;
    const size_t digits = strspn(key + prefix, "0123456789");
    const bool has_leading_zero = digits > 1 && key[prefix] == '0';
    return digits > 0 && !has_leading_zero &&
           prefix + digits == length_without_suffix(key, length, "_hash");
}

static const char *look_up_in_family(const env_expander_t *expander, const char *family,
                                     size_t length, const char *name)
{
    for (const envp_family_t *each = expander ? expander->families : NULL; each;
         each = each->next) {
        if (stg_is_spelt(family, length, each->name))
            return each->lookup ? each->lookup(name, each->data) : NULL;
    }
    if (!stg_is_spelt(family, length, "env") || !envp_is_variable_name(name))
        return NULL;
    const char *const value = secure_getenv(name);
    return value ? value : "";
}

const char *envp_family_value(envp_expansion_t *expansion, const char *family, size_t family_length,
                              const char *name, size_t name_length)
{
    free(expansion->last_name);
    expansion->last_name = strndup(name, name_length);
    if (expansion->last_name)
        return look_up_in_family(expansion->expander, family, family_length, expansion->last_name);
    expansion->out_of_memory = true;
    return NULL;
}

void envp_expansion_free(envp_expansion_t *expansion)
{
    envp_map_clear(&expansion->cache);
    free(expansion->last_name);
}
