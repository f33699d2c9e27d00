#include "journal.h"

#include "base/json.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool causal_journal_create(causal_journal_t *journal, const char *base)
{
    char *path;
    if (asprintf(&path, "%s" CAUSAL_JOURNAL_ENDING, base) < 0)
        return false;
    int file = mkostemps(path, sizeof ".part" - 1, O_CLOEXEC);
    pc_file_lock_t *lock = file < 0 ? NULL : pc_lock_file(file);
    int error = errno;
    if (lock) {
        fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
        *journal = (causal_journal_t){.path = path, .lock = lock};
    } else {
        if (file >= 0)
            unlink(path);
        free(path);
    }
    if (file >= 0)
        close(file);
    errno = error;
    return lock != NULL;
}

void causal_journal_release(causal_journal_t *journal)
{
    pc_unlock_file(journal->lock);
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

json_t *causal_journal_read(const char *path)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return NULL;
    json_t *record = json_pack("{s:[]}", "experiments");
    char *line = NULL;
    for (size_t size = 0; record && getline(&line, &size, stream) > 0;) {
        json_t *entry = pc_json_parse(line, strlen(line), 0, NULL);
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
