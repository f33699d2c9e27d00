/* Written by settings-gen from the schema "server". Edit that, not this. */
#include "server_settings.h"

#include <libsettings/table2.h>

/* A macro with the name of a field, such as st_mtime, is put aside. */
#pragma push_macro("family")
#undef family
#pragma push_macro("verbose")
#undef verbose
#pragma push_macro("context")
#undef context
#pragma push_macro("max_clients")
#undef max_clients
#pragma push_macro("timeout")
#undef timeout
#pragma push_macro("table")
#undef table
#pragma push_macro("password")
#undef password
#pragma push_macro("ports")
#undef ports
#pragma push_macro("metrics")
#undef metrics
#pragma push_macro("quotas")
#undef quotas
#pragma push_macro("name")
#undef name
#pragma push_macro("command")
#undef command
#pragma push_macro("config_file")
#undef config_file
#pragma push_macro("size")
#undef size
#pragma push_macro("least")
#undef least
#pragma push_macro("env")
#undef env

_Static_assert(sizeof(server_family_t) == sizeof(int), "a choice is stored as an int");
_Static_assert(sizeof(server_command_t) == sizeof(int), "a choice is stored as an int");

static const struct {
    char at_0[1];
    char at_1[7];
    char at_8[8];
    char at_16[5];
    char at_21[2];
    char at_23[14];
    char at_37[17];
    char at_54[19];
    char at_73[13];
    char at_86[24];
    char at_110[8];
    char at_118[5];
    char at_123[7];
    char at_130[17];
    char at_147[16];
    char at_163[15];
    char at_178[14];
    char at_192[7];
    char at_199[14];
    char at_213[4];
    char at_217[5];
    char at_222[8];
    char at_230[15];
    char at_245[8];
    char at_253[15];
    char at_268[12];
    char at_280[19];
    char at_299[8];
    char at_307[15];
    char at_322[6];
    char at_328[13];
    char at_341[9];
    char at_350[16];
    char at_366[6];
    char at_372[13];
    char at_385[8];
    char at_393[15];
    char at_408[7];
    char at_415[7];
    char at_422[8];
    char at_430[7];
    char at_437[14];
    char at_451[5];
    char at_456[12];
    char at_468[8];
    char at_476[15];
    char at_491[3];
    char at_494[6];
    char at_500[5];
    char at_505[12];
    char at_517[19];
    char at_536[7];
    char at_543[3];
    char at_546[10];
    char at_556[5];
    char at_561[10];
    char at_571[24];
    char at_595[11];
    char at_606[25];
    char at_631[9];
    char at_640[23];
    char at_663[2];
    char at_665[6];
    char at_671[10];
    char at_681[9];
    char at_690[11];
    char at_701[3];
    char at_704[2];
    char at_706[21];
    char at_727[6];
    char at_733[16];
    char at_749[6];
    char at_755[28];
    char at_783[5];
    char at_788[13];
    char at_801[28];
    char at_829[10];
    char at_839[18];
    char at_857[18];
    char at_875[18];
    char at_893[9];
    char at_902[10];
    char at_912[17];
    char at_929[17];
    char at_946[19];
    char at_965[25];
    char at_990[12];
    char at_1002[135];
    char at_1137[19];
    char at_1156[20];
    char at_1176[20];
    char at_1196[15];
} server_table_text = {
    "",
    "server",
    "SERVER_",
    "SRV_",
    "2",
    "server config",
    "Frozen for good.",
    "server/server.conf",
    "/run/secrets",
    "/etc/server/policy.conf",
    "include",
    "try\?",
    "global",
    "server_translate",
    "server_validate",
    "Start serving.",
    "Stop serving.",
    "family",
    "SERVER_FAMILY",
    "any",
    "ipv4",
    "verbose",
    "SERVER_VERBOSE",
    "context",
    "SERVER_CONTEXT",
    "max_clients",
    "SERVER_MAX_CLIENTS",
    "timeout",
    "SERVER_TIMEOUT",
    "table",
    "SERVER_TABLE",
    "password",
    "SERVER_PASSWORD",
    "ports",
    "SERVER_PORTS",
    "metrics",
    "SERVER_METRICS",
    "legacy",
    "memory",
    "network",
    "quotas",
    "SERVER_QUOTAS",
    "name",
    "SERVER_NAME",
    "command",
    "SERVER_COMMAND",
    "up",
    "start",
    "stop",
    "config_file",
    "SERVER_CONFIG_FILE",
    "config",
    ":;",
    "open_pool",
    "pool",
    "pool.size",
    "SERVER_POOL__NAME__SIZE",
    "pool.least",
    "SERVER_POOL__NAME__LEAST",
    "pool.env",
    "SERVER_POOL__NAME__ENV",
    "3",
    "LINES",
    "open_pool",
    "capacity",
    "timeout_ms",
    "ms",
    "S",
    "Listen on IPv4 only.",
    "debug",
    "Log everything.",
    "order",
    "the least is above the size",
    "loud",
    "that is loud",
    "The addresses to listen on.",
    "Log more.",
    "Lines of context.",
    "The most clients.",
    "The longest wait.",
    "A table.",
    "A secret.",
    "Where to listen.",
    "What to measure.",
    "The quota by user.",
    "What to call the server.",
    "What to do.",
    "Config files to read in place of the default ones, separated by colons; later files win. "
    "Inside a file, it includes them at that line.",
    "A pool of workers.",
    "The pool\'s workers.",
    "Its fewest workers.",
    "Its variables.",
};
_Static_assert(sizeof server_table_text >= 1211 && sizeof server_table_text < 1215, "the texts lie in a row");

