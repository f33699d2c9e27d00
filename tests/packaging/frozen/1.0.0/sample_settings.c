/* Written by settings-gen from the schema "sample". Edit that, not this. */
#include "sample_settings.h"

#include <libsettings/table.h>

_Static_assert(sizeof(sample_mode_t) == sizeof(int), "a choice is stored as an int");

static const struct {
    char at_0[1];
    char at_1[7];
    char at_8[8];
    char at_16[11];
    char at_27[8];
    char at_35[12];
    char at_47[4];
    char at_51[17];
    char at_68[17];
    char at_85[11];
    char at_96[9];
    char at_105[7];
    char at_112[10];
    char at_122[5];
    char at_127[12];
    char at_139[27];
    char at_166[7];
    char at_173[6];
    char at_179[5];
    char at_184[5];
    char at_189[8];
    char at_197[15];
    char at_212[26];
    char at_238[6];
    char at_244[9];
    char at_253[5];
    char at_258[12];
    char at_270[27];
    char at_297[6];
    char at_303[13];
    char at_316[24];
    char at_340[11];
    char at_351[18];
    char at_369[25];
    char at_394[8];
    char at_402[5];
    char at_407[12];
    char at_419[18];
    char at_437[8];
    char at_445[15];
    char at_460[38];
    char at_498[8];
    char at_506[15];
    char at_521[26];
    char at_547[6];
    char at_553[13];
    char at_566[15];
    char at_581[19];
    char at_600[7];
    char at_607[14];
    char at_621[20];
    char at_641[8];
    char at_649[15];
    char at_664[29];
    char at_693[6];
    char at_699[13];
    char at_712[27];
    char at_739[5];
    char at_744[12];
    char at_756[24];
    char at_780[2];
    char at_782[5];
    char at_787[12];
    char at_799[22];
    char at_821[6];
    char at_827[13];
    char at_840[28];
    char at_868[19];
    char at_887[12];
    char at_899[19];
    char at_918[135];
    char at_1053[7];
    char at_1060[3];
    char at_1063[8];
    char at_1071[12];
    char at_1083[6];
    char at_1089[26];
    char at_1115[4];
    char at_1119[5];
    char at_1124[19];
    char at_1143[5];
    char at_1148[32];
    char at_1180[9];
} sample_table_text = {
    "",
    "sample",
    "SAMPLE_",
    "OLDSAMPLE_",
    "sample-",
    "sample-tool",
    "3.1",
    "A frozen sample.",
    "[OPTION...] FILE",
    "system.ini",
    "user.ini",
    "sample",
    "foreign_*",
    "mode",
    "SAMPLE_MODE",
    "Trades checking for speed.",
    "normal",
    "quick",
    "fast",
    "safe",
    "threads",
    "SAMPLE_THREADS",
    "Number of worker threads.",
    "speed",
    "advanced",
    "seed",
    "RANDOM_SEED",
    "Starts the random numbers.",
    "cache",
    "SAMPLE_CACHE",
    "Keep results in memory.",
    "cache_size",
    "SAMPLE_CACHE_SIZE",
    "Memory for kept results.",
    "caching",
    "rate",
    "SAMPLE_RATE",
    "Samples a second.",
    "io_rate",
    "SAMPLE_IO_RATE",
    "Samples a second of input and output.",
    "timeout",
    "SAMPLE_TIMEOUT",
    "Longest wait for a reply.",
    "label",
    "SAMPLE_LABEL",
    "Names the run.",
    "sample_check_label",
    "output",
    "SAMPLE_OUTPUT",
    "Folder for results.",
    "scratch",
    "SAMPLE_SCRATCH",
    "Folder for work in progress.",
    "token",
    "SAMPLE_TOKEN",
    "Credential for the server.",
    "tags",
    "SAMPLE_TAGS",
    "Labels for the results.",
    ":",
    "cpus",
    "SAMPLE_CPUS",
    "Processors to run on.",
    "cores",
    "SAMPLE_CORES",
    "Processors of this machine.",
    "sample_count_cores",
    "config_file",
    "SAMPLE_CONFIG_FILE",
    "Config files to read in place of the default ones, separated by colons; later files win. "
    "Inside a file, it includes them at that line.",
    "config",
    ":;",
    "workers",
    "random_seed",
    "turbo",
    "replaced by the fast mode",
    "ORS",
    "fast",
    "Speed comes first.",
    "safe",
    "safe mode can\'t sample so often",
    "no_cache",
};
_Static_assert(sizeof sample_table_text >= 1189 && sizeof sample_table_text < 1193, "the texts lie in a row");

