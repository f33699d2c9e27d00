/* Written by settings-gen from the schema "sample". Edit that, not this. */
#include "sample_settings.h"

#include <libsettings/table2.h>

/* A macro with the name of a field, such as st_mtime, is put aside. */
#pragma push_macro("mode")
#undef mode
#pragma push_macro("threads")
#undef threads
#pragma push_macro("seed")
#undef seed
#pragma push_macro("cache")
#undef cache
#pragma push_macro("cache_size")
#undef cache_size
#pragma push_macro("rate")
#undef rate
#pragma push_macro("io_rate")
#undef io_rate
#pragma push_macro("timeout")
#undef timeout
#pragma push_macro("label")
#undef label
#pragma push_macro("output")
#undef output
#pragma push_macro("scratch")
#undef scratch
#pragma push_macro("token")
#undef token
#pragma push_macro("tags")
#undef tags
#pragma push_macro("cpus")
#undef cpus
#pragma push_macro("cores")
#undef cores
#pragma push_macro("pause")
#undef pause
#pragma push_macro("mask")
#undef mask
#pragma push_macro("hosts")
#undef hosts
#pragma push_macro("config_file")
#undef config_file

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

static const uint32_t sample_table_header[] = {
    1, 35, 47, 51, 68, 8, 27, 662, 1, 1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1, 16, 2, 19, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const uint32_t sample_table_words[] = {
    0, 16, 85, 96, 105, 112, 139, 152, 157, 146, 1, 185,
    191, 265, 600, 610, 630, 636, 265, 2, 6, 9, 14,
};

static const uint32_t sample_table_settings[] = {
    offsetof(sample_values_t, mode), 7, 0, 0, 122, 127, 784, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 3, 9, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, threads), 2, 0, 0, 162, 170, 811, 0, 0, 1, 2, 0, 0, 0, 0, 11, 2, 15, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, seed), 3, 2, 0, 200, 205, 837, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, cache), 1, 0, 0, 217, 223, 864, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, cache_size), 10, 0, 0, 236, 247, 888, 0, 0, 0, 0, 0, 0, 0, 0, 13, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, rate), 4, 0, 0, 273, 278, 913, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, io_rate), 4, 0, 0, 290, 298, 931, 0, 0, 0, 0, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, timeout), 11, 0, 0, 313, 321, 969, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, label), 5, 0, 0, 336, 342, 995, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, output), 6, 0, 0, 374, 381, 1010, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, scratch), 6, 0, 0, 395, 403, 1030, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, token), 5, 1, 0, 418, 424, 1059, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, tags), 8, 0, 0, 437, 442, 1086, 454, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, cpus), 9, 0, 0, 456, 461, 1110, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, cores), 2, 4, 0, 473, 479, 1132, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, pause), 11, 0, 0, 511, 517, 1160, 0, 530, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, mask), 12, 0, 0, 533, 538, 1187, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, hosts), 8, 8, 0, 550, 556, 1215, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(sample_values_t, config_file), 8, 0, 0, 569, 581, 1231, 607, 0, 0, 0, 0, 0, 0, 0, 14, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const uint32_t sample_table_names[] = {
    533, 0, 16, 0, 0, 0, 0, 0, 395, 0, 10, 0,
    200, 0, 2, 0, 630, 3, 0, 0, 618, 1, 2, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 473, 0, 14, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 374, 0, 9, 0,
    610, 2, 1, 0, 313, 0, 7, 0, 0, 0, 0, 0,
    217, 0, 3, 0, 437, 0, 12, 0, 418, 0, 11, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 456, 0, 13, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 162, 0, 1, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 273, 0, 5, 0,
    290, 0, 6, 0, 122, 0, 0, 0, 336, 0, 8, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    511, 0, 15, 0, 550, 0, 17, 0, 0, 0, 0, 0,
    569, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 236, 0, 4, 0,
    0, 0, 0, 0,
};

static const uint32_t sample_table_rules[] = {
    666, 671, 0, 0, 3, 1, 4, 1, 5, 1, 0, 0, 0,
    690, 0, 695, 0, 6, 2, 0, 0, 0, 0, 0, 0, 0,
    727, 0, 0, 738, 8, 2, 0, 0, 10, 1, 0, 0, 0,
    775, 0, 0, 0, 11, 1, 0, 0, 0, 0, 18, 1, 0,
};

static const uint32_t sample_table_clauses[] = {
    0, 0, 0, 5, 3, 6, 10, 8, 0, 0, 0, 7,
    1, 10, 8, 3, 10, 9, 0, 0, 10, 5, 4, 11,
    15, 4, 0, 7, 9, 0, 16, 10, 12, 3, 7, 0,
};

static const uint32_t sample_table_functions[] = {
    0, 0, 355, 0, 492, 1,
};

static const settings_table2_part_t sample_table_parts[] = {
    {sample_table_header, 1, 55},
    {sample_table_words, 23, 1},
    {sample_table_settings, 19, 42},
    {sample_table_names, 64, 4},
    {sample_table_rules, 4, 13},
    {sample_table_clauses, 12, 3},
    {sample_table_functions, 3, 2},
    {NULL, 0, 0},
    {NULL, 0, 0},
};

static settings_table2_fn *const sample_table_code[] = {
    NULL,
    (settings_table2_fn *)sample_check_label,
    (settings_table2_fn *)sample_count_cores,
};

static const sample_values_t sample_table_defaults = {
    .mode = 0,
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
    {.as_int = 0},
    {.as_int = 1},
    {.as_int = 64},
    {.as_double = 100.0},
    {.as_double = 0.0},
    {.as_double = 0.0},
    {.as_double = 0.0},
    {.as_choice = 1},
    {.as_int = 16},
    {.as_bool = false},
    {.as_choice = 2},
    {.as_double = 1000.0},
    {.as_uint = 63U},
};

static const settings_table2_t sample_table = {
    .version = 2,
    .release = 1001,
    .values_size = sizeof(sample_values_t),
    .part_count = 9,
    .parts = sample_table_parts,
    .text = (const char *)&sample_table_text,
    .constants = sample_table_constants,
    .functions = sample_table_code,
    .defaults = &sample_table_defaults,
};

settings_binding_t sample_settings_binding = {&sample_table_defaults, NULL};

settings_registry_t *sample_settings(void)
{
    settings_registry_t *registry;
    settings_table2_bind(&sample_settings_binding, &sample_table, &registry);
    return registry;
}

settings_status_t sample_settings_load(int *argc, char **argv)
{
    settings_registry_t *registry;
    const settings_status_t status =
        settings_table2_bind(&sample_settings_binding, &sample_table, &registry);
    return status ? status : settings_load(registry, argc, argv);
}

settings_status_t sample_settings_reload(void)
{
    return sample_settings_load(NULL, NULL);
}

const sample_values_t *sample_values_of(const settings_snapshot_t *snapshot)
{
    return (const sample_values_t *)settings_table2_values(&sample_table, snapshot);
}

#pragma pop_macro("mode")
#pragma pop_macro("threads")
#pragma pop_macro("seed")
#pragma pop_macro("cache")
#pragma pop_macro("cache_size")
#pragma pop_macro("rate")
#pragma pop_macro("io_rate")
#pragma pop_macro("timeout")
#pragma pop_macro("label")
#pragma pop_macro("output")
#pragma pop_macro("scratch")
#pragma pop_macro("token")
#pragma pop_macro("tags")
#pragma pop_macro("cpus")
#pragma pop_macro("cores")
#pragma pop_macro("pause")
#pragma pop_macro("mask")
#pragma pop_macro("hosts")
#pragma pop_macro("config_file")