static const uint32_t server_table_header[] = {
    1, 1, 21, 0, 0, 8, 0, 704, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 27, 3, 1, 1, 26, 1, 2, 1, 4, 3, 12, 7, 2, 20, 1, 1, 72, 86, 0, 54, 2, 1, 3, 1, 6, 1, 4, 2, 1023, 1, 2, 23, 37,
};

static const uint32_t server_table_words[] = {
    0, 16, 73, 86, 110, 118, 123, 163, 178, 213, 217, 408,
    415, 422, 494, 500, 491, 0, 536, 0, 10, 681, 690, 690,
    701, 0, 408, 10, 11, 14,
};

static const uint32_t server_table_settings[] = {
    offsetof(server_values_t, family), 7, 0, 0, 192, 199, 801, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, verbose), 3, 0, 118, 222, 230, 829, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, context), 3, 0, 67, 245, 253, 839, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 663, 665, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    offsetof(server_values_t, max_clients), 3, 0, 0, 268, 280, 857, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 21, 1, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, timeout), 11, 0, 0, 299, 307, 875, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 22, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 23, 2, 0, 0,
    offsetof(server_values_t, table), 6, 0, 0, 322, 328, 893, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0,
    offsetof(server_values_t, password), 5, 1, 0, 341, 350, 902, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0,
    offsetof(server_values_t, ports), 13, 0, 0, 366, 372, 912, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 17, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, metrics), 8, 8, 0, 385, 393, 929, 0, 0, 0, 0, 0, 0, 0, 0, 11, 1, 0, 0, 12, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, quotas), 14, 0, 0, 430, 437, 946, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, name), 5, 16, 0, 451, 456, 965, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 19, 1, 0, 0, 0, 0, 0,
    offsetof(server_values_t, command), 7, 16, 0, 468, 476, 990, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 14, 2, 16, 2, 0, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, config_file), 8, 0, 0, 505, 517, 1002, 543, 0, 0, 0, 0, 0, 0, 0, 18, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, pool_defaults_), 15, 0, 0, 556, 0, 1137, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, pool_defaults_.size), 3, 0, 0, 561, 571, 1156, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, pool_defaults_.least), 3, 0, 0, 595, 606, 1176, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    offsetof(server_values_t, pool_defaults_.env), 14, 0, 0, 631, 640, 1196, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 19, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 3, 0, 0, 366, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 10, 0, 0, 430, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 5, 0, 0, 631, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const uint32_t server_table_names[] = {
    0, 0, 0, 0, 430, 0, 9, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 222, 0, 1, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 268, 0, 3, 0, 299, 0, 4, 0,
    245, 0, 2, 0, 322, 0, 5, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    600, 0, 15, 1, 366, 0, 7, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 671, 0, 13, 1073741825, 566, 0, 14, 1,
    636, 0, 16, 1, 556, 0, 13, 1073741824, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    681, 4, 3, 0, 341, 0, 6, 0, 468, 0, 11, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    690, 2, 4, 0, 505, 0, 12, 0, 192, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    451, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    385, 0, 8, 0,
};

