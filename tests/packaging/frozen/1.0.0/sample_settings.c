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
    char at_139[7];
    char at_146[6];
    char at_152[5];
    char at_157[5];
    char at_162[8];
    char at_170[15];
    char at_185[6];
    char at_191[9];
    char at_200[5];
    char at_205[12];
    char at_217[6];
    char at_223[13];
    char at_236[11];
    char at_247[18];
    char at_265[8];
    char at_273[5];
    char at_278[12];
    char at_290[8];
    char at_298[15];
    char at_313[8];
    char at_321[15];
    char at_336[6];
    char at_342[13];
    char at_355[19];
    char at_374[7];
    char at_381[14];
    char at_395[8];
    char at_403[15];
    char at_418[6];
    char at_424[13];
    char at_437[5];
    char at_442[12];
    char at_454[2];
    char at_456[5];
    char at_461[12];
    char at_473[6];
    char at_479[13];
    char at_492[19];
    char at_511[6];
    char at_517[13];
    char at_530[3];
    char at_533[5];
    char at_538[12];
    char at_550[6];
    char at_556[13];
    char at_569[12];
    char at_581[19];
    char at_600[7];
    char at_607[3];
    char at_610[8];
    char at_618[12];
    char at_630[6];
    char at_636[26];
    char at_662[4];
    char at_666[5];
    char at_671[19];
    char at_690[5];
    char at_695[32];
    char at_727[11];
    char at_738[37];
    char at_775[9];
    char at_784[27];
    char at_811[26];
    char at_837[27];
    char at_864[24];
    char at_888[25];
    char at_913[18];
    char at_931[38];
    char at_969[26];
    char at_995[15];
    char at_1010[20];
    char at_1030[29];
    char at_1059[27];
    char at_1086[24];
    char at_1110[22];
    char at_1132[28];
    char at_1160[27];
    char at_1187[28];
    char at_1215[16];
    char at_1231[135];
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
    "normal",
    "quick",
    "fast",
    "safe",
    "threads",
    "SAMPLE_THREADS",
    "speed",
    "advanced",
    "seed",
    "RANDOM_SEED",
    "cache",
    "SAMPLE_CACHE",
    "cache_size",
    "SAMPLE_CACHE_SIZE",
    "caching",
    "rate",
    "SAMPLE_RATE",
    "io_rate",
    "SAMPLE_IO_RATE",
    "timeout",
    "SAMPLE_TIMEOUT",
    "label",
    "SAMPLE_LABEL",
    "sample_check_label",
    "output",
    "SAMPLE_OUTPUT",
    "scratch",
    "SAMPLE_SCRATCH",
    "token",
    "SAMPLE_TOKEN",
    "tags",
    "SAMPLE_TAGS",
    ":",
    "cpus",
    "SAMPLE_CPUS",
    "cores",
    "SAMPLE_CORES",
    "sample_count_cores",
    "pause",
    "SAMPLE_PAUSE",
    "ms",
    "mask",
    "SAMPLE_MASK",
    "hosts",
    "SAMPLE_HOSTS",
    "config_file",
    "SAMPLE_CONFIG_FILE",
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
    "long_pause",
    "the pause is longer than the timeout",
    "no_cache",
    "Trades checking for speed.",
    "Number of worker threads.",
    "Starts the random numbers.",
    "Keep results in memory.",
    "Memory for kept results.",
    "Samples a second.",
    "Samples a second of input and output.",
    "Longest wait for a reply.",
    "Names the run.",
    "Folder for results.",
    "Folder for work in progress.",
    "Credential for the server.",
    "Labels for the results.",
    "Processors to run on.",
    "Processors of this machine.",
    "Rest between two requests.",
    "Rights that new files lack.",
    "Servers to ask.",
    "Config files to read in place of the default ones, separated by colons; later files win. "
    "Inside a file, it includes them at that line.",
};
_Static_assert(sizeof sample_table_text >= 1366 && sizeof sample_table_text < 1370, "the texts lie in a row");

static const uint32_t sample_table_words[] = {
    0, 16, 85, 96, 105, 112, 139, 152, 157, 146, 1, 185,
    191, 265, 600, 610, 630, 636, 265, 2, 6, 9, 14,
};

static const settings_table_name_t sample_table_names[] = {
    {533, 64}, {0, 0}, {395, 40}, {200, 8}, {630, 3}, {618, 9},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {473, 56}, {0, 0}, {0, 0}, {0, 0}, {374, 36},
    {610, 6}, {313, 28}, {0, 0}, {217, 12}, {437, 48}, {418, 44},
    {0, 0}, {0, 0}, {456, 52}, {0, 0}, {0, 0}, {162, 4},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {273, 20},
    {290, 24}, {122, 0}, {336, 32}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0}, {0, 0},
    {511, 60}, {550, 68}, {0, 0}, {569, 72}, {0, 0}, {0, 0},
    {0, 0}, {0, 0}, {236, 16}, {0, 0},
};