static const uint32_t sample_table_words[] = {
    0, 16, 85, 96, 105, 112, 166, 179, 184, 173, 1, 238,
    244, 394, 1053, 1063, 1083, 1089, 394, 2, 6, 9, 14,
};

static const settings_table_name_t sample_table_names[] = {
    {0, 0}, {0, 0}, {641, 40}, {253, 8}, {1083, 3}, {1071, 9},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {821, 56}, {0, 0}, {0, 0}, {0, 0}, {600, 36},
    {1063, 6}, {498, 28}, {0, 0}, {297, 12}, {739, 48}, {693, 44},
    {0, 0}, {0, 0}, {782, 52}, {0, 0}, {0, 0}, {189, 4},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {402, 20},
    {437, 24}, {122, 0}, {547, 32}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {0, 0}, {887, 60}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {340, 16}, {0, 0},
};

static const settings_table_setting_t sample_table_settings[] = {
    {.offset = offsetof(sample_values_t, mode),
     .type = 7, .name = 122, .variable = 127, .help = 139, .choices = {6, 3}, .synonyms = {9, 2},},
    {.offset = offsetof(sample_values_t, threads),
     .type = 2, .name = 189, .variable = 197, .help = 212, .min = 1, .max = 2, .categories = {11, 2}, .aliases = {15, 1},},
    {.offset = offsetof(sample_values_t, seed),
     .flags = 2, .type = 3, .name = 253, .variable = 258, .help = 270,},
    {.offset = offsetof(sample_values_t, cache),
     .type = 1, .name = 297, .variable = 303, .help = 316,},
    {.offset = offsetof(sample_values_t, cache_size),
     .type = 10, .name = 340, .variable = 351, .help = 369, .categories = {13, 1},},
    {.offset = offsetof(sample_values_t, rate),
     .type = 4, .name = 402, .variable = 407, .help = 419,},
    {.offset = offsetof(sample_values_t, io_rate),
     .type = 4, .name = 437, .variable = 445, .help = 460, .fallback_max = 3, .fallback = 1,},
    {.offset = offsetof(sample_values_t, timeout),
     .type = 11, .name = 498, .variable = 506, .help = 521, .min = 4,},
    {.offset = offsetof(sample_values_t, label),
     .type = 5, .name = 547, .variable = 553, .help = 566, .check = 1,},
    {.offset = offsetof(sample_values_t, output),
     .type = 6, .name = 600, .variable = 607, .help = 621, .fallback = 2,},
    {.offset = offsetof(sample_values_t, scratch),
     .type = 6, .name = 641, .variable = 649, .help = 664,},
    {.offset = offsetof(sample_values_t, token),
     .flags = 1, .type = 5, .name = 693, .variable = 699, .help = 712,},
    {.offset = offsetof(sample_values_t, tags),
     .type = 8, .name = 739, .variable = 744, .help = 756, .separators = 780,},
    {.offset = offsetof(sample_values_t, cpus),
     .type = 9, .name = 782, .variable = 787, .help = 799,},
    {.offset = offsetof(sample_values_t, cores),
     .flags = 4, .type = 2, .name = 821, .variable = 827, .help = 840, .computed = 2,},
    {.offset = offsetof(sample_values_t, config_file),
     .type = 8, .name = 887, .variable = 899, .help = 918, .separators = 1060, .categories = {14, 1},},
};

