/* A privileged process trusts neither its environment nor its user's files. */
#include "harness.h"

static const scenario_t SCENARIOS[] = {
    {"variables and the home folder", .files = {{".sample.ini", "jobs = 2"}, {"b", "jobs = 2"}},
     .env = {{"SAMPLE_SEED", "3"}, {"SAMPLE_CONFIG_FILE", "b"}},
     .values = {{"jobs", "4"}, {"seed", "0"}, {"folder", "~/out"}},
     .says = "default: warning: folder: *"},
    {"variables in a file", .file = "folder = <$env:HOME>", .values = {{"folder", "<>"}},
     .says = "a.ini:1: warning: $env:HOME is not set*"},
    {"a named file at home", .files = {{"b", "jobs = 2"}}, .argv = "--config ~/b --folder=x",
     .says = "command line: error: can't read \"~/b\": *setuid"},
};

void add_tests(TCase *tests)
{
    become_privileged();
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
}
