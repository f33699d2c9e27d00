#include "journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A mapping keeps the file's lock as a descriptor would, but the program can't close it by
 * accident, and its children don't inherit it. */
static void *claim(int file)
{
    flock(file, LOCK_EX);
    void *mapping = mmap(NULL, 1, PROT_NONE, MAP_SHARED, file, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    madvise(mapping, 1, MADV_DONTFORK);
    return mapping;
}

bool causal_journal_create(causal_journal_t *journal, const char *base)
{
    char *path;
    if (asprintf(&path, "%s" CAUSAL_JOURNAL_ENDING, base) < 0)
        return false;
    int file = mkostemps(path, sizeof ".part" - 1, O_CLOEXEC);
    void *mapping = file < 0 ? NULL : claim(file);
    int error = errno;
    if (mapping) {
        fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
        *journal = (causal_journal_t){path, mapping};
    } else {
        if (file >= 0)
            unlink(path);
        free(path);
    }
    if (file >= 0)
        close(file);
    errno = error;
    return mapping != NULL;
}

void causal_journal_release(causal_journal_t *journal)
{
    munmap(journal->claim, 1);
    free(journal->path);
}

void causal_journals_find(const char *base, glob_t *found)
{
    static const char ending[] = ".json.??????.part";
    *found = (glob_t){0};
    char *pattern = malloc(2 * strlen(base) + sizeof ending);
    if (!pattern)
        return;
    char *end = pattern;
    for (; *base; base++) {
        if (strchr("\\*?[", *base))
            *end++ = '\\';
        *end++ = *base;
    }
    memcpy(end, ending, sizeof ending);
    glob(pattern, 0, NULL, found);
    free(pattern);
}

bool causal_journal_in_use(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    bool in_use = flock(file, LOCK_SH | LOCK_NB) != 0;
    flock(file, LOCK_UN);
    close(file);
    return in_use;
}

json_t *causal_journal_read(const char *path)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return NULL;
    json_t *record = json_pack("{s:[]}", "experiments");
    char *line = NULL;
    for (size_t size = 0; record && getline(&line, &size, stream) > 0;) {
        json_t *entry = json_loads(line, 0, NULL);
        json_t *experiment = json_object_get(entry, "experiment");
        if (experiment)
            json_array_append(json_object_get(record, "experiments"), experiment);
        else
            json_object_update(record, entry);
        json_decref(entry);
    }
    free(line);
    if (ferror(stream)) {
        json_decref(record);
        record = NULL;
    }
    fclose(stream);
    return record;
}
