#include "suite.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[64];

void enter_scratch_folder(void)
{
    snprintf(folder, sizeof folder, "/tmp/libsettings-test-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
    ck_assert_int_eq(setenv("HOME", folder, 1), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void leave_scratch_folder(void)
{
    ck_assert_int_eq(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *const parent = strndup(path, (size_t)(slash - path));
        mkdir(parent, 0700);
        free(parent);
    }
    FILE *const file = fopen(path, "wb");
    ck_assert_msg(file != NULL, "can't write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

char *read_file(const char *path)
{
    FILE *const file = fopen(path, "rb");
    ck_assert_msg(file != NULL, "can't read %s", path);
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    if (length > 0)
        return text;
    free(text);
    return strdup("");
}