static const uint32_t server_table_rules[] = {
    749, 0, 755, 0, 3, 2, 0, 0, 0, 0, 0, 0, 1,
    783, 0, 0, 788, 5, 1, 0, 0, 0, 0, 0, 0, 0,
};

static const uint32_t server_table_clauses[] = {
    0, 0, 0, 0, 10, 3, 1, 10, 4, 15, 4, 0,
    14, 9, 0, 1, 4, 5,
};

static const uint32_t server_table_functions[] = {
    0, 0, 130, 2, 147, 3,
};

static const uint32_t server_table_groups[] = {
    sizeof(server_pool_t), offsetof(server_values_t, pool_instances_), 13, 3, 0, 2, 1, 546,
};

static const uint32_t server_table_flags[] = {
    0, 706, 52, 25, 1, 1, 1, 0,
    727, 733, 0, 0, 0, 2, 1, 1,
};

static const settings_table2_part_t server_table_parts[] = {
    {server_table_header, 1, 55},
    {server_table_words, 30, 1},
    {server_table_settings, 20, 42},
    {server_table_names, 64, 4},
    {server_table_rules, 2, 13},
    {server_table_clauses, 6, 3},
    {server_table_functions, 3, 2},
    {server_table_groups, 1, 8},
    {server_table_flags, 2, 8},
};

static settings_table2_fn *const server_table_code[] = {
    NULL,
    (settings_table2_fn *)server_translate,
    (settings_table2_fn *)server_validate,
};

static const server_values_t server_table_defaults = {
    .family = 0,
    .verbose = 0U,
    .context = 0U,
    .max_clients = 10U,
    .timeout = 0.0,
    .table = "",
    .password = "",
    .ports = {.items = (const void *)(const uint64_t []){80U, 443U, }, .count = 2},
    .metrics = {(const char *const[]){NULL}, 0},
    .quotas = {(const void *)(const settings_entry_t[]){{"root", {.as_uint = 1024U}, NULL}, }, 1, 0},
    .name = "",
    .command = 0,
    .config_file = {(const char *const[]){NULL}, 0},
    .pool_defaults_.name_ = "",
    .pool_defaults_.size = 10U,
    .pool_defaults_.least = 0U,
    .pool_defaults_.env = {(const void *)0, 0, 0},
};

static const settings_value_t server_table_constants[] = {
    {.as_int = 0},
    {.as_double = 0.0},
    {.as_uint = 65535U},
    {.as_choice = 1},
    {.as_uint = 9U},
    {.as_uint = 8U},
};

static const settings_table2_t server_table = {
    .version = 2,
    .release = 1001,
    .values_size = sizeof(server_values_t),
    .part_count = 9,
    .parts = server_table_parts,
    .text = (const char *)&server_table_text,
    .constants = server_table_constants,
    .functions = server_table_code,
    .defaults = &server_table_defaults,
};

settings_binding_t server_settings_binding = {&server_table_defaults, NULL};

settings_registry_t *server_settings(void)
{
    settings_registry_t *registry;
    settings_table2_bind(&server_settings_binding, &server_table, &registry);
    return registry;
}

settings_status_t server_settings_load(int *argc, char **argv)
{
    settings_registry_t *registry;
    const settings_status_t status =
        settings_table2_bind(&server_settings_binding, &server_table, &registry);
    return status ? status : settings_load(registry, argc, argv);
}

settings_status_t server_settings_reload(void)
{
    return server_settings_load(NULL, NULL);
}

const server_values_t *server_values_of(const settings_snapshot_t *snapshot)
{
    return (const server_values_t *)settings_table2_values(&server_table, snapshot);
}

#pragma pop_macro("family")
#pragma pop_macro("verbose")
#pragma pop_macro("context")
#pragma pop_macro("max_clients")
#pragma pop_macro("timeout")
#pragma pop_macro("table")
#pragma pop_macro("password")
#pragma pop_macro("ports")
#pragma pop_macro("metrics")
#pragma pop_macro("quotas")
#pragma pop_macro("name")
#pragma pop_macro("command")
#pragma pop_macro("config_file")
#pragma pop_macro("size")
#pragma pop_macro("least")
#pragma pop_macro("env")
