/* Finds the files that a pattern matches. glob would not do: it has no limit on its work, does not
 * tell which folders it has looked in, and knows nothing of a root. */
#include "sources/config_file.h"

#include "support/c_locale.h"
#include "support/file.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>

static bool has_wildcard(const char *name)
{
    const char *const bracket = strchr(name, '[');
    return strpbrk(name, "*?") || (bracket && strchr(bracket, ']'));
}

static bool matches(const char *name, const void *pattern)
{
    return fnmatch(pattern, name, FNM_PERIOD | FNM_NOESCAPE) == 0;
}

/* Moves `done` on through the parts of `*rest` up to the first that is a pattern, which it returns.
 * A part is none if a file has that very name. Returns NULL at the end of the name. */
static const char *skip_to_pattern(stg_files_t *files, stg_wanted_t *done, const char **rest)
{
    stg_load_t *const load = files->load;
    while (*(*rest += strspn(*rest, "/")) && stg_count_name(load, done->place)) {
        const size_t length = strcspn(*rest, "/");
        const char *const part = stg_arena_text(&load->arena, *rest, length);
        if (!part)
            break;
        *rest += length;
        stg_wanted_t next = *done;
        next.name = stg_join_path(&load->arena, done->name, part);
        next.finding = STG_EXPECTED;
        if (has_wildcard(part) && !stg_has_entry(files, &next))
            return part;
        *done = next;
    }
    return NULL;
}

/* Returns whether any part of `rest` is a pattern. */
static bool match_rest(stg_files_t *files, stg_wanted_t *done, const char *rest,
                       stg_buffer_t *found)
{
    const char *const pattern = skip_to_pattern(files, done, &rest);
    if (!pattern)
        return false;
    stg_buffer_t entries = {0};
    const locale_t own = stg_enter_c_locale();
    const int error = stg_scan_folder(files, done, matches, pattern, &entries);
    stg_leave_c_locale(own);
    stg_note_folder(files, done, error);
    size_t count;
    stg_wanted_t *const items = stg_sort_found(files->load, &entries, &count);
    for (size_t i = 0; i < count && !stg_load_must_stop(files->load); i++) {
        struct stat status;
        if (*rest && (stg_stat(files, &items[i], &status) || !S_ISDIR(status.st_mode)))
            continue;
        /* A final slash asks for the folders, to be read as if each had been named. */
        if (*rest && !rest[strspn(rest, "/")])
            items[i].finding = STG_NAMED;
        if (!match_rest(files, &items[i], rest, found))
            stg_buffer_add(found, &items[i], sizeof items[i]);
    }
    stg_buffer_free(&entries);
    return true;
}

bool stg_match_pattern(stg_files_t *files, const stg_wanted_t *pattern, stg_buffer_t *found)
{
    const char *const root = pattern->is_rooted ? files->input->root : "";
    const char *const rest = pattern->name + strlen(root);
    if (!has_wildcard(rest) || strlen(rest) >= PATH_MAX)
        return false;
    stg_wanted_t start = *pattern;
    start.name = !*root && *rest == '/' ? "/" : root;
    return match_rest(files, &start, rest, found);
}
