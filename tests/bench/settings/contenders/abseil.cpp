/* Abseil's flags, which register before main, and are read from a --flagfile. */
#include "contender.h"

#include <absl/flags/flag.h>
#include <absl/flags/parse.h>
#include <absl/flags/reflection.h>
#include <string>

#include "bench200_abseil.inc"

DEFINE_READ_NUMBER(read_bool, bool, absl::GetFlag(FLAGS_probe_bool_setting))
DEFINE_READ_NUMBER(read_int, int64_t, absl::GetFlag(FLAGS_probe_int_setting))
DEFINE_READ_NUMBER(read_double, double, absl::GetFlag(FLAGS_probe_double_setting))
DEFINE_READ(read_string, std::string, absl::GetFlag(FLAGS_probe_string_setting),
            KEEP(value.c_str()), value == probe->text)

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
    char *argv[] = {program.data(), path ? option.data() : nullptr, nullptr};
    return absl::ParseCommandLine(path ? 2 : 1, argv).size() == 1;
}

static bool holds(const sample_t *sample)
{
    const absl::CommandLineFlag *const flag = absl::FindCommandLineFlag(sample->name);
    if (!flag)
        return false;
    if (sample->type == SAMPLE_BOOL)
        return flag->TryGet<bool>() == (sample->number != 0);
    if (sample->type == SAMPLE_DOUBLE)
        return flag->TryGet<double>() == sample->number;
    if (sample->type < SAMPLE_STRING)
        return flag->TryGet<int64_t>() == static_cast<int64_t>(sample->number);
    return flag->TryGet<std::string>() == sample->text;
}

const contender_t contender = {nullptr, load, holds, nullptr, readers, nullptr};
