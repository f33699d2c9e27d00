/* What the fuzz targets share. A broken promise aborts, which libFuzzer reports as a crash. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <libsettings/settings.h>

#include <stdlib.h>
#include <string.h>

#define require(promise) ((promise) ? (void)0 : broken(#promise, __FILE__, __LINE__))
_Noreturn void broken(const char *promise, const char *file, int line);

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input up to its first NUL. Release it with free. */
char *text_of(const uint8_t *data, size_t size);

/* A sink that requires printable text, and counts the errors in the size_t at `errors`. */
void judge_diagnostic(const settings_diagnostic_t *diagnostic, void *errors);
/* The registry of fuzzed.ini, at its defaults and with that sink. Release it with settings_free. */
settings_registry_t *fresh_registry(size_t *errors);

/* Gives those registries these switches of `syntax`, but for joined_words, which needs its own
 * table of names. */
void use_syntax(uint32_t switches);

/* A call fails if and only if it reports an error, and then it changes nothing. */
void require_all_or_nothing(const settings_registry_t *registry, const settings_snapshot_t *before,
                            settings_status_t status, size_t errors);
/* Compares the setting in two registries by its members, and not by how it prints. */
void require_same_value(const settings_registry_t *a, const settings_registry_t *b,
                        settings_id_t id);
/* Compares every setting and every instance in that way, but for the secrets. */
void require_same_values(const settings_registry_t *a, const settings_registry_t *b);
/* The whole document. Release it with free. */
char *written(const settings_registry_t *registry, settings_format_t format);

/* Loads a config file, and holds the outcome to every promise about files. */
void fuzz_config(const char *text, size_t length);

#endif
