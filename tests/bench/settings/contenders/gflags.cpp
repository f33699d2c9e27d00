/* gflags, which registers its flags before main, and reads them from a --flagfile. */
#include "contender.h"

#include <gflags/gflags.h>
#include <string>

#include "bench200_gflags.inc"

DEFINE_READ_NUMBER(read_bool, bool, FLAGS_probe_bool_setting)
DEFINE_READ_NUMBER(read_int, int64_t, FLAGS_probe_int_setting)
DEFINE_READ_NUMBER(read_double, double, FLAGS_probe_double_setting)
DEFINE_READ(read_string, const char *, FLAGS_probe_string_setting.c_str(), KEEP(value),
            sample_is_spelt(probe, value))

static const reader_t readers[] = {
    {"bool", read_bool, SAMPLE_BOOL},
    {"int", read_int, SAMPLE_INT},
    {"double", read_double, SAMPLE_DOUBLE},
    {"string", read_string, SAMPLE_STRING},
    {},
};

static bool load(const char *path)
{
    std::string program = "bench", option = std::string("--flagfile=") + (path ? path : "");
    char *words[] = {program.data(), path ? option.data() : nullptr, nullptr};
    char **argv = words;
    int argc = path ? 2 : 1;
    gflags::ParseCommandLineFlags(&argc, &argv, true);
    return argc == 1;
}

static bool holds(const sample_t *sample)
{
    std::string text;
    return gflags::GetCommandLineOption(sample->name, &text) &&
           sample_is_spelt(sample, text.c_str());
}

const contender_t contender = {nullptr, load, holds, nullptr, readers, nullptr};