static const settings_table_setting_t sample_table_settings[] = {
    {.offset = offsetof(sample_values_t, mode),
     .type = 7, .name = 122, .variable = 127, .help = 784, .choices = {6, 3}, .synonyms = {9, 2},},
    {.offset = offsetof(sample_values_t, threads),
     .type = 2, .name = 162, .variable = 170, .help = 811, .min = 1, .max = 2, .categories = {11, 2}, .aliases = {15, 1},},
    {.offset = offsetof(sample_values_t, seed),
     .flags = 2, .type = 3, .name = 200, .variable = 205, .help = 837,},
    {.offset = offsetof(sample_values_t, cache),
     .type = 1, .name = 217, .variable = 223, .help = 864,},
    {.offset = offsetof(sample_values_t, cache_size),
     .type = 10, .name = 236, .variable = 247, .help = 888, .categories = {13, 1},},
    {.offset = offsetof(sample_values_t, rate),
     .type = 4, .name = 273, .variable = 278, .help = 913,},
    {.offset = offsetof(sample_values_t, io_rate),
     .type = 4, .name = 290, .variable = 298, .help = 931, .fallback_max = 3, .fallback = 1,},
    {.offset = offsetof(sample_values_t, timeout),
     .type = 11, .name = 313, .variable = 321, .help = 969, .min = 4,},
    {.offset = offsetof(sample_values_t, label),
     .type = 5, .name = 336, .variable = 342, .help = 995, .check = 1,},
    {.offset = offsetof(sample_values_t, output),
     .type = 6, .name = 374, .variable = 381, .help = 1010, .fallback = 2,},
    {.offset = offsetof(sample_values_t, scratch),
     .type = 6, .name = 395, .variable = 403, .help = 1030,},
    {.offset = offsetof(sample_values_t, token),
     .flags = 1, .type = 5, .name = 418, .variable = 424, .help = 1059,},
    {.offset = offsetof(sample_values_t, tags),
     .type = 8, .name = 437, .variable = 442, .help = 1086, .separators = 454,},
    {.offset = offsetof(sample_values_t, cpus),
     .type = 9, .name = 456, .variable = 461, .help = 1110,},
    {.offset = offsetof(sample_values_t, cores),
     .flags = 4, .type = 2, .name = 473, .variable = 479, .help = 1132, .computed = 2,},
    {.offset = offsetof(sample_values_t, pause),
     .type = 11, .name = 511, .variable = 517, .help = 1160, .unit = 530, .min = 5,},
    {.offset = offsetof(sample_values_t, mask),
     .type = 12, .name = 533, .variable = 538, .help = 1187,},
    {.offset = offsetof(sample_values_t, hosts),
     .flags = 8, .type = 8, .name = 550, .variable = 556, .help = 1215,},
    {.offset = offsetof(sample_values_t, config_file),
     .type = 8, .name = 569, .variable = 581, .help = 1231, .separators = 607, .categories = {14, 1},},
};

static const settings_table_clause_t sample_table_clauses[] = {
    {0, 0, 0},
    {5, 3, 6},
    {10, 8, 0},
    {0, 0, 7},
    {1, 10, 8},
    {3, 10, 9},
    {0, 0, 10},
    {5, 4, 11},
    {15, 4, 0},
    {7, 9, 0},
    {16, 10, 12},
    {3, 7, 0},
};

static const settings_table_rule_t sample_table_rules[] = {
    { .name = 666, .help = 671, .when = {3, 1}, .prefer = {4, 1}, .force = {5, 1},},
    { .name = 690, .error = 695, .when = {6, 2},},
    { .name = 727, .warning = 738, .when = {8, 2}, .force = {10, 1},},
    { .name = 775, .when = {11, 1}, .inactive = {18, 1},},
};

static const settings_table_function_t sample_table_functions[] = {
    {.name = 0},
    {.name = 355, .check = sample_check_label},
    {.name = 492, .computed = sample_count_cores},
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
    .pause = 0.02,
    .mask = 18U,
    .hosts = {(const char *const[]){NULL}, 0},
    .config_file = {(const char *const[]){NULL}, 0},
};

static const settings_value_t sample_table_constants[] = {
    [0] = {.as_int = 0},
    [1] = {.as_int = 1},
    [2] = {.as_int = 64},
    [3] = {.as_double = 100.0},
    [6] = {.as_double = 0.0},
    [4] = {.as_double = 0.0},
    [5] = {.as_double = 0.0},
    [7] = {.as_choice = SAMPLE_MODE_FAST},
    [8] = {.as_int = 16},
    [9] = {.as_bool = false},
    [10] = {.as_choice = SAMPLE_MODE_SAFE},
    [11] = {.as_double = 1000.0},
    [12] = {.as_uint = 63U},
};

static const settings_table_t sample_table = {
    .version = 1, .setting_count = 19, .rule_count = 4, .name_slots = 64, .keeps_unknown_options = 1, .options_first = 1,
    .name = 1, .program = 35, .program_version = 47, .description = 51, .usage = 68, .env_prefix = 8, .option_prefix = 27, .variable_initials = 662,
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
