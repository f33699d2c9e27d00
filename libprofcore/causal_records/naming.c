#include "naming.h"

#include "profcore_settings.h"
#include "session/output.h"
#include "session/session.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

static char *name_without_ending(void)
{
    static const char *const endings[] = {".txt", ".json", ".xml", ".coz", NULL};
    const char *given = profcore_get_causal_file();
    char *name = pc_output_expand(*given ? given : "experiments");
    if (name)
        pc_drop_extension(name, endings);
    return name;
}

char *causal_profile_path(void)
{
    char *name = name_without_ending();
    if (!name || name[0] == '/')
        return name;
    char *stem = pc_output_stem("causal");
    char *path = stem ? pc_format("%s%s", stem, name) : NULL;
    free(stem);
    free(name);
    return path;
}

char *causal_base_path(void)
{
    char *profile = causal_profile_path();
    char suffix[PC_SUFFIX_SIZE];
    char *base = profile ? pc_format("%s%s", profile, pc_output_suffix(suffix)) : NULL;
    free(profile);
    return base;
}

/* The notes are paths, each ended by a null character. */
static FILE *open_notes(const char *mode)
{
    char path[PATH_MAX];
    const char *folder = pc_session()->folder;
    if (!folder || snprintf(path, PATH_MAX, "%s/causal-results", folder) >= PATH_MAX)
        return NULL;
    return fopen(path, mode);
}

bool causal_note_base(const char *base)
{
    FILE *notes = open_notes("a+e");
    if (!notes)
        return true;
    flock(fileno(notes), LOCK_EX);
    bool first = true;
    char *noted = NULL;
    for (size_t size = 0; getdelim(&noted, &size, '\0', notes) > 0;)
        first &= strcmp(noted, base) != 0;
    free(noted);
    if (first)
        fwrite(base, strlen(base) + 1, 1, notes);
    fflush(notes);
    flock(fileno(notes), LOCK_UN);
    fclose(notes);
    return first;
}

void causal_visit_noted_bases(void (*visit)(const char *base, void *data), void *data)
{
    FILE *notes = open_notes("re");
    if (!notes)
        return;
    char *noted = NULL;
    for (size_t size = 0; getdelim(&noted, &size, '\0', notes) > 0;)
        visit(noted, data);
    free(noted);
    fclose(notes);
}