static const settings_table_clause_t sample_table_clauses[] = {
    {0, 0, 0},
    {5, 3, 5},
    {10, 8, 0},
    {0, 0, 6},
    {1, 9, 7},
    {3, 9, 8},
    {0, 0, 9},
    {5, 4, 10},
    {3, 7, 0},
};

static const settings_table_rule_t sample_table_rules[] = {
    { .name = 1119, .help = 1124, .when = {3, 1}, .prefer = {4, 1}, .force = {5, 1},},
    { .name = 1143, .error = 1148, .when = {6, 2},},
    { .name = 1180, .when = {8, 1}, .inactive = {18, 1},},
};

static const settings_table_function_t sample_table_functions[] = {
    {.name = 0},
    {.name = 581, .check = sample_check_label},
    {.name = 868, .computed = sample_count_cores},
};

static const sample_values_t sample_table_defaults = {
    .mode = SAMPLE_MODE_NORMAL,
    .threads = 4,
    .seed = 18446744073709551615U,
    .cache = true,
    .cache_size = 67108864U,
    .rate = 0.1,
    .io_rate = 0.0,
    .timeout = 0.25,
    .label = "caf\303\251 \"x\"",
    .output = "",
    .scratch = "tmp",
    .token = "",
    .tags = {(const char *const[]){"a", "b c", NULL}, 2},
    .cpus = {(const settings_interval_t[]){{0U, 3U}, {8U, 8U}}, 2, false},
    .cores = 0,
    .config_file = {(const char *const[]){NULL}, 0},
};

static const settings_value_t sample_table_constants[] = {
    [0] = {.as_int = 0},
    [1] = {.as_int = 1},
    [2] = {.as_int = 64},
    [3] = {.as_double = 100.0},
    [5] = {.as_double = 0.0},
    [4] = {.as_double = 0.0},
    [6] = {.as_choice = SAMPLE_MODE_FAST},
    [7] = {.as_int = 16},
    [8] = {.as_bool = false},
    [9] = {.as_choice = SAMPLE_MODE_SAFE},
    [10] = {.as_double = 1000.0},
};

static const settings_table_t sample_table = {
    .version = 1, .setting_count = 16, .rule_count = 3, .name_slots = 64, .keeps_unknown_options = 1, .options_first = 1,
    .name = 1, .program = 35, .program_version = 47, .description = 51, .usage = 68, .env_prefix = 8, .option_prefix = 27, .variable_initials = 1115,
    .values_size = sizeof(sample_values_t), .old_env_prefixes = {1, 1}, .system_files = {2, 1}, .config_files = {3, 1}, .json_roots = {4, 1}, .ignored = {5, 1}, .retired = {16, 2}, .derived = {19, 4},
    .text = (const char *)&sample_table_text,
    .words = sample_table_words,
    .settings = sample_table_settings,
    .names = sample_table_names,
    .rules = sample_table_rules,
    .clauses = sample_table_clauses,
    .constants = sample_table_constants,
    .functions = sample_table_functions,
    .defaults = &sample_table_defaults,
};

settings_binding_t sample_settings_binding = {&sample_table_defaults, NULL};

settings_registry_t *sample_settings(void)
{
    return settings_bind(&sample_settings_binding, &sample_table);
}

settings_status_t sample_settings_load(int *argc, char **argv)
{
    settings_registry_t *const registry = sample_settings();
    return registry ? settings_load(registry, argc, argv) : SETTINGS_ERROR_MEMORY;
}

settings_status_t sample_settings_reload(void)
{
    return sample_settings_load(NULL, NULL);
}

const sample_values_t *sample_values_of(const settings_snapshot_t *snapshot)
{
    return (const sample_values_t *)settings_table_values(&sample_table, snapshot);
}
